//! The nodes of the display tree.

use std::sync::Arc;

use crate::color::ink::Ink;
use crate::geometry::path::Path;
use crate::geometry::primitives::{Rect, Transform, point};
use crate::scene::image::Image;
use crate::scene::linework::{Linework, StoredLinework};
use crate::scene::text::Text;

#[derive(Clone, Debug)]
pub struct Stroke {
    pub ink: Ink,
    pub width: f64,
    /// Round caps and joins, or else square ones.
    pub round: bool,
}

#[derive(Clone)]
pub enum Drawing {
    Fill { path: Arc<Path>, transform: Transform, ink: Ink, even_odd: bool },
    Lines { lines: Arc<dyn Linework>, transform: Transform, stroke: Stroke },
    Text(Text),
    Image { image: Arc<Image>, area: Rect },
    Group(Arc<Group>),
}

impl Drawing {
    pub fn fill(path: Path, ink: &Ink) -> Self {
        Self::Fill { path: Arc::new(path), transform: Transform::IDENTITY, ink: ink.clone(), even_odd: false }
    }

    pub fn stroke(path: Path, stroke: Stroke) -> Self {
        let lines = StoredLinework { extent: path.extent(), path, resolution: point(100.0, 100.0) };
        Self::Lines { lines: Arc::new(lines), transform: Transform::IDENTITY, stroke }
    }

    pub fn ink(&self) -> Option<&Ink> {
        match self {
            Self::Fill { ink, .. } | Self::Lines { stroke: Stroke { ink, .. }, .. } | Self::Text(Text { ink, .. }) => {
                Some(ink)
            }
            Self::Image { .. } | Self::Group(_) => None,
        }
    }

    /// The box round the ink.
    pub fn extent(&self) -> Rect {
        match self {
            Self::Fill { path, transform, .. } => {
                Some(path.extent()).filter(|rect| !rect.is_empty()).map_or(Rect::EMPTY, |rect| transform.rect(rect))
            }
            Self::Lines { lines, .. } if lines.extent().is_empty() => Rect::EMPTY,
            Self::Lines { lines, transform, stroke } => transform.rect(lines.extent()).grown(stroke.width / 2.0),
            Self::Text(text) => text.extent(),
            Self::Image { area, .. } => *area,
            Self::Group(group) => {
                let content = group.children.iter().fold(Rect::EMPTY, |all, child| all.union(child.extent()));
                let visible = group.clip.as_ref().map_or(content, |clip| content.intersection(clip.path.extent()));
                if visible.is_empty() { Rect::EMPTY } else { group.transform.rect(visible) }
            }
        }
    }

    /// Calls `visit` with this node and each descendant, and the transform from that node to `outer`'s space.
    pub fn visit_nodes<'a>(&'a self, outer: Transform, visit: &mut dyn FnMut(&'a Self, Transform)) {
        visit(self, outer);
        if let Self::Group(group) = self {
            group.children.iter().for_each(|child| child.visit_nodes(group.transform.then(outer), visit));
        }
    }
}

/// An area outside which a group is not drawn, in its children's coordinates.
#[derive(Clone)]
pub struct Clip {
    pub path: Arc<Path>,
    pub even_odd: bool,
}

/// Nodes that are transformed, clipped and composited together.
#[derive(Clone)]
pub struct Group {
    pub transform: Transform,
    pub clip: Option<Clip>,
    /// From 0 to 1.
    pub opacity: f64,
    pub children: Vec<Drawing>,
}

impl Group {
    pub fn new(transform: Transform, children: Vec<Drawing>) -> Self {
        Self { transform, clip: None, opacity: 1.0, children }
    }
}

impl From<Group> for Drawing {
    fn from(group: Group) -> Self {
        Self::Group(Arc::new(group))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_groups_extent_is_clipped_and_then_transformed() {
        let square = Drawing::fill(Path::rect(Rect::new(0.0, 0.0, 10.0, 10.0)), &Ink::BLACK);
        let clip = Some(Clip { path: Arc::new(Path::rect(Rect::new(5.0, 5.0, 20.0, 20.0))), even_odd: false });
        let inner = Group { clip, ..Group::new(Transform { origin: point(1.0, 0.0), scale: 2.0 }, vec![square]) };
        let outer = Drawing::from(Group::new(Transform { origin: point(0.0, 0.0), scale: 3.0 }, vec![inner.into()]));
        assert_eq!(outer.extent(), Rect::new(33.0, 30.0, 30.0, 30.0));
        let mut scales = Vec::new();
        outer.visit_nodes(Transform::IDENTITY, &mut |_, transform| scales.push(transform.scale));
        assert_eq!(scales, [1.0, 3.0, 6.0]);
    }
}
