//! Embedded subsets, as CID fonts with a map back to Unicode (ISO 32000, 9.7 and 9.10).

use std::collections::HashMap;
use std::sync::Arc;

use lopdf::{Dictionary, Document, Object, ObjectId, dictionary};
use subsetter::GlyphRemapper;

use crate::error::{Fault, Result};
use crate::export::number::round_to_integer;
use crate::export::pdf::streams::{build_flate_stream, compress};
use crate::text::face::{Face, Glyph};

struct Used {
    code: u16,
    /// In thousandths of an em.
    width: i64,
    text: Box<str>,
}

pub struct Font {
    pub face: Arc<Face>,
    codes: GlyphRemapper,
    used: HashMap<u16, Used>,
}

impl Font {
    pub fn new(face: Arc<Face>) -> Self {
        Self { face, codes: GlyphRemapper::new(), used: HashMap::new() }
    }

    pub fn include(&mut self, glyph: &Glyph) {
        let first_use = || Used {
            code: self.codes.remap(glyph.id),
            width: round_to_integer(self.face.advance(glyph.id) * 1000.0),
            text: glyph.text.clone(),
        };
        self.used.entry(glyph.id).or_insert_with(first_use);
    }

    pub fn code_and_width(&self, glyph: &Glyph) -> (u16, i64) {
        (self.used[&glyph.id].code, self.used[&glyph.id].width)
    }

    /// True if the font's map gives this glyph the right characters.
    pub fn stands_for(&self, glyph: &Glyph) -> bool {
        !glyph.text.is_empty() && self.used[&glyph.id].text == glyph.text
    }

    pub fn add_to(&self, document: &mut Document) -> Result<ObjectId> {
        let face = &self.face;
        let unusable =
            |error: subsetter::Error| Fault::FontNotEmbeddable { name: face.name.clone(), reason: error.to_string() };
        if !face.is_embeddable {
            return Err(Fault::FontNotEmbeddable {
                name: face.name.clone(),
                reason: "its fsType forbids embedding or subsetting".into(),
            });
        }
        let weight = face.weight.map(|weight| (subsetter::Tag::new(b"wght"), weight));
        let subset = match face.needs_instancing {
            true => subsetter::subset_with_variations(&face.bytes, face.index, weight.as_slice(), &self.codes),
            false => subsetter::subset(&face.bytes, face.index, &self.codes),
        };
        let subset = subset.map_err(unusable)?;
        let checksum = zlib_rs::crc32::crc32(0, &subset);
        let tag: String = (0..6).map(|letter| char::from(b'A' + (checksum / 26u32.pow(letter) % 26) as u8)).collect();
        let name = Object::Name(format!("{tag}+{}", face.name).into());

        let thousandths = |ems: f64| round_to_integer(ems * 1000.0);
        let mut descriptor = dictionary! {
            "Type" => "FontDescriptor", "FontName" => name.clone(), "Flags" => 4, "ItalicAngle" => 0, "StemV" => 80,
            "FontBBox" => [-1.0, face.descent - 0.2, 2.0, face.ascent + 0.2].map(|ems| Object::from(thousandths(ems))).to_vec(),
            "Ascent" => thousandths(face.ascent), "Descent" => thousandths(face.descent), "CapHeight" => thousandths(face.cap_height),
        };
        let mut used: Vec<&Used> = self.used.values().collect();
        used.sort_unstable_by_key(|glyph| glyph.code);
        let widths: Vec<Object> = used.iter().map(|glyph| glyph.width.into()).collect();
        let mut glyphs = dictionary! {
            "Type" => "Font", "BaseFont" => name.clone(), "W" => vec![used.first().map_or(0, |glyph| glyph.code).into(), widths.into()],
            "CIDSystemInfo" => dictionary! { "Registry" => Object::string_literal("Adobe"), "Ordering" => Object::string_literal("Identity"), "Supplement" => 0 },
        };
        match skrifa::FontRef::new(&subset).ok().and_then(|font| font.table_data(skrifa::Tag::new(b"CFF "))) {
            Some(outlines) => {
                descriptor.set(
                    "FontFile3",
                    document.add_object(build_flate_stream(
                        dictionary! { "Subtype" => "CIDFontType0C" },
                        [compress(outlines.as_bytes())],
                    )),
                );
                glyphs.set("Subtype", "CIDFontType0");
            }
            None => {
                descriptor.set(
                    "FontFile2",
                    document.add_object(build_flate_stream(
                        dictionary! { "Length1" => subset.len() as i64 },
                        [compress(&subset)],
                    )),
                );
                glyphs.set("Subtype", "CIDFontType2");
                glyphs.set("CIDToGIDMap", "Identity");
            }
        }
        glyphs.set("FontDescriptor", document.add_object(descriptor));
        let (glyphs, characters) = (
            document.add_object(glyphs),
            document.add_object(build_flate_stream(Dictionary::new(), [compress(unicode_map(&used).as_bytes())])),
        );
        Ok(document.add_object(dictionary! {
            "Type" => "Font", "Subtype" => "Type0", "BaseFont" => name, "Encoding" => "Identity-H",
            "DescendantFonts" => vec![glyphs.into()], "ToUnicode" => characters,
        }))
    }
}

fn unicode_map(used: &[&Used]) -> String {
    let entry = |glyph: &&Used| {
        format!(
            "<{:04X}> <{}>\n",
            glyph.code,
            glyph.text.encode_utf16().map(|unit| format!("{unit:04X}")).collect::<String>()
        )
    };
    let entries: Vec<String> = used.iter().filter(|glyph| !glyph.text.is_empty()).map(entry).collect();
    let blocks: String = entries
        .chunks(100)
        .map(|block| format!("{} beginbfchar\n{}endbfchar\n", block.len(), block.concat()))
        .collect();
    format!(
        "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n\
         /CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n\
         /CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n\
         1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n\
         {blocks}endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n"
    )
}
