//! A file that is rendered when it is written.

use std::io::Write;

use crate::error::{Error, Result};

type Writer<'a> = Box<dyn Fn(&mut dyn Write) -> Result<()> + Send + Sync + 'a>;

/// One file, which is rendered when it is written.
pub struct File<'a> {
    name: String,
    writer: Writer<'a>,
    pub(crate) is_large: bool,
}

impl<'a> File<'a> {
    pub(crate) fn new(name: String, writer: impl Fn(&mut dyn Write) -> Result<()> + Send + Sync + 'a) -> Self {
        Self { name, writer: Box::new(writer), is_large: false }
    }

    /// True if rendering it takes so much memory that no other file should be rendered at the same time.
    pub fn is_large(&self) -> bool {
        self.is_large
    }

    /// From [`crate::Edition::files`], what goes before the extension: nothing, `-03`, `-solution`
    /// or `-03-solution`. From [`crate::Edition::parts`], the whole file name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// As [`Self::write_to`], with the values behind an error.
    pub fn render(&self, out: &mut dyn Write) -> Result<()> {
        (self.writer)(out)
    }

    /// Renders the file into `out`.
    pub fn write_to(&self, mut out: impl Write) -> Result<(), Error> {
        self.render(&mut out)?;
        Ok(out.flush()?)
    }
}

/// `-03`, as wide as the largest number needs.
pub fn format_file_number(index: usize, count: usize) -> String {
    format!("-{:01$}", index + 1, count.to_string().len().max(2))
}
