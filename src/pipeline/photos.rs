//! Reads each photo once, so that a PDF holds it once.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use crate::assets::files::read_bytes;
use crate::assets::images::decode_color_image;
use crate::environment::Environment;
use crate::error::{Fault, Result};
use crate::job::paths::is_none;
use crate::scene::image::Image;

#[derive(Default)]
pub struct PhotoLibrary(Mutex<HashMap<PathBuf, Arc<Image>>>);

impl PhotoLibrary {
    /// None for the name `none`.
    pub fn load_photo(&self, environment: &dyn Environment, path: Option<&PathBuf>) -> Result<Option<Arc<Image>>> {
        let Some(path) = path.filter(|path| !is_none(path)) else { return Ok(None) };
        let mut photos = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !photos.contains_key(path) {
            let image =
                decode_color_image(&read_bytes(environment, path)?).map_err(|problem| Fault::in_file(path, problem))?;
            photos.insert(path.clone(), Arc::new(image));
        }
        Ok(photos.get(path).cloned())
    }
}
