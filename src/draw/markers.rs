//! The marks at a maze's two ends, kept clear of the walls.

use crate::draw::figure::Figure;
use crate::draw::style::{Markers, Style};
use crate::geometry::path::Path;
use crate::geometry::primitives::{Point, Rect, Transform, point};
use crate::grid::any::AnyGrid;
use crate::grid::cell_geometry::CellGeometry;
use crate::maze::door::Door;
use crate::scene::drawing::{Drawing, Stroke};
use crate::scene::tree::{Item, Layer};

/// Half of an arrow one unit long, as distances along it and out from its axis.
const ARROW: [(f64, f64); 4] = [(-0.5, 0.15), (-0.04, 0.15), (-0.04, 0.42), (0.5, 0.0)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Start,
    Finish,
}

impl Figure {
    pub fn door(&self, end: End) -> Door {
        if end == End::Start { self.maze.start } else { self.maze.finish }
    }

    pub fn extent(&self) -> Rect {
        self.markers([true; 2])
            .iter()
            .chain(&self.labels)
            .fold(self.body(), |all, item| all.union(item.drawing.extent()))
    }

    /// The markers of the start and the finish, where `shown`.
    pub fn markers(&self, shown: [bool; 2]) -> Vec<Item> {
        let ends = [End::Start, End::Finish]
            .into_iter()
            .filter(|&end| shown[end as usize] && self.maze_style.markers != Markers::None);
        let has_picture_inside =
            |end: End| self.door(end).gap.is_none() && self.maze_style.end_pictures[end as usize].is_some();
        let ends = ends.filter(|&end| !has_picture_inside(end));
        let marker = |end| match self.outside(end).filter(|_| self.maze_style.markers == Markers::Arrows) {
            Some((centre, outward)) => self.draw_arrow(end, centre, outward),
            None => self.draw_token(
                end,
                self.transform.apply(self.maze.grid().centre(self.door(end).cell)),
                self.transform.scale - self.wall,
            ),
        };
        ends.map(|end| Item::new(Layer::Markers, marker(end))).collect()
    }

    /// The pictures at the two ends, up to `size` across, beside their markers and clear of the walls.
    pub fn draw_end_pictures(&self, size: f64) -> Vec<Item> {
        let mut taken: Vec<Rect> = self.markers([true; 2]).iter().map(|marker| marker.drawing.extent()).collect();
        let (body, mut items) = (self.body(), Vec::new());
        for (end, picture) in [End::Start, End::Finish]
            .into_iter()
            .zip(&self.maze_style.end_pictures)
            .filter_map(|(end, picture)| Some((end, picture.as_ref()?)))
        {
            let Some((anchor, outward)) = self.outside(end) else {
                let room = Rect::around([self.transform.apply(self.maze.grid().centre(self.door(end).cell))])
                    .grown(self.get_narrowest_passage() * 0.42);
                items.push(Item::new(Layer::Markers, picture.draw(Transform::fitting(picture.frame, room))));
                continue;
            };
            let half = Transform::fitting(picture.frame, Rect::new(0.0, 0.0, size, size)).rect(picture.frame);
            let get_area = |centre: Point| {
                Rect::around([
                    centre - point(half.width(), half.height()) * 0.5,
                    centre + point(half.width(), half.height()) * 0.5,
                ])
            };
            let is_free = |area: Rect| !taken.iter().any(|other| other.overlaps(area)) && self.is_clear(area);
            // In each direction, the nearest free position. The one that enlarges the figure least is taken.
            let find_nearest = |turn: f64| {
                (0..)
                    .map(|step| anchor + outward.turned(turn) * (size * (0.4 + 0.08 * f64::from(step))))
                    .find(|&centre| is_free(get_area(centre).grown(size * 0.05)))
            };
            let get_cost = |centre: Point| {
                let all = body.union(get_area(centre));
                all.width() + all.height() + 2.0 * (centre - anchor).length()
            };
            let centre = [0.0, 0.5, -0.5, 1.0, -1.0, 1.4, -1.4]
                .into_iter()
                .filter_map(find_nearest)
                .min_by(|a, b| get_cost(*a).total_cmp(&get_cost(*b)))
                .unwrap_or(anchor);
            taken.push(get_area(centre));
            items.push(Item::new(Layer::Markers, picture.draw(Transform::fitting(picture.frame, get_area(centre)))));
        }
        items
    }

    /// True if no part of the maze lies in `area`.
    pub fn is_clear(&self, area: Rect) -> bool {
        // Slanted cells reach a little beyond where the grid finds them.
        let overhang = if matches!(self.maze.grid(), AnyGrid::Hex(_) | AnyGrid::Mesh(_)) {
            self.transform.scale * 0.15
        } else {
            0.0
        };
        let area = area.grown(self.wall / 2.0 + overhang);
        let list_samples = |from: f64, to: f64| {
            let count = ((to - from) / (self.transform.scale / 3.0)).ceil();
            (0..=count as u32).map(move |step| from + (to - from) * f64::from(step) / count)
        };
        list_samples(area.top, area.bottom)
            .all(|y| list_samples(area.left, area.right).all(|x| !self.maze.covers(self.transform.invert(point(x, y)))))
    }

    /// The centre of the free space beyond a door, and the way out.
    pub fn outside(&self, end: End) -> Option<(Point, Point)> {
        let gap = self.door(end).gap?;
        let (size, middle) = (self.marker_size, self.transform.apply(gap.middle));
        let taken = (end == End::Finish).then(|| self.outside(End::Start)).flatten();
        let (wide, long) = (size * 0.42 + self.wall / 2.0 + self.thinnest, size * 0.5);
        let is_clear = |&centre: &Point| {
            let outline = [
                (-long, -wide * 0.6),
                (-long, wide * 0.6),
                (0.0, -wide),
                (0.0, wide),
                (long, -wide * 0.6),
                (long, wide * 0.6),
            ];
            let in_maze = |&(along, aside): &(f64, f64)| {
                self.maze.covers(self.transform.invert(centre + gap.outward * along + gap.outward.normal() * aside))
            };
            !outline.iter().any(in_maze) && taken.is_none_or(|(other, _)| (other - centre).length() > size * 0.95)
        };
        let mut centres =
            (0..).map(|step| middle + gap.outward * (self.wall / 2.0 + size * (0.72 + 0.25 * f64::from(step))));
        Some((centres.find(is_clear)?, gap.outward))
    }

    fn draw_arrow(&self, end: End, centre: Point, outward: Point) -> Drawing {
        let heading = if end == End::Start { outward * -1.0 } else { outward };
        let half = ARROW.into_iter().chain(ARROW.into_iter().rev().skip(1).map(|(along, aside)| (along, -aside)));
        let outline = |size: f64| {
            Path::polygon(
                half.clone().map(|(along, aside)| centre + (heading * along + heading.normal() * aside) * size),
            )
        };
        match end {
            End::Start => Drawing::fill(outline(self.marker_size), &self.maze_style.accent),
            End::Finish => self.draw_hollow(self.marker_size * 0.085, true, |width| outline(self.marker_size - width)),
        }
    }

    /// A mark that lies inside a corridor `room` wide.
    pub fn draw_token(&self, end: End, centre: Point, room: f64) -> Drawing {
        let accent = &self.maze_style.accent;
        if self.maze_style.markers == Markers::Squares {
            let fills_path = self.maze_style.style == Style::Blocks
                && matches!(self.maze.grid(), AnyGrid::Square(_))
                && !self.maze_style.is_one_ink();
            let square = Rect::around([centre]).grown(room * if fills_path { 0.5 } else { 0.31 });
            // With both ends inside there is no way in or out to tell: either square is the goal.
            return match self.maze.start.gap.is_some() && end == End::Finish {
                true => self.draw_hollow(square.width() * 0.2, false, |width| Path::rect(square.grown(-width / 2.0))),
                false => Drawing::fill(Path::rect(square), accent),
            };
        }
        let star = Path::star(centre, room * 0.47, room * 0.22);
        Drawing::fill(if end == End::Start { Path::disc(centre, room * 0.3) } else { star }, accent)
    }

    fn draw_hollow(&self, width: f64, round: bool, outline: impl Fn(f64) -> Path) -> Drawing {
        let width = width.max(self.thinnest);
        Drawing::stroke(outline(width), Stroke { ink: self.maze_style.accent.clone(), width, round })
    }
}
