//! Writes files beside their targets, and renames them only when all are whole.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use mazeprint::{Error, Result};
use rayon::prelude::*;
use same_file::Handle;
use tempfile::TempPath;

use super::progress::Progress;

/// The status of a program that was interrupted.
const INTERRUPTED: i32 = 130;
const MAX_LINKS: usize = 40;

/// What must go if the run does not finish. Shared, because an interrupt clears it too.
struct PendingFiles {
    /// Each with its target.
    files: Vec<(TempPath, PathBuf)>,
    directory: Option<PathBuf>,
}

static PENDING_FILES: Mutex<PendingFiles> = Mutex::new(PendingFiles { files: Vec::new(), directory: None });

fn lock_pending_files() -> MutexGuard<'static, PendingFiles> {
    PENDING_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

impl PendingFiles {
    fn clear(&mut self) {
        self.files.clear();
        self.directory.take().map(fs::remove_dir);
    }
}

type Writer<'a> = Box<dyn Fn(&mut dyn Write) -> Result<()> + Send + Sync + 'a>;

pub struct Output<'a> {
    pub path: PathBuf,
    binary: bool,
    /// As [`mazeprint::File::is_large`].
    is_large: bool,
    writer: Writer<'a>,
}

impl<'a> Output<'a> {
    pub fn new(path: PathBuf, binary: bool, writer: impl Fn(&mut dyn Write) -> Result<()> + Send + Sync + 'a) -> Self {
        Self { path, binary, is_large: false, writer: Box::new(writer) }
    }

    pub fn from_file(path: PathBuf, binary: bool, file: mazeprint::File<'a>) -> Self {
        Self { is_large: file.is_large(), ..Self::new(path, binary, move |out| file.write_to(out)) }
    }

    fn write_to(&self, out: impl Write + IsTerminal) -> Result<()> {
        if self.binary && out.is_terminal() {
            return Err(Error::Options(
                "that output is binary, and would garble the terminal; redirect it, or give a file name".into(),
            ));
        }
        let mut out = BufWriter::with_capacity(1 << 16, out);
        (self.writer)(&mut out)?;
        Ok(out.flush()?)
    }

    /// Pipes and devices are written to as they are, never replaced.
    fn is_stream(&self) -> bool {
        is_standard_output(&self.path) || self.path.metadata().is_ok_and(|found| !found.is_file())
    }

    fn stream(&self) -> Result<()> {
        if is_standard_output(&self.path) {
            self.write_to(io::stdout().lock())
        } else {
            self.write_to(File::options().write(true).open(&self.path)?)
        }
    }

    fn stage(&self) -> Result<()> {
        let target = resolve_links(&self.path);
        let file = {
            let mut pending_files = lock_pending_files();
            let (file, path) = tempfile::Builder::new()
                .prefix(".mazeprint-")
                .make_in(get_parent_directory(&target), |path| File::create_new(path))?
                .into_parts();
            pending_files.files.push((path, target.clone()));
            file
        };
        if let Ok(old) = target.metadata() {
            file.set_permissions(old.permissions())?;
        }
        self.write_to(file)
    }

    fn describe_error(&self, error: Error) -> Error {
        match error {
            Error::Write(cause) if cause.kind() != io::ErrorKind::BrokenPipe => cannot_write(&self.path, &cause),
            other => other,
        }
    }
}

fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    let advice = match cause.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            "the disk is full; free some space, or write elsewhere".into()
        }
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
            "it or its directory is read-only; write elsewhere".into()
        }
        _ => cause.to_string(),
    };
    Error::Failed(format!("cannot write {}: {advice}", path.display()))
}

pub fn get_parent_directory(path: &Path) -> &Path {
    path.parent().filter(|directory| !directory.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a symbolic link leads, even if nothing is there yet.
fn resolve_links(path: &Path) -> PathBuf {
    let onward = |link: &PathBuf| fs::read_link(link).ok().map(|target| get_parent_directory(link).join(target));
    std::iter::successors(Some(path.to_owned()), onward).take(MAX_LINKS).last().unwrap_or_default()
}

/// True for `-`, and for a link such as `/dev/stdout` to the file that standard output is open on.
pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
        || (path.is_symlink()
            && path.is_file()
            && Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|out| out == file)))
}

/// Refuses outputs that could not be written, or that would overwrite an input or each other.
pub fn check_paths(outputs: &[PathBuf], inputs: &[PathBuf]) -> Result<()> {
    let inputs: Vec<Handle> =
        inputs.iter().filter(|input| input.is_file()).filter_map(|input| Handle::from_path(input).ok()).collect();
    let mut taken = HashSet::new();
    for path in outputs {
        let (shown, target) = (path.display(), resolve_links(path));
        let identity = if is_standard_output(path) {
            PathBuf::from("-")
        } else if path.is_dir()
            || path.file_name().is_none()
            || path.to_string_lossy().ends_with(std::path::is_separator)
        {
            return Err(Error::Failed(format!("{shown} is a directory; give the name of a file")));
        } else if path.exists() && !path.is_file() {
            continue;
        } else {
            let missing = || {
                Error::Failed(format!(
                    "cannot write {shown}: the directory {} does not exist; create it first",
                    get_parent_directory(&target).display()
                ))
            };
            get_parent_directory(&target)
                .canonicalize()
                .ok()
                .filter(|directory| directory.is_dir())
                .ok_or_else(missing)?
                .join(target.file_name().unwrap_or_default())
        };
        if !taken.insert(identity) {
            return Err(Error::Options(format!("two outputs would go to {shown}; give each its own file")));
        }
        if path.is_file() && Handle::from_path(path).is_ok_and(|file| inputs.contains(&file)) {
            return Err(Error::Options(format!("{shown} is also an input, and would be lost; write to another file")));
        }
        if path.metadata().is_ok_and(|old| old.permissions().readonly()) {
            return Err(cannot_write(path, &io::ErrorKind::PermissionDenied.into()));
        }
    }
    Ok(())
}

/// While this lives, files are being staged. Dropping it removes any that were not put in place.
pub struct Staging(());

impl Staging {
    pub fn new() -> Self {
        // Without a handler the worst is a stray temporary file, so a failure here is no error.
        _ = ctrlc::set_handler(|| {
            let mut pending_files = lock_pending_files();
            pending_files.clear();
            std::process::exit(INTERRUPTED);
        });
        // A release build aborts on a panic, so nothing is dropped.
        let print_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            PENDING_FILES.try_lock().iter_mut().for_each(|pending_files| pending_files.clear());
            print_panic(panic);
        }));
        Self(())
    }

    pub fn create_directory(&mut self, directory: &Path) -> Result<()> {
        if !directory.is_dir() {
            let mut pending_files = lock_pending_files();
            fs::create_dir(directory).map_err(|cause| match cause.kind() {
                io::ErrorKind::AlreadyExists => {
                    Error::Failed(format!("{} is a file; give the name of a directory", directory.display()))
                }
                io::ErrorKind::NotFound => Error::Failed(format!(
                    "the directory {} does not exist; create it first",
                    get_parent_directory(directory).display()
                )),
                _ => cannot_write(directory, &cause),
            })?;
            pending_files.directory = Some(directory.into());
        }
        Ok(())
    }

    pub fn write_all(self, outputs: &[Output], progress: &Progress) -> Result<()> {
        progress.expect_files(outputs.len());
        let (streams, files): (Vec<&Output>, Vec<&Output>) = outputs.iter().partition(|output| output.is_stream());
        let stage = |output: &&Output| {
            output.stage().map(|()| progress.file_done()).map_err(|error| output.describe_error(error))
        };
        // A few files each use every core themselves, and one at a time they need less memory.
        let is_serial = files.len() < 4 || files.iter().any(|file| file.is_large);
        if is_serial { files.iter().try_for_each(stage) } else { files.par_iter().try_for_each(stage) }?;
        progress.hide();
        for output in streams {
            match output.stream().map_err(|error| output.describe_error(error)) {
                // A reader that has seen enough costs the other outputs nothing.
                Err(Error::Write(_)) if !files.is_empty() => {}
                outcome => outcome?,
            }
        }
        let mut pending_files = lock_pending_files();
        pending_files.directory = None;
        pending_files.files.drain(..).try_for_each(|(staged, target)| {
            staged.persist(&target).map_err(|failure| cannot_write(&target, &failure.error))
        })
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        lock_pending_files().clear();
    }
}
