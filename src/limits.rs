//! The largest input that is accepted. `docs/formats.md` lists these for users.

/// A browser's tab has less memory, and one thread.
const fn choose_limit(native: u64, browser: u64) -> u64 {
    if cfg!(target_family = "wasm") { browser } else { native }
}

/// Columns or rows of one maze.
pub const SIDE: u32 = 100_000;
/// Cells of a plain square backtracker maze, which costs about a byte each.
pub const LEAN_CELLS: u64 = choose_limit(150_000_000, 10_000_000);
/// Cells of any other maze, and of all the mazes of a run together.
pub const CELLS: u64 = choose_limit(20_000_000, 4_000_000);
/// Cells for the random walks, whose time grows faster than the maze.
pub const WALK_CELLS: u64 = 2_000_000;
/// Cells for a random walk on a grid longer than [`WALK_STRIP_SIDE`], where it takes the square of the length.
pub const WALK_STRIP_CELLS: u64 = 250_000;
pub const WALK_STRIP_SIDE: u32 = 5_000;
/// Cells of a maze that hides a picture or a month.
pub const ROUTED_CELLS: u64 = 250_000;
/// Cells of a maze that is scored, circular, or written as JSON, HTML, GIF or parts: all of
/// those hold much more for each cell.
pub const LISTED_CELLS: u64 = choose_limit(5_000_000, 1_000_000);
/// Mazes in a run.
pub const MAZES: u32 = 5_000;
/// Months in a calendar.
pub const MONTHS: u32 = 36;
/// Pages in a document.
pub const PAGES: usize = 12_000;
/// Re-rolls in a job.
pub const REROLLS: usize = 500;
/// Pixels in the PNG of a bare maze.
pub const MAZE_PIXELS: u64 = choose_limit(12_000_000_000, 400_000_000);
/// Pixels in the PNG of a page.
pub const PAGE_PIXELS: u64 = choose_limit(600_000_000, 150_000_000);
/// Pixels along one side of a PNG.
pub const PNG_SIDE: u64 = 1_000_000;
/// Pixels in a GIF.
pub const GIF_PIXELS: u64 = choose_limit(40_000_000, 10_000_000);
/// A GIF's duration or hold. At 50 a second that is 15,000 frames; and a delay, which may
/// be the whole duration, must fit 16 bits.
pub const SECONDS: f64 = 300.0;
/// Pixels in an image that is read.
pub const IMAGE_PIXELS: u64 = 50_000_000;
/// Changes between ink and paper along the rows of a picture that is solved.
pub const SCAN_EDGES: usize = 12_000_000;
/// Days with an event, over all the event files.
pub const EVENTS: usize = 100_000;
/// Characters in the titles of all those days.
pub const EVENT_CHARS: usize = 2_000_000;
/// Bytes in a file that is read.
pub const FILE_BYTES: u64 = 64_000_000;
/// Characters in a title, caption, word or event.
pub const TEXT_CHARS: usize = 1_000;

/// Bytes that a workbook, an archive or a compressed SVG unpacks to.
pub const UNPACKED_BYTES: u64 = 128_000_000;

/// Points in one path of an SVG or a PDF, which is what Illustrator is reported to open.
pub const PATH_POINTS: usize = 32_000;

/// Columns times rows of a mesh.
pub const MESH_CELLS: u64 = 62_500;
/// Meshes in a run, and the cells that they cover together. A cell takes about 500 bytes by the time it is on a page.
pub const MESHES: usize = 1_500;
pub const RUN_MESH_CELLS: u64 = 1_500_000;
/// Path segments, and regions of different colours, in a drawing.
pub const ART_SEGMENTS: usize = 200_000;
pub const ART_REGIONS: usize = 200;

/// Pixels along a side of `--canvas`.
pub const CANVAS_SIDES: std::ops::RangeInclusive<u32> = 64..=6_000;
