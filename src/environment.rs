//! The library's only access to the host: files, fonts, the date, the time zone, the locale and entropy.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use chrono::NaiveDate;

/// What a job may ask of its host. [`SystemEnvironment`] is the operating system.
pub trait Environment: Send + Sync {
    /// Opens an input file.
    fn open_file(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;
    /// True if `path` names a file. A file takes precedence over a bundled name.
    fn is_file(&self, path: &Path) -> bool;
    /// The absolute form of an existing `path`, with links resolved.
    fn resolve_path(&self, path: &Path) -> io::Result<PathBuf>;
    /// The installed fonts. Called only when the bundled fonts do not suffice.
    fn get_fonts(&self) -> Arc<fontdb::Database>;
    /// The local date.
    fn get_today(&self) -> NaiveDate;
    /// The IANA name of the local time zone.
    fn get_time_zone(&self) -> Option<String>;
    /// The user's locale tag, such as `de_AT.UTF-8`.
    fn get_locale(&self) -> Option<String>;
    /// A random seed, short enough to read out and exact in any JSON parser.
    fn generate_seed(&self) -> io::Result<u32>;
}

/// The operating system.
#[derive(Clone, Copy, Debug, Default)]
pub struct SystemEnvironment;

impl Environment for SystemEnvironment {
    fn open_file(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        if path.is_dir() {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "this is a directory; name a file"));
        }
        Ok(Box::new(std::fs::File::open(path)?))
    }

    fn is_file(&self, path: &Path) -> bool {
        path.exists() && !path.is_dir()
    }

    fn resolve_path(&self, path: &Path) -> io::Result<PathBuf> {
        Path::new(".").join(path).canonicalize()
    }

    fn get_fonts(&self) -> Arc<fontdb::Database> {
        static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
            let mut fonts = fontdb::Database::new();
            fonts.load_system_fonts();
            Arc::new(fonts)
        });
        FONTS.clone()
    }

    fn get_today(&self) -> NaiveDate {
        chrono::Local::now().date_naive()
    }

    fn get_time_zone(&self) -> Option<String> {
        let variable = std::env::var("TZ").ok().filter(|name| !name.is_empty());
        variable.map(|name| name.trim_start_matches(':').into()).or_else(|| iana_time_zone::get_timezone().ok())
    }

    fn get_locale(&self) -> Option<String> {
        let mut tags = ["LC_ALL", "LC_TIME", "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
        tags.find(|tag| !tag.is_empty()).or_else(sys_locale::get_locale)
    }

    fn generate_seed(&self) -> io::Result<u32> {
        #[cfg(target_family = "wasm")]
        return Err(io::ErrorKind::Unsupported.into());
        #[cfg(not(target_family = "wasm"))]
        rand::TryRng::try_next_u32(&mut rand::rngs::SysRng).map_err(|error| io::Error::other(error.to_string()))
    }
}
