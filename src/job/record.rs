//! A chosen maze, as a saved job records it.

use crate::generate::algorithm::Algorithm;
use crate::generate::doors::Exit;
use crate::grid::kind::{GridKind, Size};
use crate::maze::difficulty::Level;

/// One maze of a saved job, with everything that selection decided for it.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct RecipeRecord {
    /// The maze's position, from 1.
    pub(crate) number: usize,
    /// A hash of the options that it was chosen with. If they change, it is chosen again.
    pub(crate) options: Hexadecimal,
    /// Which of several grids or shapes it takes, from 1, if not its number.
    pub(crate) turn: Option<usize>,
    /// The bundled drawing that the series gave it.
    pub(crate) drawing: Option<String>,
    pub(crate) grid: GridKind,
    pub(crate) size: Size,
    pub(crate) algorithm: Algorithm,
    pub(crate) exit: Exit,
    pub(crate) route_share: Option<f64>,
    pub(crate) bends_runs: Option<bool>,
    pub(crate) level: Option<Level>,
    pub(crate) seed: Hexadecimal,
    /// A hash of its cells and passages, which shows if an input file has changed.
    pub(crate) checksum: Hexadecimal,
}

/// A 64-bit number that is stored as text, because TOML's integers are signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hexadecimal(pub u64);

impl Hexadecimal {
    /// FNV-1a, which unlike the standard hasher is the same in every release.
    pub fn hash_bytes(bytes: &[u8]) -> Self {
        Self(
            bytes
                .iter()
                .fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)),
        )
    }
}

impl From<Hexadecimal> for String {
    fn from(number: Hexadecimal) -> Self {
        format!("{:016x}", number.0)
    }
}

impl TryFrom<String> for Hexadecimal {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> std::result::Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self)
    }
}
