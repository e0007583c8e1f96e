//! The large bundled files that most jobs never use. A web page can fetch them when they are needed.

#[derive(Clone, Copy)]
pub enum BundledFile {
    SerifFont,
    EmojiFont,
    Holidays,
}

/// Gives the content of a bundled file by its name.
#[cfg(all(target_family = "wasm", feature = "deferred-data"))]
pub static DATA_LOADER: std::sync::OnceLock<fn(&str) -> Vec<u8>> = std::sync::OnceLock::new();

impl BundledFile {
    #[cfg(not(all(target_family = "wasm", feature = "deferred-data")))]
    pub fn get_bytes(self) -> &'static [u8] {
        match self {
            Self::SerifFont => include_bytes!("../fonts/Vollkorn-Medium.ttf"),
            Self::EmojiFont => include_bytes!("../fonts/NotoEmoji-Regular.ttf"),
            Self::Holidays => include_bytes!("calendar/holidays.txt.gz"),
        }
    }

    #[cfg(all(target_family = "wasm", feature = "deferred-data"))]
    pub fn get_bytes(self) -> &'static [u8] {
        static CONTENTS: [std::sync::OnceLock<Vec<u8>>; 3] = [const { std::sync::OnceLock::new() }; 3];
        let name = ["Vollkorn-Medium.ttf", "NotoEmoji-Regular.ttf", "holidays.bin"][self as usize];
        CONTENTS[self as usize]
            .get_or_init(|| DATA_LOADER.get().expect("the deferred-data feature needs DATA_LOADER")(name))
    }
}
