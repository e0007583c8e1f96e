//! The kinds of output.

/// A kind of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// All the pages in one file.
    Pdf,
    /// A file for each page, or for each bare maze.
    Png,
    /// A file for each page, or for each bare maze.
    Svg,
    /// A file for each maze.
    Gif,
    /// A file for each maze.
    Html,
    /// A file for each maze, in ASCII where the grid is square.
    Text,
    /// As `Text`, with box-drawing characters.
    Terminal,
    /// All the mazes in one file.
    Json,
}
