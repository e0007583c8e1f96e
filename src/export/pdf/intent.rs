//! The output intent and the metadata that PDF/X-4 (ISO 15930-7) asks for.

use chrono::NaiveDate;
use lopdf::{Dictionary, Document, Object, Stream, dictionary};

use crate::color::ink::ColorMode;
use crate::color::separation::SeparationTable;
use crate::error::Result;
use crate::export::pdf::streams::{build_flate_stream, compress};
use crate::export::xml::escape_xml;

/// A printing condition, and the day that the file is stamped with.
pub struct Profile {
    bytes: Vec<u8>,
    name: String,
    date: NaiveDate,
    pub color_mode: ColorMode,
    pub separation: Option<SeparationTable>,
}

impl Profile {
    /// Checks the header (ICC.1, section 7.2).
    pub fn new(bytes: Vec<u8>, name: String, date: NaiveDate) -> Result<Self, &'static str> {
        let Some(header) = bytes.first_chunk::<128>().filter(|header| &header[36..40] == b"acsp") else {
            return Err("not an ICC profile; ask the printer for their .icc file");
        };
        if u32::from_be_bytes([header[0], header[1], header[2], header[3]]) as usize > bytes.len() {
            return Err("this ICC profile is cut off; download it again");
        }
        let color_mode = match (&header[12..16], &header[16..20]) {
            (b"prtr", b"CMYK") => ColorMode::Cmyk,
            (b"prtr", b"GRAY") => ColorMode::Grey,
            (b"prtr", b"RGB ") => ColorMode::Rgb,
            _ => {
                return Err(
                    "this profile does not describe a press, so it cannot be an output intent; ask the printer for their CMYK profile",
                );
            }
        };
        Ok(Self {
            separation: (color_mode == ColorMode::Cmyk).then(|| SeparationTable::from_profile(&bytes)).flatten(),
            bytes,
            name,
            date,
            color_mode,
        })
    }

    pub fn add_to(
        &self,
        document: &mut Document,
        info: &mut Dictionary,
        title: &str,
        seed: u64,
        identifier: u128,
    ) -> Result<()> {
        let channels = match self.color_mode {
            ColorMode::Grey => 1,
            ColorMode::Rgb => 3,
            ColorMode::Cmyk => 4,
        };
        let profile = document.add_object(build_flate_stream(dictionary! { "N" => channels }, [compress(&self.bytes)]));
        let intent = dictionary! {
            "Type" => "OutputIntent", "S" => "GTS_PDFX", "DestOutputProfile" => profile,
            "OutputConditionIdentifier" => Object::string_literal("Custom"), "Info" => lopdf::text_string(&self.name),
        };
        let metadata = document.add_object(Stream::new(
            dictionary! { "Type" => "Metadata", "Subtype" => "XML" },
            self.xmp(title, seed, identifier).into(),
        ));
        let catalog = document.catalog_mut()?;
        catalog.set("OutputIntents", vec![intent.into()]);
        catalog.set("Metadata", metadata);
        document.version = "1.6".into();
        let date = Object::string_literal(self.date.format("D:%Y%m%d000000Z").to_string());
        info.set("CreationDate", date.clone());
        info.set("ModDate", date);
        info.set("Trapped", "False");
        info.set("GTS_PDFXVersion", Object::string_literal("PDF/X-4"));
        Ok(())
    }

    fn xmp(&self, title: &str, seed: u64, identifier: u128) -> String {
        let (title, date, digits) =
            (escape_xml(title), format!("{}T00:00:00Z", self.date), format!("{identifier:032x}"));
        let uuid = [0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &digits[part]).join("-");
        format!(
            r#"<?xpacket begin="{}" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/"
 xmlns:pdf="http://ns.adobe.com/pdf/1.3/" xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/">
<dc:format>application/pdf</dc:format>
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
<xmp:CreateDate>{date}</xmp:CreateDate>
<xmp:ModifyDate>{date}</xmp:ModifyDate>
<xmp:MetadataDate>{date}</xmp:MetadataDate>
<xmpMM:DocumentID>uuid:{uuid}</xmpMM:DocumentID>
<xmpMM:InstanceID>uuid:{uuid}</xmpMM:InstanceID>
<xmpMM:VersionID>1</xmpMM:VersionID>
<xmpMM:RenditionClass>default</xmpMM:RenditionClass>
<pdf:Producer>{PRODUCER}</pdf:Producer>
<pdf:Keywords>seed {seed}</pdf:Keywords>
<pdf:Trapped>False</pdf:Trapped>
<pdfxid:GTS_PDFXVersion>PDF/X-4</pdfxid:GTS_PDFXVersion>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>"#,
            '\u{feff}'
        )
    }
}

pub const PRODUCER: &str = "mazeprint";
