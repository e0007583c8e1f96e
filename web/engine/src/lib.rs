//! The library behind wasm-bindgen. Values cross as JSON, and a job is the JSON form of its file.

mod archive;
mod host;

use std::path::Path;
use std::sync::Arc;

use mazeprint::{Edition, Fault, File, Format, Job};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use archive::pack_files;
use host::{BrowserHost, normalize_path};

const JOB_FILE_NAME: &str = "mazeprint.toml";

/// Thrown as JSON: the message, and the option or the file at fault.
pub struct Failure(Fault);

impl<E: Into<Fault>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(fault): Failure) -> Self {
        let (message, file) = match &fault {
            Fault::InvalidJobFile { path, problem } if path == Path::new(JOB_FILE_NAME) => (problem.clone(), None),
            Fault::InvalidFile { path, .. } | Fault::InvalidJobFile { path, .. } => (fault.to_string(), Some(path)),
            _ => (fault.to_string(), None),
        };
        json!({ "message": message, "option": fault.get_option(), "file": file }).to_string().into()
    }
}

fn to_io_error(error: impl ToString) -> std::io::Error {
    std::io::Error::other(error.to_string())
}

fn render_file(file: &File) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    file.render(&mut bytes)?;
    Ok(bytes)
}

/// `loader` takes a bundled file's name, and returns its bytes.
#[cfg(target_family = "wasm")]
#[wasm_bindgen(js_name = setDataLoader)]
pub fn set_data_loader(loader: js_sys::Function) {
    thread_local!(static LOADER: std::cell::RefCell<Option<js_sys::Function>> = const { std::cell::RefCell::new(None) });
    LOADER.set(Some(loader));
    _ = mazeprint::DATA_LOADER.set(|name| {
        let bytes = LOADER.with_borrow(|loader| loader.as_ref()?.call1(&JsValue::NULL, &name.into()).ok());
        js_sys::Uint8Array::new(&bytes.expect("the worker reports a failed fetch")).to_vec()
    });
}

/// The options and the bundled drawings.
#[wasm_bindgen(js_name = describeCatalog)]
pub fn describe_catalog() -> String {
    let drawings: Vec<_> = mazeprint::list_bundled_drawings().collect();
    json!({ "options": mazeprint::list_job_options(), "drawings": drawings }).to_string()
}

/// The visitor's files.
#[wasm_bindgen]
pub struct Workspace(BrowserHost);

#[wasm_bindgen]
impl Workspace {
    #[wasm_bindgen(constructor)]
    pub fn new(host: &str) -> Result<Self, Failure> {
        Ok(Self(serde_json::from_str(host).map_err(to_io_error)?))
    }

    #[wasm_bindgen(js_name = setFile)]
    pub fn set_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.0.files.insert(normalize_path(Path::new(name)), bytes.into());
    }

    #[wasm_bindgen(js_name = buildEdition)]
    pub fn build_edition(&self, job: &str) -> Result<BuiltEdition, Failure> {
        let table: toml::Table = serde_json::from_str(job).map_err(to_io_error)?;
        let mut host = self.0.clone();
        host.files.insert(JOB_FILE_NAME.into(), table.to_string().as_bytes().into());
        BuiltEdition::load(host, Path::new(JOB_FILE_NAME))
    }

    /// Opens a project's zip archive, or a job file by itself.
    #[wasm_bindgen(js_name = openProject)]
    pub fn open_project(&self, name: &str, bytes: Vec<u8>) -> Result<BuiltEdition, Failure> {
        let mut host = self.0.clone();
        let is_job = |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let describe = |problem: String| Fault::InvalidFile { path: name.into(), problem };
        let files = if is_job(Path::new(name)) {
            vec![(normalize_path(Path::new(name)), bytes)]
        } else {
            let entries = mazeprint::unpack_archive(&bytes).map_err(describe)?.into_iter();
            let entries = entries.filter(|entry| !entry.name.starts_with("__MACOSX") && !entry.name.ends_with('/'));
            entries.map(|entry| (normalize_path(Path::new(&entry.name)), entry.bytes)).collect()
        };
        let path = files.iter().map(|file| file.0.clone()).find(|path| is_job(path));
        let path = path.ok_or_else(|| describe("it holds no .toml job; open a file that Save project wrote".into()))?;
        host.files.extend(files.into_iter().map(|(path, bytes)| (path, bytes.into())));
        BuiltEdition::load(host, &path)
    }
}

/// A job's pages, and the files that it was made from.
#[wasm_bindgen]
pub struct BuiltEdition {
    edition: Edition,
    host: Arc<BrowserHost>,
}

impl BuiltEdition {
    fn load(host: BrowserHost, path: &Path) -> Result<Self, Failure> {
        let (job, host) = (Job::load_with_environment(path, &host)?, Arc::new(host));
        Ok(Self { edition: Edition::with_environment(job, host.clone())?, host })
    }

    fn format_job_file(&self) -> Result<String, Fault> {
        Ok(self.edition.job_file(Path::new("")).map_err(to_io_error)?)
    }
}

#[wasm_bindgen]
impl BuiltEdition {
    pub fn describe(&self) -> String {
        let edition = &self.edition;
        let events: Vec<_> = edition.list_events().collect();
        let page_count = edition.page_count().unwrap_or(edition.maze_count());
        json!({
            "pageCount": page_count,
            "puzzles": edition.list_puzzles(),
            "events": events,
            "notices": edition.notices(),
            "spineInches": edition.get_spine_inches(),
        })
        .to_string()
    }

    /// The job with its recipes. JavaScript would round a large seed, so it is text.
    #[wasm_bindgen(js_name = getSavedJob)]
    pub fn get_saved_job(&self) -> Result<String, Failure> {
        let mut job: Value = toml::from_str(&self.format_job_file()?).map_err(to_io_error)?;
        job["seed"] = self.edition.seed().to_string().into();
        Ok(job.to_string())
    }

    /// The names of the files that the job reads.
    #[wasm_bindgen(js_name = listInputs)]
    pub fn list_inputs(&self) -> Vec<String> {
        let mut paths: Vec<_> = self.edition.list_inputs().iter().map(|path| normalize_path(path)).collect();
        paths.sort();
        paths.dedup();
        paths.iter().map(|path| path.to_string_lossy().into()).collect()
    }

    #[wasm_bindgen(js_name = readInput)]
    pub fn read_input(&self, name: &str) -> Vec<u8> {
        self.host.files.get(Path::new(name)).map(|bytes| bytes.to_vec()).unwrap_or_default()
    }

    #[wasm_bindgen(js_name = renderPreview)]
    pub fn render_preview(&self, index: usize, shows_solutions: bool) -> Result<Vec<u8>, Failure> {
        Ok(render_file(&self.edition.build_preview(index, shows_solutions)?)?)
    }

    /// One file, or a zip archive of several. `report` is called with the files done and their count.
    #[wasm_bindgen(js_name = renderDownload)]
    pub fn render_download(&self, kind: &str, stem: &str, report: &js_sys::Function) -> Result<Vec<u8>, Failure> {
        let edition = &self.edition;
        let files = match kind {
            "pdf" => edition.list_files(Format::Pdf)?,
            "png" => edition.list_files(Format::Png)?,
            "svg" => edition.list_files(Format::Svg)?,
            "gif" => edition.list_files(Format::Gif)?,
            "cover" => vec![edition.build_book_cover(Format::Pdf)?],
            "parts" => edition.parts().map_err(to_io_error)?,
            _ => {
                let inputs = self.list_inputs().into_iter().map(|name| Ok((name.clone(), self.read_input(&name))));
                let job = (JOB_FILE_NAME.to_owned(), self.format_job_file()?.into_bytes());
                return Ok(pack_files([Ok(job)].into_iter().chain(inputs))?);
            }
        };
        if let [file] = &files[..] {
            return Ok(render_file(file)?);
        }
        let render = |(index, file): (usize, &File)| {
            _ = report.call2(&JsValue::NULL, &index.into(), &files.len().into());
            let name = if kind == "parts" { file.name().into() } else { format!("{stem}{}.{kind}", file.name()) };
            Ok((name, render_file(file)?))
        };
        Ok(pack_files(files.iter().enumerate().map(render))?)
    }
}
