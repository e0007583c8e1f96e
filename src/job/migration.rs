//! Job format 1. Its defaults are written out, so that the job means the same under format 2.

use crate::calendar::locale::Locale;
use crate::generate::algorithm::Algorithm;
use crate::generate::doors::Exit;
use crate::job::schema::{Job, JobFormat};
use crate::job::values::{MaskOutline, Series};

/// Every key of format 1, the month tables' included.
const FORMAT_1_KEYS: &str = "pdf png svg gif html text json parts layout solution size seed count grid algorithm \
    straightness braid weave difficulty reroll exit start finish mask mask-text invert-mask picture picture-text theme \
    style markers cell wall margin dpi wall-color background accent solution-color font title caption logo year \
    first-month months locale week-start week-numbers events per-page solutions-per-page blank-backs paper landscape \
    printer bleed crop-marks color-mode icc pdf-date outline-text animate duration fps hold plays trail poster \
    max-bytes quiet words month";

pub fn is_format1_key(key: &str) -> bool {
    FORMAT_1_KEYS.split(' ').any(|known| known == key)
}

impl Job {
    pub(crate) fn is_format1(&self) -> bool {
        self.format != JobFormat::Format2
    }

    pub(crate) fn apply_format1_defaults(&mut self) {
        self.algorithm.get_or_insert(Algorithm::Backtracker);
        self.exit.get_or_insert(Exit::Corner);
        self.per_page = self.per_page.filter(|_| self.get_layout().traits().is_bound);
        if self.get_layout().traits().has_seasons {
            self.series.get_or_insert(Series::Plain);
        }
        if self.has_shape() || self.month.values().any(Self::has_shape) {
            self.literal_shapes.get_or_insert(true);
            self.outline.get_or_insert(MaskOutline::Stepped);
        }
        // The first weekday moves the rooms, and format 1 took it from other data.
        if self.get_layout().traits().has_rooms {
            self.week_start = self.week_start.or(self.locale.as_ref().map(Locale::get_glibc_week_start));
        }
    }
}
