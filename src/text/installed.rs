//! Finds faces among the installed fonts.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use skrifa::MetadataProvider;

use crate::environment::Environment;
use crate::error::{Fault, Result, format_suggestion};
use crate::text::face::{Bundled, Face};

const WEIGHT_NAMES: [(&str, u16); 11] = [
    ("thin", 100),
    ("extralight", 200),
    ("ultralight", 200),
    ("light", 300),
    ("regular", 400),
    ("medium", 500),
    ("semibold", 600),
    ("demibold", 600),
    ("extrabold", 800),
    ("bold", 700),
    ("black", 900),
];
pub const REGULAR_WEIGHT: u16 = 400;
pub const BOLD_WEIGHT: u16 = 700;

fn normalize_name(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_'], "")
}

pub fn load_face(fonts: &fontdb::Database, id: fontdb::ID, weight: u16) -> Option<Arc<Face>> {
    fonts.with_face_data(id, |bytes, index| {
        Face::new(Arc::new(Cow::Owned(bytes.to_vec())), index, Some(weight.into()))
    })?
}

/// Regular, bold and heading faces from one file. A variable font gives weights 400 and 700.
pub fn load_font_file(bytes: Vec<u8>) -> Option<[Arc<Face>; 3]> {
    let regular = Face::new(Arc::new(Cow::Owned(bytes)), 0, Some(REGULAR_WEIGHT.into()))?;
    let bold = regular
        .weight
        .map_or(Some(regular.clone()), |_| Face::new(regular.bytes.clone(), 0, Some(BOLD_WEIGHT.into())))?;
    Some([regular, bold.clone(), bold])
}

/// Regular, bold and heading faces of a bundled or installed family. `name` may end in a weight, as "Lato Light" does.
pub fn load_family(environment: &dyn Environment, name: &str) -> Result<[Arc<Face>; 3]> {
    let requested = normalize_name(name);
    match requested.as_str() {
        "inter" => return Ok([Bundled::Sans, Bundled::SansBold, Bundled::Display].map(Bundled::face)),
        "vollkorn" => return Ok([Bundled::Serif; 3].map(Bundled::face)),
        _ => {}
    }
    let fonts = environment.get_fonts();
    let list_families = || fonts.faces().flat_map(|face| &face.families).map(|family| family.0.as_str());
    let find_family = |key: &str| list_families().find(|family| normalize_name(family) == key);
    let with_weight = || {
        WEIGHT_NAMES.iter().find_map(|&(suffix, weight)| Some((find_family(requested.strip_suffix(suffix)?)?, weight)))
    };
    let named_face = fonts.faces().find(|face| normalize_name(&face.post_script_name) == requested);
    let of_named_face = || named_face.and_then(|face| Some((face.families.first()?.0.as_str(), face.weight.0)));
    let faces = find_family(&requested)
        .map(|family| (family, REGULAR_WEIGHT))
        .or_else(with_weight)
        .or_else(of_named_face)
        .and_then(|(family, weight)| {
            let (style, stretch) = named_face.map_or(Default::default(), |face| (face.style, face.stretch));
            let find = |weight| {
                fonts.query(&fontdb::Query {
                    families: &[fontdb::Family::Name(family)],
                    weight: fontdb::Weight(weight),
                    style,
                    stretch,
                })
            };
            let (regular_id, bold_id) = (find(weight)?, find(weight.max(BOLD_WEIGHT))?);
            let regular = load_face(&fonts, regular_id, weight)?;
            let bold = if bold_id == regular_id && regular.weight.is_none() {
                regular.clone()
            } else {
                load_face(&fonts, bold_id, weight.max(BOLD_WEIGHT))?
            };
            Some([regular, bold.clone(), bold])
        });
    faces.ok_or_else(|| Fault::UnknownFont { name: name.into(), suggestion: format_suggestion(name, list_families()) })
}

/// The installed faces that map every character of `text`, the plainest first.
/// `region_tag` picks among the regional variants of a CJK family.
pub fn list_faces_with<'a>(
    fonts: &'a fontdb::Database,
    text: &'a str,
    weight: u16,
    region_tag: &str,
) -> impl Iterator<Item = &'a fontdb::FaceInfo> + use<'a> {
    let mut faces: Vec<_> = fonts.faces().collect();
    faces.sort_by_key(|face| {
        let name = &face.post_script_name;
        let is_regional = face.families.iter().any(|family| family.0.split(' ').any(|word| word == region_tag));
        (
            face.style != fontdb::Style::Normal,
            !is_regional,
            face.weight.0.abs_diff(weight),
            face.monospaced || name.contains("Mono"),
            !name.contains("Sans"),
            name,
        )
    });
    let maps_text = move |bytes: &[u8], index| {
        skrifa::FontRef::from_index(bytes, index)
            .is_ok_and(|font| text.chars().all(|character| font.charmap().map(character).is_some()))
    };
    faces.into_iter().filter(move |face| fonts.with_face_data(face.id, maps_text) == Some(true))
}

/// The word that CJK families have in their names for the writing of `text`, or else of the locale.
pub fn get_region_tag(text: &str, language: &str, country: &str) -> &'static str {
    let has_any = |range: RangeInclusive<char>| text.chars().any(|character| range.contains(&character));
    match (language, country) {
        _ if !has_any('\u{2e80}'..='\u{d7af}') => "",
        _ if has_any('\u{3040}'..='\u{30ff}') => "JP",
        _ if has_any('\u{ac00}'..='\u{d7af}') => "KR",
        ("ja", _) => "JP",
        ("ko", _) => "KR",
        (_, "TW") => "TC",
        (_, "HK" | "MO") => "HK",
        _ => "SC",
    }
}
