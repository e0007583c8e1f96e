//! What the pages share: fonts, spot colours, images, translucent groups and the solution's layer.

use std::sync::Arc;

use lopdf::{Dictionary, Document, Object, ObjectId, dictionary};

use crate::color::ink::{ColorMode, Ink, Plate};
use crate::error::Result;
use crate::export::deflate::DeflateChunk;
use crate::export::pdf::fonts::Font;
use crate::export::pdf::images::{Backdrop, add_image};
use crate::export::pdf::options::PdfOptions;
use crate::export::pdf::streams::build_flate_stream;
use crate::geometry::primitives::{Rect, Transform};
use crate::scene::drawing::{Drawing, Group};
use crate::scene::image::Image;
use crate::scene::tree::{Layer, Scene};
use crate::text::face::Face;

pub struct Resources<'a> {
    pub options: PdfOptions<'a>,
    fonts: Vec<Font>,
    /// Each with its likeness in process inks.
    spots: Vec<(Arc<str>, [f32; 4])>,
    images: Vec<(&'a Arc<Image>, Backdrop)>,
    /// The groups that are translucent, and so need a form.
    groups: Vec<&'a Arc<Group>>,
    has_layer: bool,
    has_marks: bool,
    /// Some ink is neither black nor a spot colour.
    has_process_color: bool,
}

impl<'a> Resources<'a> {
    pub fn of(pages: &'a [Scene], options: PdfOptions<'a>) -> Self {
        let mut found = Self {
            options,
            fonts: Vec::new(),
            spots: Vec::new(),
            images: Vec::new(),
            groups: Vec::new(),
            has_layer: false,
            has_marks: false,
            has_process_color: false,
        };
        for scene in pages {
            scene.background.iter().for_each(|ink| found.include_ink(ink));
            for item in scene.all_items() {
                found.has_layer |= item.hidden;
                found.has_marks |= item.layer == Layer::CropMarks;
                let backdrop = found.get_backdrop(scene);
                item.drawing.visit_nodes(Transform::IDENTITY, &mut |node, _| found.include_node(node, backdrop));
            }
        }
        found
    }

    fn include_node(&mut self, node: &'a Drawing, backdrop: Backdrop) {
        node.ink().into_iter().for_each(|ink| self.include_ink(ink));
        match node {
            Drawing::Image { image, .. } if self.get_image_id(image, backdrop) == self.images.len() => {
                self.has_process_color |= self.options.color_mode != ColorMode::Grey;
                self.images.push((image, backdrop));
            }
            Drawing::Group(group) if group.opacity < 1.0 && self.get_group_id(group) == self.groups.len() => {
                self.groups.push(group)
            }
            Drawing::Text(text) if !self.options.outline_text => {
                for run in &text.line.runs {
                    let number = self.font_number(&run.face);
                    self.fonts.extend((number == self.fonts.len()).then(|| Font::new(run.face.clone())));
                    run.glyphs.iter().for_each(|glyph| self.fonts[number].include(glyph));
                }
            }
            _ => {}
        }
    }

    pub fn get_backdrop(&self, scene: &Scene) -> Backdrop {
        self.options.is_flat.then(|| scene.background.as_ref().map_or([255; 3], |ink| ink.rgb))
    }

    pub fn get_image_id(&self, image: &Arc<Image>, backdrop: Backdrop) -> usize {
        self.images.iter().take_while(|known| !Arc::ptr_eq(known.0, image) || known.1 != backdrop).count()
    }

    pub fn get_group_id(&self, group: &Arc<Group>) -> usize {
        self.groups.iter().take_while(|known| !Arc::ptr_eq(known, group)).count()
    }

    fn include_ink(&mut self, ink: &Ink) {
        match self.options.get_plate(ink) {
            Plate::Spot { name, process_equivalent, .. } if self.spot_number(&name) == self.spots.len() => {
                self.spots.push((name, process_equivalent))
            }
            Plate::Cmyk([0.0, 0.0, 0.0, _]) | Plate::Grey(_) | Plate::Spot { .. } => {}
            Plate::Cmyk(_) | Plate::Rgb(_) => self.has_process_color = true,
        }
    }

    /// How many components the colour space of the crop marks has; none if black is the only plate.
    pub fn count_mark_components(&self) -> Option<usize> {
        match (self.has_process_color, self.spots.len()) {
            (false, 0) => None,
            (false, spot_count) if self.options.color_mode == ColorMode::Grey => Some(spot_count + 1),
            _ => Some(1),
        }
    }

    /// `All` for a job in colour. A grey job names its plates, so that it gains no cyan, magenta or yellow.
    fn add_mark_space(&self, document: &mut Document, component_count: usize) -> Object {
        let program = format!("{{{} 0 0 0 4 -1 roll}}", " pop".repeat(component_count - 1));
        let list_bounds = |count: usize| [0, 1].repeat(count).into_iter().map(Object::from).collect::<Vec<_>>();
        let function =
            dictionary! { "FunctionType" => 4, "Domain" => list_bounds(component_count), "Range" => list_bounds(4) };
        let function = document.add_object(lopdf::Stream::new(function, program.into())).into();
        if component_count == 1 {
            return vec!["Separation".into(), "All".into(), "DeviceCMYK".into(), function].into();
        }
        let names =
            ["Black"].into_iter().chain(self.spots.iter().map(|spot| &*spot.0)).map(|name| Object::Name(name.into()));
        vec!["DeviceN".into(), names.collect::<Vec<_>>().into(), "DeviceCMYK".into(), function].into()
    }

    fn font_number(&self, face: &Arc<Face>) -> usize {
        self.fonts.iter().take_while(|font| !Arc::ptr_eq(&font.face, face)).count()
    }

    pub fn font(&self, face: &Arc<Face>) -> (usize, &Font) {
        let number = self.font_number(face);
        (number, &self.fonts[number])
    }

    pub fn spot_number(&self, name: &str) -> usize {
        self.spots.iter().take_while(|spot| &*spot.0 != name).count()
    }

    /// Returns the resource dictionary.
    pub fn add_to(
        &self,
        document: &mut Document,
        encode_group: &dyn Fn(&Group) -> Vec<DeflateChunk>,
    ) -> Result<ObjectId> {
        let (mut fonts, mut spaces) = (Dictionary::new(), Dictionary::new());
        for (font, number) in self.fonts.iter().zip(0..) {
            fonts.set(format!("F{number}"), font.add_to(document)?);
        }
        for ((name, process_equivalent), number) in self.spots.iter().zip(0..) {
            let tints = dictionary! { "FunctionType" => 2, "Domain" => vec![0.into(), 1.into()], "N" => 1, "C0" => vec![Object::from(0); 4], "C1" => process_equivalent.map(|amount| Object::Real((f64::from(amount) * 1e5).round() / 1e5)).to_vec() };
            spaces.set(
                format!("S{number}"),
                vec!["Separation".into(), Object::Name(name.as_bytes().into()), "DeviceCMYK".into(), tints.into()],
            );
        }
        if let Some(component_count) = self.count_mark_components().filter(|_| self.has_marks) {
            spaces.set("Marks", self.add_mark_space(document, component_count));
        }
        let (resources_id, mut objects, mut states) = (document.new_object_id(), Dictionary::new(), Dictionary::new());
        for (&(image, backdrop), id) in self.images.iter().zip(0..) {
            objects.set(format!("I{id}"), add_image(document, image, backdrop, self.options));
        }
        for (group, id) in self.groups.iter().zip(0..) {
            let extent = group
                .children
                .iter()
                .fold(Rect::new(0.0, 0.0, 0.0, 0.0), |all, child| all.union(child.extent()))
                .grown(1.0);
            let form = dictionary! {
                "Type" => "XObject", "Subtype" => "Form", "Resources" => resources_id, "Group" => dictionary! { "S" => "Transparency" },
                "BBox" => [extent.left, extent.top, extent.right, extent.bottom].map(|edge| Object::Real(edge.round())).to_vec(),
            };
            objects.set(format!("G{id}"), document.add_object(build_flate_stream(form, encode_group(group))));
            let opacity = Object::Real((group.opacity * 1e3).round() / 1e3);
            states.set(format!("A{id}"), dictionary! { "ca" => opacity.clone(), "CA" => opacity });
        }
        let layer = self
            .has_layer
            .then(|| self.add_layer(document))
            .transpose()?
            .map(|layer| dictionary! { "Solution" => layer });
        let kinds = [
            ("Font", fonts),
            ("ColorSpace", spaces),
            ("XObject", objects),
            ("ExtGState", states),
            ("Properties", layer.unwrap_or_default()),
        ];
        let used = kinds.into_iter().filter(|kind| !kind.1.is_empty());
        document.set_object(resources_id, used.map(|(name, kind)| (name, kind.into())).collect::<Dictionary>());
        Ok(resources_id)
    }

    fn add_layer(&self, document: &mut Document) -> Result<ObjectId> {
        let layer =
            document.add_object(dictionary! { "Type" => "OCG", "Name" => lopdf::text_string(self.options.layer_name) });
        let only = || vec![Object::from(layer)];
        let settings = dictionary! { "Name" => Object::string_literal("Puzzles"), "Order" => only(), "OFF" => only() };
        document.catalog_mut()?.set("OCProperties", dictionary! { "OCGs" => only(), "D" => settings });
        document.version = "1.6".into();
        Ok(layer)
    }
}
