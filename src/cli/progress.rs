//! A sign of life during long work, on a terminal only.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

/// Work that ends sooner than this shows nothing.
const PROGRESS_DELAY: Duration = Duration::from_millis(400);

pub struct Progress(Option<ProgressBar>);

impl Progress {
    pub fn start(quiet: bool) -> Self {
        Self((!quiet && std::io::stderr().is_terminal()).then(|| {
            let status = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                let seconds = state.elapsed().as_secs();
                _ = match state.len() {
                    _ if state.elapsed() < PROGRESS_DELAY => Ok(()),
                    None => write!(out, "carving ({seconds} s)"),
                    Some(files) => write!(out, "writing file {} of {files} ({seconds} s)", files.min(state.pos() + 1)),
                };
            };
            let style = ProgressStyle::with_template("{status}")
                .unwrap_or_else(|_| ProgressStyle::default_spinner())
                .with_key("status", status);
            let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr()).with_style(style);
            bar.enable_steady_tick(PROGRESS_DELAY / 2);
            bar
        }))
    }

    pub fn expect_files(&self, count: usize) {
        self.0.iter().for_each(|bar| bar.set_length(count as u64));
    }

    pub fn file_done(&self) {
        self.0.iter().for_each(|bar| bar.inc(1));
    }

    /// Clears the line for good, before output that may go to the same terminal.
    pub fn hide(&self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.hide();
    }
}
