//! Chooses a face for each word, orders right-to-left text, and breaks lines.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;

use crate::environment::Environment;
use crate::error::{Fault, Result};
use crate::text::face::{Bundled, Face};
use crate::text::installed::{BOLD_WEIGHT, REGULAR_WEIGHT, get_region_tag, list_faces_with, load_face};
use crate::text::line::{Line, Run};

/// The job that a piece of text does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weight {
    Regular,
    Bold,
    Heading,
}

pub struct Typesetter {
    environment: Arc<dyn Environment>,
    /// The user's faces, by weight.
    chosen: Option<[Arc<Face>; 3]>,
    bundled: [Bundled; 3],
    /// The language and the country.
    region: [String; 2],
    /// The installed face for each word that needed one, if any has it whole.
    fallbacks: FaceCache<(String, Weight, &'static str)>,
    loaded: FaceCache<(fontdb::ID, u16)>,
    lines: Mutex<HashMap<(Weight, String), Arc<Line>>>,
}

impl Typesetter {
    pub fn new(environment: Arc<dyn Environment>, chosen: Option<[Arc<Face>; 3]>, bundled: [Bundled; 3]) -> Self {
        Self {
            environment,
            chosen,
            bundled,
            region: Default::default(),
            fallbacks: Mutex::default(),
            loaded: Mutex::default(),
            lines: Mutex::default(),
        }
    }

    pub fn with_region(self, language: &str, country: &str) -> Self {
        Self { region: [language.into(), country.into()], ..self }
    }

    pub fn face(&self, weight: Weight) -> Arc<Face> {
        self.chosen
            .as_ref()
            .map_or_else(|| self.bundled[weight as usize].face(), |faces| faces[weight as usize].clone())
    }

    /// Shapes one line. Line breaks and other control characters become spaces.
    pub fn line(&self, text: &str, weight: Weight) -> Result<Arc<Line>> {
        let lines = || self.lines.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (weight, text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " "));
        if let Some(line) = lines().get(&key) {
            return Ok(line.clone());
        }
        let text = key.1.as_str();
        let (mut runs, mut pen) = (Vec::new(), 0.0);
        let (levels, spans) = if text.is_empty() {
            Default::default()
        } else {
            ParagraphBidiInfo::new(text, None).visual_runs(0..text.len())
        };
        for span in spans {
            let right_to_left = levels[span.start].is_rtl();
            let mut pieces = self.split_by_face(&text[span], weight)?;
            if right_to_left {
                pieces.reverse();
            }
            runs.extend(
                pieces
                    .into_iter()
                    .map(|(face, piece)| Run { glyphs: face.shape(&piece, right_to_left, &mut pen), face }),
            );
        }
        let line = Arc::new(Line::new(text, runs, pen));
        lines().insert(key, line.clone());
        Ok(line)
    }

    /// Breaks text into lines at most `width` ems long: where Unicode allows, or inside a word that is too long.
    pub fn wrap(&self, text: &str, weight: Weight, width: f64) -> Result<Vec<Arc<Line>>> {
        let mut lines = Vec::new();
        for paragraph in text.lines().map(str::trim) {
            let whole = self.line(paragraph, weight)?;
            if whole.width <= width {
                lines.push(whole);
                continue;
            }
            // Kerning across a space is slight, so words are measured one by one.
            let space = self.line(" ", weight)?.width;
            let (mut current, mut used, mut start) = (String::new(), 0.0, 0);
            for (end, _) in unicode_linebreak::linebreaks(paragraph) {
                let word = &paragraph[std::mem::replace(&mut start, end)..end];
                let pieces = if self.line(word.trim_end(), weight)?.width > width {
                    word.graphemes(true).collect()
                } else {
                    vec![word]
                };
                for piece in pieces {
                    let length = self.line(piece.trim_end(), weight)?.width;
                    if !current.is_empty() && used + length > width && length > 0.0 {
                        lines.push(self.line(std::mem::take(&mut current).trim_end(), weight)?);
                        used = 0.0;
                    }
                    current.push_str(piece);
                    used += length + space * piece[piece.trim_end().len()..].chars().count() as f64;
                }
            }
            lines.push(self.line(&current, weight)?);
        }
        Ok(lines)
    }

    fn split_by_face(&self, text: &str, weight: Weight) -> Result<Vec<(Arc<Face>, String)>> {
        let own = self.face(weight);
        if text.chars().all(|character| character.is_ascii() && own.has(character)) {
            return Ok(vec![(own, text.into())]);
        }
        let is_emoji = |grapheme: &str| {
            !grapheme.is_ascii()
                && emojis::get(grapheme).is_some()
                && (grapheme.chars().count() > 1 || !has_all(&own, grapheme))
        };
        let classify = |grapheme: &str| (is_emoji(grapheme), grapheme.trim().is_empty());
        let graphemes: Vec<&str> = text.graphemes(true).collect();
        let region_tag = get_region_tag(text, &self.region[0], &self.region[1]);
        let mut pieces: Vec<(Arc<Face>, String)> = Vec::new();
        for word in graphemes.chunk_by(|a, b| classify(a) == classify(b)) {
            let whole = word.concat();
            let face = match is_emoji(word[0]) && has_all(&Bundled::Emoji.face(), &whole) {
                true => Some(Bundled::Emoji.face()),
                false => self.choose_face(&whole, weight, region_tag),
            };
            let get_part = |&grapheme: &&str| {
                let missing =
                    || Fault::MissingGlyph { character: grapheme.chars().next().unwrap_or(' '), text: text.into() };
                Ok((self.choose_face(grapheme, weight, region_tag).ok_or_else(missing)?, grapheme.to_owned()))
            };
            for (face, part) in face.map_or_else(
                || word.iter().map(get_part).collect::<Result<_>>(),
                |face| Ok(vec![(face, whole.clone())]),
            )? {
                match pieces.last_mut() {
                    Some((last, piece)) if Arc::ptr_eq(last, &face) => piece.push_str(&part),
                    _ => pieces.push((face, part)),
                }
            }
        }
        Ok(pieces)
    }

    /// The first face that has all of `text`. The choice never depends on what was set before,
    /// so pages can be laid out in any order.
    fn choose_face(&self, text: &str, weight: Weight, region_tag: &'static str) -> Option<Arc<Face>> {
        let (spare, weight_class) =
            if weight == Weight::Regular { (Bundled::Sans, REGULAR_WEIGHT) } else { (Bundled::SansBold, BOLD_WEIGHT) };
        let bundled = [spare, Bundled::Emoji].into_iter().map(Bundled::face);
        if let Some(face) = [self.face(weight)].into_iter().chain(bundled).find(|face| has_all(face, text)) {
            return Some(face);
        }
        let find_installed = || {
            let (fonts, visible) = (self.environment.get_fonts(), text.replace(is_invisible, ""));
            let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
            let load = |info: &fontdb::FaceInfo| {
                loaded
                    .entry((info.id, weight_class))
                    .or_insert_with(|| load_face(&fonts, info.id, weight_class))
                    .clone()
            };
            list_faces_with(&fonts, &visible, weight_class, region_tag)
                .filter_map(load)
                .find(|face| face.is_embeddable && has_all(face, text))
        };
        self.fallbacks
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry((text.into(), weight, region_tag))
            .or_insert_with(find_installed)
            .clone()
    }
}

type FaceCache<Key> = Mutex<HashMap<Key, Option<Arc<Face>>>>;

/// Joiners, selectors and tags need no glyph.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{1f3fb}'..='\u{1f3ff}' | '\u{e0020}'..='\u{e007f}')
}

fn has_all(face: &Face, text: &str) -> bool {
    text.chars().all(|character| is_invisible(character) || face.has(character))
}
