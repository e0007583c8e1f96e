//! PDF. printpdf builds the page tree and the bookmarks; lopdf then takes the content, fonts,
//! boxes and colours that printpdf cannot write as a print shop needs them.

use std::io::Write;

use lopdf::{Dictionary, Document, Object, ObjectId, Stream, StringFormat, dictionary};
use printpdf::{Mm, PdfDocument, PdfPage, PdfSaveOptions};

use crate::error::{Fault, Result};
use crate::export::pdf::content;
use crate::export::pdf::intent::PRODUCER;
use crate::export::pdf::options::{PdfOptions, get_user_unit};
use crate::export::pdf::resources::Resources;
use crate::export::pdf::streams::build_flate_stream;
use crate::export::signature::PDF_BINARY_MARK;
use crate::geometry::primitives::Rect;
use crate::parallel::{map_in_parallel, run_both};
use crate::scene::tree::Scene;

impl From<lopdf::Error> for Fault {
    fn from(error: lopdf::Error) -> Self {
        Self::Encoding { format: "PDF", reason: error.to_string() }
    }
}

pub fn write_pdf(pages: &[Scene], options: PdfOptions, mut out: &mut dyn Write) -> Result<()> {
    let resources = Resources::of(pages, options);
    let paint = || {
        map_in_parallel(pages, |scene| build_flate_stream(Dictionary::new(), content::encode_page(scene, &resources)))
    };
    let assemble = || {
        let mut document = build_skeleton(pages, options);
        resources
            .add_to(&mut document, &|group| content::encode_group(group, &resources))
            .map(|shared| (document, shared))
    };
    let (contents, assembled) = run_both(paint, assemble);
    let (mut document, shared) = assembled?;

    // FNV-1a over what is drawn, so that the same pages always get the same identifier.
    let drawn = contents.iter().flat_map(|stream| stream.content.iter().rev().take(64)).chain(options.title.as_bytes());
    let identifier = drawn.fold(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d_u128, |hash, &byte| {
        (hash ^ u128::from(byte)).wrapping_mul(1 << 88 | 0x13b)
    });
    for ((page, scene), content) in document.page_iter().collect::<Vec<_>>().into_iter().zip(pages).zip(contents) {
        finish_page(&mut document, page, scene, content, shared)?;
    }
    document.trailer.set("ID", vec![Object::String(identifier.to_be_bytes().into(), StringFormat::Hexadecimal); 2]);
    describe(&mut document, options, identifier)?;
    // Poppler complains of a table of objects that has gaps.
    document.prune_objects();
    document.renumber_objects();
    document.binary_mark = PDF_BINARY_MARK.into();
    Ok(document.save_to(&mut out)?)
}

fn build_skeleton(pages: &[Scene], options: PdfOptions) -> Document {
    let mut document = PdfDocument::new(options.title);
    document.with_pages(pages.iter().map(|_| PdfPage::new(Mm(1.0), Mm(1.0), Vec::new())).collect());
    for (scene, number) in pages.iter().zip(1..).filter(|_| !options.plain) {
        scene.bookmark.as_ref().map(|name| document.add_bookmark(name, number));
    }
    document.to_lopdf_document(
        &PdfSaveOptions { optimize: false, subset_fonts: false, ..PdfSaveOptions::default() },
        &mut Vec::new(),
    )
}

fn finish_page(
    document: &mut Document,
    id: ObjectId,
    scene: &Scene,
    content: Stream,
    resources: ObjectId,
) -> Result<()> {
    let (media, unit) = (scene.media, get_user_unit(scene));
    let corners = |area: Rect| {
        let edges =
            [area.left - media.left, media.bottom - area.bottom, area.right - media.left, media.bottom - area.top];
        edges.map(|edge| Object::Real((edge / unit * 1e3).round() / 1e3)).to_vec()
    };
    let drafted = document.get_dictionary(id)?;
    let (parent, contents) = (drafted.get(b"Parent")?.clone(), drafted.get(b"Contents")?.as_reference()?);
    let mut page = dictionary! {
        "Type" => "Page", "Parent" => parent, "Contents" => contents, "Resources" => resources,
        "MediaBox" => corners(media), "BleedBox" => corners(scene.bleed), "TrimBox" => corners(scene.trim),
    };
    if let Ok(unused) = drafted.get(b"Resources").and_then(Object::as_reference) {
        document.objects.remove(&unused);
    }
    if unit > 1.0 {
        page.set("UserUnit", unit as i64);
        document.version = "1.6".into();
    }
    document.set_object(contents, content);
    document.set_object(id, page);
    Ok(())
}

/// Replaces printpdf's catalogue entries and information dictionary.
fn describe(document: &mut Document, options: PdfOptions, identifier: u128) -> Result<()> {
    if let Some(Object::Reference(drafted)) = document.trailer.remove(b"Info") {
        document.objects.remove(&drafted);
    }
    document.version = document.version.clone().max("1.4".into());
    let catalog = document.catalog_mut()?;
    catalog.remove(b"PageLayout");
    catalog.remove(b"PageMode");
    if options.plain {
        return Ok(());
    }
    catalog.set("Lang", Object::string_literal(options.language));
    catalog.set("ViewerPreferences", dictionary! { "DisplayDocTitle" => true });
    let mut info = dictionary! { "Title" => lopdf::text_string(&options.title.replace(char::is_control, " ")), "Producer" => Object::string_literal(PRODUCER), "Keywords" => Object::string_literal(format!("seed {}", options.seed)) };
    if let Some(profile) = options.profile {
        profile.add_to(document, &mut info, options.title, options.seed, identifier)?;
    }
    let info = document.add_object(info);
    document.trailer.set("Info", info);
    Ok(())
}
