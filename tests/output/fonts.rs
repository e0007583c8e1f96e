//! Users' fonts. The fixtures have one letter, I, whose stem is 20 units wide at weight 100 and 420 at 900.

use crate::support::{TestDirectory, ink, read_fixture};

#[test]
fn a_variable_font_gives_weights_400_and_700() {
    let directory = TestDirectory::new();
    for name in ["variable.ttf", "variable-cff2.otf"] {
        directory.write(name, read_fixture(name));
        directory.run(&format!("--layout page --size 3 --font {name} --title I --caption I --pdf p.pdf --png p.png"));
        for image in [directory.page("p.pdf", 1, 300.0), directory.read_image("p.png")] {
            let mut stems = ink::pieces(&image, true, ink::is_wall);
            stems.sort_by_key(|piece| piece.extent[1]);
            let get_width = |index: usize| {
                f64::from(stems[index].extent[2] - stems[index].extent[0] + 1) / f64::from(stems[index].span() + 1)
                    * 700.0
            };
            assert!(
                (get_width(0) - 320.0).abs() < 25.0 && (get_width(1) - 170.0).abs() < 25.0,
                "{name}: {} {}",
                get_width(0),
                get_width(1)
            );
        }
    }
}

#[test]
fn a_font_that_forbids_embedding_is_not_embedded() {
    let (directory, mut font) = (TestDirectory::new(), read_fixture("variable.ttf"));
    let record = font.windows(4).position(|tag| tag == b"OS/2").unwrap();
    let offset = u32::from_be_bytes(font[record + 8..record + 12].try_into().unwrap()) as usize;
    font[offset + 9] = 2;
    directory.write("restricted.ttf", font);
    assert!(
        directory
            .expect_failure("--layout page --font restricted.ttf --title I --pdf p.pdf", 1)
            .contains("--outline-text")
    );
    directory.run("--layout page --font restricted.ttf --title I --pdf p.pdf --outline-text");
}

#[test]
fn a_fallback_face_sets_the_whole_word() {
    let directory = TestDirectory::new();
    directory.write("variable.ttf", read_fixture("variable.ttf"));
    directory.run("--layout page --font variable.ttf --title Iris --pdf p.pdf");
    assert!(!String::from_utf8_lossy(&directory.bytes("p.pdf")).contains("+Stem"));
}
