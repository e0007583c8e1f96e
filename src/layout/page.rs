//! A page that is being composed, and the things that every layout puts on one.

use std::sync::Arc;

use crate::calendar::words::Word;
use crate::color::ink::Ink;
use crate::draw::figure::HAIRLINE;
use crate::draw::style::MazeStyle;
use crate::error::{Result, refuse};
use crate::geometry::path::Path;
use crate::geometry::primitives::{Point, Rect, Transform, point};
use crate::geometry::units::MM;
use crate::layout::document::StyledPuzzle;
use crate::layout::settings::{DocumentSettings, LogoPosition};
use crate::maze::difficulty::Level;
use crate::print::settings::PageNumber;
use crate::scene::drawing::{Clip, Drawing, Group, Stroke};
use crate::scene::image::Image;
use crate::scene::text::Text;
use crate::scene::tree::{Item, Layer, Scene};
use crate::text::typesetter::Weight;

pub const LEADING: f64 = 1.22;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl From<LogoPosition> for Align {
    fn from(position: LogoPosition) -> Self {
        match position {
            LogoPosition::Left => Self::Left,
            LogoPosition::Center => Self::Centre,
            LogoPosition::Right => Self::Right,
        }
    }
}

impl Align {
    /// The left edge of something `width` wide in `area`.
    pub fn left_of(self, width: f64, area: Rect) -> f64 {
        area.left + (area.width() - width) * f64::from(self as u8) / 2.0
    }
}

/// How some text is set. Its size is the most that it may have.
#[derive(Clone)]
pub struct TextStyle {
    pub weight: Weight,
    pub size: f64,
    pub ink: Ink,
    pub align: Align,
    /// Otherwise the capitals are centred in their box.
    pub baseline: Option<f64>,
    /// It takes more lines before it shrinks.
    pub wraps: bool,
}
impl TextStyle {
    pub fn wrapped(self) -> Self {
        Self { wraps: true, ..self }
    }
    pub fn inked(self, ink: &Ink) -> Self {
        Self { ink: ink.clone(), ..self }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn on(self, baseline: f64) -> Self {
        Self { baseline: Some(baseline), ..self }
    }
}

pub struct Page<'a> {
    pub settings: &'a DocumentSettings,
    pub maze_style: &'a MazeStyle,
    pub scene: Scene,
    /// Inside the margins.
    pub area: Rect,
    /// A millimetre on A4.
    pub mm: f64,
    pub number: PageNumber,
}

impl<'a> Page<'a> {
    pub fn new(settings: &'a DocumentSettings, maze_style: &'a MazeStyle, page_number: PageNumber) -> Self {
        Self {
            settings,
            maze_style,
            scene: settings.print.blank(page_number, maze_style.background.clone()),
            area: settings.area(page_number),
            mm: MM * settings.unit(),
            number: page_number,
        }
    }

    /// An empty page like this one, for composing a piece that is also requested alone.
    pub fn overlay(&self) -> Self {
        Self { scene: Scene::new(self.scene.trim, None), ..*self }
    }

    /// Left-aligned type of a size that is `points` on A4.
    pub fn get_text_style(&self, weight: Weight, points: f64) -> TextStyle {
        TextStyle {
            weight,
            size: self.settings.get_type_size(points),
            ink: self.maze_style.get_text_ink(),
            align: Align::Left,
            baseline: None,
            wraps: false,
        }
    }

    /// Left, or centred where the theme is.
    pub fn get_theme_align(&self) -> Align {
        match (self.settings.theme.data().is_centred, self.settings.locale.is_right_to_left()) {
            (true, _) => Align::Centre,
            (false, true) => Align::Right,
            (false, false) => Align::Left,
        }
    }

    /// Sets text in `area`: shrunk if it must be, and wrapped if that is not enough.
    /// Returns the box round its ink.
    pub fn write(&mut self, text: &str, style: &TextStyle, area: Rect) -> Result<Rect> {
        let typesetter = &self.settings.typesetter;
        let smallest = self.settings.print.rules().smallest_type.min(style.size);
        let whole = typesetter.line(text, style.weight)?;
        if whole.extent.is_empty() {
            return Ok(Rect::EMPTY);
        }
        let on_one_line = style
            .size
            .min(area.width() / whole.extent.width())
            .min((area.height() / whole.extent.height()).max(smallest));
        let mut best = (on_one_line >= smallest).then(|| (on_one_line, vec![whole]));
        let (shrink_limit, wrap_gain) = if style.wraps { (1.0, 1.0) } else { (0.7, 1.15) };
        if on_one_line < (style.size * shrink_limit).max(smallest) || text.contains('\n') {
            let sizes =
                std::iter::successors(Some(style.size), |&size| (size > smallest).then(|| (size * 0.94).max(smallest)));
            let keeps_words = |size: f64| {
                text.split(' ')
                    .all(|word| typesetter.line(word, style.weight).is_ok_and(|word| word.width * size <= area.width()))
            };
            for size in sizes
                .take_while(|&size| size > on_one_line * wrap_gain || on_one_line < smallest || text.contains('\n'))
            {
                let lines = typesetter.wrap(text, style.weight, area.width() / size - 0.15)?;
                if lines.len() as f64 * size * LEADING <= area.height() && (size <= smallest * 1.5 || keeps_words(size))
                {
                    best = Some((size, lines));
                    break;
                }
            }
        }
        let Some((size, lines)) = best else {
            refuse!(
                "paper",
                "the text {:?} is too long for its place on the page; shorten it, or choose larger --paper",
                text.chars().take(40).collect::<String>()
            );
        };
        let above_last = (lines.len() - 1) as f64 * size * LEADING;
        let cap_height = typesetter.face(style.weight).cap_height * size;
        let last = style.baseline.unwrap_or(area.centre().y + (above_last + cap_height) / 2.0);
        // Accents and descenders stay in the box, at the cost of the baseline.
        let reach = |line: usize, edge: fn(Rect) -> f64| {
            Some(lines[line].extent).filter(|extent| !extent.is_empty()).map_or(0.0, edge) * size
        };
        let last = last
            .min(area.bottom - reach(lines.len() - 1, |rect| rect.bottom))
            .max(area.top + above_last - reach(0, |rect| rect.top));
        let mut inked = Rect::EMPTY;
        for (line, number) in lines.into_iter().zip(0..).filter(|(line, _)| !line.extent.is_empty()) {
            let left = style.align.left_of(line.extent.width() * size, area) - line.extent.left * size;
            let origin = point(left, last - above_last + f64::from(number) * size * LEADING);
            let text = Text { line, transform: Transform { origin, scale: size }, ink: style.ink.clone() };
            inked = inked.union(text.extent());
            self.scene.add(Layer::Text, Drawing::Text(text));
        }
        Ok(inked)
    }

    /// Sets wrapped text at the top of `area`, in up to `max_share` of its height, and removes that strip.
    pub fn write_paragraph(&mut self, text: &str, style: &TextStyle, area: &mut Rect, max_share: f64) -> Result<Rect> {
        let height = self.measure_height(text, style, area.width())?.min(area.height() * max_share);
        self.write(text, &style.clone().wrapped(), area.cut_top(height))
    }

    /// Sets text at the bottom of `area`, in up to a fifth of its height, and removes that strip.
    pub fn write_caption(&mut self, text: &str, style: &TextStyle, area: &mut Rect) -> Result<Rect> {
        let height = self.measure_height(text, style, area.width())?.min(area.height() * 0.2);
        self.write(text, style, area.cut_bottom(height))
    }

    /// A label, and a line to write on that fills the rest of `area`.
    pub fn draw_field(&mut self, label: &str, points: f64, area: Rect) -> Result<()> {
        let baseline = area.bottom - area.height() * 0.25;
        let word = self.write(
            label,
            &self.get_text_style(Weight::Bold, points).on(baseline),
            Rect { right: area.centre().x, ..area },
        )?;
        self.draw_rules(
            Rect { left: word.right.max(area.left) + 2.0 * self.mm, ..area },
            [baseline],
            &self.maze_style.muted(0.6),
            HAIRLINE,
        );
        Ok(())
    }

    /// The height of `text` when it is wrapped to `width`.
    pub fn measure_height(&self, text: &str, style: &TextStyle, width: f64) -> Result<f64> {
        let line_count = self.settings.typesetter.wrap(text, style.weight, width / style.size - 0.15)?.len();
        Ok(line_count as f64 * (style.size * LEADING + 0.01))
    }

    /// A tinted ground. One that is `bleeding` runs off the page's edges wherever there is a bleed.
    pub fn draw_panel(&mut self, area: Rect, ink: Option<&Ink>, is_bleeding: bool) {
        let (trim, bleed, reach) = (self.scene.trim, self.scene.bleed, self.area.grown(0.01));
        let extend = |edge: f64, is_outer: bool, outer: f64| if is_outer { outer } else { edge };
        let path = if is_bleeding && bleed != trim {
            Path::rect(Rect {
                left: extend(area.left, area.left < reach.left, bleed.left),
                top: extend(area.top, area.top < reach.top, bleed.top),
                right: extend(area.right, area.right > reach.right, bleed.right),
                bottom: extend(area.bottom, area.bottom > reach.bottom, bleed.bottom),
            })
        } else {
            Path::rounded_rect(area, (4.0 * self.mm).min(area.width().min(area.height()) * 0.045))
        };
        self.scene.extend(ink.map(|ink| Item::new(Layer::Decoration, Drawing::fill(path, ink))));
    }

    /// The page's area with as much of its margin as a panel may cover.
    pub fn get_panel_area(&self) -> Rect {
        if self.settings.print.bleed > 0.0 {
            return self.area.grown(7.0 * self.mm);
        }
        let safe = self.settings.print.inside(self.number, self.settings.print.get_safe_margin() + 1.0 * MM, 1.0 * MM);
        self.area.grown(7.0 * self.mm).intersection(safe).union(self.area)
    }

    /// Fills `frame` with the middle of a photo.
    pub fn draw_photo(&mut self, image: &Arc<Image>, frame: Rect) {
        let scale = (frame.width() / image.get_frame().width()).max(frame.height() / image.get_frame().height());
        let area =
            Transform { origin: frame.centre() - image.get_frame().centre() * scale, scale }.rect(image.get_frame());
        let clip = Some(Clip { path: Arc::new(Path::rounded_rect(frame, 2.5 * self.mm)), even_odd: false });
        self.scene.add(
            Layer::Photo,
            Group { clip, ..Group::new(Transform::IDENTITY, vec![Drawing::Image { image: image.clone(), area }]) }
                .into(),
        );
    }

    pub fn draw_lines(&mut self, path: Path, ink: &Ink, width: f64) {
        if !path.0.is_empty() {
            self.scene.add(
                Layer::Decoration,
                Drawing::stroke(path, Stroke { ink: ink.clone(), width: width.max(HAIRLINE), round: false }),
            );
        }
    }

    /// Level lines across `area` at the given heights, with their ends inside it.
    pub fn draw_rules(&mut self, area: Rect, heights: impl IntoIterator<Item = f64>, ink: &Ink, width: f64) {
        let (mut path, cap) = (Path::default(), width.max(HAIRLINE) / 2.0);
        heights.into_iter().for_each(|y| path.line(point(area.left + cap, y), point(area.right - cap, y)));
        self.draw_lines(path, ink, width);
    }

    pub fn rule_for_notes(&mut self) {
        let (area, spacing) = (self.area, 9.0 * MM);
        self.draw_rules(
            area,
            (1..).map(|line| area.top + f64::from(line) * spacing).take_while(|&y| y < area.bottom - 1.0),
            &self.maze_style.muted(0.25),
            HAIRLINE,
        );
    }

    /// Five dots, filled up to the level, and its name.
    pub fn draw_level(&mut self, puzzle: &StyledPuzzle, area: Rect, align: Align) -> Result<Rect> {
        let (level, style) = (puzzle.level(), self.get_text_style(Weight::Bold, 8.5));
        let (name, spacing) = (get_level_name(self.settings, level), style.size * 0.78);
        let width =
            (5.5 * spacing + self.settings.typesetter.line(name, style.weight)?.width * style.size).min(area.width());
        let badge = Rect::new(align.left_of(width, area), area.top, width, area.height());
        for dot in Level::ALL {
            let centre = point(badge.left + spacing * (f64::from(dot as u8) + 0.36), area.centre().y);
            let ink = if dot <= level { puzzle.maze_style.accent.clone() } else { self.maze_style.muted(0.18) };
            self.scene.add(Layer::Decoration, Drawing::fill(Path::disc(centre, spacing * 0.35), &ink));
        }
        self.write(name, &style, Rect { left: badge.left + 5.4 * spacing, ..badge })?;
        Ok(badge)
    }

    /// Places the logo, if there is one.
    pub fn draw_logo(&mut self, area: Rect, align: Align) {
        let Some(logo) = self.settings.brand.get_logo(self.maze_style.paper()) else { return };
        let fitted = Transform::fitting(logo.frame, area);
        let width = logo.frame.width() * fitted.scale;
        let shift: Point = point(align.left_of(width, area) - fitted.rect(logo.frame).left, 0.0);
        self.scene.add(Layer::Logo, logo.draw(Transform { origin: fitted.origin + shift, ..fitted }));
    }
}

pub fn get_level_name(settings: &DocumentSettings, level: Level) -> &str {
    settings.words.get([Word::Kids, Word::Easy, Word::Medium, Word::Hard, Word::Expert][level as usize])
}

/// The height of a footer, which is never too low for two lines of the smallest type.
pub fn get_footer_height(settings: &DocumentSettings) -> f64 {
    (7.0 * MM * settings.unit()).max(2.0 * LEADING * settings.print.rules().smallest_type + 0.1)
}

/// The page number at the outer edge, and the title at the inner.
pub fn draw_running_foot(page: &mut Page, page_number: PageNumber) -> Result<()> {
    let mut area = page.area.cut_bottom(get_footer_height(page.settings));
    let width = area.width() * 0.15;
    let (corner, outer, inner) = if page_number.is_recto() {
        (area.cut_right(width), Align::Right, Align::Left)
    } else {
        (area.cut_left(width), Align::Left, Align::Right)
    };
    page.write(&page_number.number.to_string(), &page.get_text_style(Weight::Bold, 9.0).aligned(outer), corner)?;
    let style = page.get_text_style(Weight::Regular, 8.5).inked(&page.maze_style.muted(0.7)).aligned(inner);
    page.write(page.settings.title.as_deref().unwrap_or_default(), &style, area).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Fault;
    use crate::job::schema::Job;
    use crate::layout::kind::Layout;
    use crate::pipeline::edition::Edition;

    fn write_in_box(text: &str, area: Rect) -> Result<(Rect, usize)> {
        let edition = Edition::new(Job { layout: Some(Layout::Page), ..Job::default() }).unwrap();
        let mut page = Page::new(&edition.settings, &edition.settings.maze_style, PageNumber { number: 1, of: 1 });
        let inked = page.write(text, &page.get_text_style(Weight::Regular, 20.0), area)?;
        Ok((inked, page.scene.all_items().len()))
    }

    #[test]
    fn text_wraps_inside_its_box_or_is_refused() {
        let area = Rect::new(10.0, 10.0, 120.0, 80.0);
        let (inked, line_count) = write_in_box("A caption that is far too long for a single line", area).unwrap();
        assert!(area.grown(1e-6).contains(inked) && line_count > 1);
        assert!(matches!(write_in_box(&"word ".repeat(190), area), Err(Fault::InvalidOption { .. })));
    }
}
