//! The names of the generation algorithms.

/// How the passages are chosen, which gives a maze its texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Algorithm {
    /// Long winding corridors and few dead ends
    #[default]
    Backtracker,
    /// Like the backtracker, with a shorter route
    HuntAndKill,
    /// Winding, with more forks
    GrowingTree,
    /// Many short dead ends
    Kruskal,
    /// Radiates from one cell
    Prim,
    /// Every possible maze is equally likely
    Wilson,
    /// The same mazes as Wilson's, more slowly
    AldousBroder,
    /// Built a row at a time
    Eller,
    /// One open corridor along the top
    Sidewinder,
    /// A strong diagonal grain
    BinaryTree,
    /// Long walls and nested rooms
    Division,
    /// The route first, then long false branches
    Decoy,
}

impl Algorithm {
    pub(crate) fn takes_straightness(self) -> bool {
        matches!(self, Self::Backtracker | Self::HuntAndKill | Self::GrowingTree | Self::Decoy)
    }

    /// True if it works along rows or cuts along axes, which a mesh does not have.
    pub(crate) fn needs_rows(self) -> bool {
        matches!(self, Self::Eller | Self::Sidewinder | Self::BinaryTree | Self::Division)
    }

    pub(crate) fn is_random_walk(self) -> bool {
        matches!(self, Self::Wilson | Self::AldousBroder)
    }
}
