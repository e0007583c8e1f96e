//! A directory to run the command in.

pub mod graph;
pub mod ink;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use graph::Run;
use image::RgbImage;

pub const GRIDS: [&str; 4] = ["square", "hex", "triangle", "circle"];
pub const STYLES: [&str; 3] = ["lines", "rounded", "blocks"];
pub const THEMES: [&str; 5] = ["studio", "gallery", "planner", "poster", "mono"];
pub const ALGORITHMS: [&str; 11] = [
    "backtracker",
    "hunt-and-kill",
    "growing-tree",
    "kruskal",
    "prim",
    "wilson",
    "aldous-broder",
    "eller",
    "sidewinder",
    "binary-tree",
    "division",
];

pub fn get_repository_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn read_fixture(name: &str) -> Vec<u8> {
    std::fs::read(get_repository_root().join("tests/output/fixtures").join(name)).unwrap()
}

/// Seeded, so that a failure happens every time.
pub fn property_config(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2027);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 40,
        ..Default::default()
    }
}

pub struct TestDirectory(tempfile::TempDir);

impl TestDirectory {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> =
            self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A program, with its arguments split as a shell would.
    pub fn program(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path()).env("LC_ALL", "C");
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        self.program(env!("CARGO_BIN_EXE_mazeprint"), arguments)
    }

    pub fn try_run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// Returns what was said on standard error.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        let output = self.try_run(arguments);
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{arguments}: {stderr}");
        stderr
    }

    /// Expects a failure that leaves the directory as it was, and returns its message.
    #[track_caller]
    pub fn expect_failure(&self, arguments: &str, status: i32) -> String {
        let (before, output) = (self.names(), self.try_run(arguments));
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}: {stderr}");
        assert_eq!(self.names(), before, "{arguments}");
        stderr
    }

    #[track_caller]
    pub fn generate(&self, arguments: &str) -> Run {
        self.run(&format!("{arguments} --json mazes.json"));
        serde_json::from_slice(&self.bytes("mazes.json")).unwrap()
    }

    /// A PNG, a GIF's last frame or an SVG, on white.
    pub fn read_image(&self, name: &str) -> RgbImage {
        use image::AnimationDecoder;
        let bytes = self.bytes(name);
        on_white(&match name.rsplit('.').next() {
            Some("gif") => image::codecs::gif::GifDecoder::new(std::io::Cursor::new(bytes))
                .unwrap()
                .into_frames()
                .last()
                .unwrap()
                .unwrap()
                .into_buffer(),
            Some("svg") => {
                let tree = resvg::usvg::Tree::from_data(&bytes, &Default::default(), &Default::default()).unwrap();
                let mut pixmap =
                    tiny_skia::Pixmap::new(tree.size().width().round() as u32, tree.size().height().round() as u32)
                        .unwrap();
                resvg::render(&tree, Default::default(), &mut pixmap.as_mut());
                image::RgbaImage::from_raw(pixmap.width(), pixmap.height(), pixmap.take_demultiplied()).unwrap()
            }
            _ => image::load_from_memory(&bytes).unwrap().into_rgba8(),
        })
    }

    /// Each frame of a GIF as it is shown, with its delay in milliseconds.
    pub fn read_frames(&self, name: &str) -> Vec<(RgbImage, u32)> {
        let decoder = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(self.bytes(name))).unwrap();
        let frames = image::AnimationDecoder::into_frames(decoder).map(Result::unwrap);
        frames
            .map(|frame| (frame.delay().numer_denom_ms().0, frame.into_buffer()))
            .map(|(delay, image)| (image::DynamicImage::from(image).into_rgb8(), delay))
            .collect()
    }

    pub fn pdf(&self, name: &str) -> hayro::hayro_syntax::Pdf {
        hayro::hayro_syntax::Pdf::new(self.bytes(name)).unwrap()
    }

    /// Pages count from 1.
    pub fn page(&self, name: &str, page: usize, dpi: f32) -> RgbImage {
        let pixmap = hayro::render_pdf(
            &self.pdf(name),
            dpi / 72.0,
            Default::default(),
            &Default::default(),
            Some(page - 1..=page - 1),
        )
        .unwrap()
        .remove(0);
        let (width, height) = (pixmap.width().into(), pixmap.height().into());
        let premultiplied = pixmap
            .data()
            .iter()
            .flat_map(|pixel| [pixel.r, pixel.g, pixel.b].map(|amount| amount.saturating_add(255 - pixel.a)));
        RgbImage::from_raw(width, height, premultiplied.collect()).unwrap()
    }

    /// The lines of text in an SVG, as an XML parser gives them.
    pub fn read_svg_text(&self, name: &str) -> Vec<String> {
        let text = self.text(name);
        let document = roxmltree::Document::parse(&text).unwrap();
        document
            .descendants()
            .filter(|node| node.has_tag_name("title"))
            .skip(1)
            .map(|node| node.text().unwrap_or_default().into())
            .collect()
    }
}

fn on_white(image: &image::RgbaImage) -> RgbImage {
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image.get_pixel(x, y).0.map(u32::from);
        image::Rgb([red, green, blue].map(|amount| (255 - (255 - amount) * alpha / 255) as u8))
    })
}
