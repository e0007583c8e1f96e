//! The visitor's files and settings, as the library's environment.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use mazeprint::{Environment, NaiveDate, fontdb};

#[derive(Clone, Default, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BrowserHost {
    today: NaiveDate,
    time_zone: String,
    locale: String,
    /// By path from the project's root.
    #[serde(skip)]
    pub files: BTreeMap<PathBuf, Arc<[u8]>>,
}

/// `path` from the project's root, without `.` and `..`.
pub fn normalize_path(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => normal.push(name),
            Component::ParentDir => _ = normal.pop(),
            _ => {}
        }
    }
    normal
}

impl Environment for BrowserHost {
    fn open_file(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "the project has no such file; add it");
        Ok(Box::new(&**self.files.get(&normalize_path(path)).ok_or_else(missing)?))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.files.contains_key(&normalize_path(path))
    }

    fn resolve_path(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(Path::new("project").join(normalize_path(path)))
    }

    fn get_fonts(&self) -> Arc<fontdb::Database> {
        Arc::default()
    }

    fn get_today(&self) -> NaiveDate {
        self.today
    }

    fn get_time_zone(&self) -> Option<String> {
        Some(self.time_zone.clone())
    }

    fn get_locale(&self) -> Option<String> {
        Some(self.locale.clone())
    }

    fn generate_seed(&self) -> io::Result<u32> {
        Ok((js_sys::Math::random() * f64::from(u32::MAX)) as u32)
    }
}
