//! The layouts, and what the pipeline needs to know of each.

use crate::draw::style::Solution;

/// What is made of the mazes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// The bare maze
    Maze,
    /// A cover, a page a month, and solutions
    Calendar,
    /// One titled puzzle a sheet
    Page,
    /// A title page, numbered puzzles, and solutions
    Book,
    /// A calendar in which the month is the maze
    Days,
    /// A wall calendar that opens to art above and dates below
    Spread,
    /// The year on one sheet, as one maze
    Poster,
}

#[derive(Clone, Copy)]
pub struct LayoutTraits {
    /// The mazes are on sheets of paper.
    pub is_paged: bool,
    pub has_months: bool,
    /// Each month's maze has a room for each day.
    pub has_rooms: bool,
    /// Its months take the illustrated series, unless the job says otherwise.
    pub has_seasons: bool,
    /// One maze has a room for each month.
    pub is_one_maze: bool,
    /// The pages face each other, with a gutter and a running foot.
    pub is_bound: bool,
    /// How many mazes there are unless the job says.
    pub default_count: u32,
    pub default_solution: Solution,
}

impl Layout {
    pub(crate) fn traits(self) -> LayoutTraits {
        const SHEET: LayoutTraits = LayoutTraits {
            is_paged: true,
            has_months: false,
            has_rooms: false,
            has_seasons: false,
            is_one_maze: false,
            is_bound: false,
            default_count: 1,
            default_solution: Solution::None,
        };
        const CALENDAR: LayoutTraits =
            LayoutTraits { has_months: true, default_count: 12, default_solution: Solution::Separate, ..SHEET };
        match self {
            Self::Maze => LayoutTraits { is_paged: false, ..SHEET },
            Self::Page => SHEET,
            Self::Book => {
                LayoutTraits { is_bound: true, default_count: 24, default_solution: Solution::Separate, ..SHEET }
            }
            Self::Calendar | Self::Spread => LayoutTraits { has_seasons: true, ..CALENDAR },
            Self::Poster => LayoutTraits {
                has_rooms: true,
                has_seasons: true,
                is_one_maze: true,
                default_solution: Solution::None,
                ..CALENDAR
            },
            Self::Days => LayoutTraits { has_rooms: true, ..CALENDAR },
        }
    }

    pub(crate) fn has_months(self) -> bool {
        self.traits().has_months
    }

    pub(crate) fn has_cover(self) -> bool {
        self.traits().is_bound || self.has_months() && !self.traits().is_one_maze
    }

    pub(crate) fn is_paged(self) -> bool {
        self.traits().is_paged
    }
}
