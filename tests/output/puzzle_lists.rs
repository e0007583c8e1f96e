//! `--list`: a row for each puzzle.

use crate::support::TestDirectory;

const LIST: &str = "Title,Caption,ART,Mask,Grid,Difficulty,Start picture,finish-picture\nEasy one,,,,hex,easy,,\n\"Fox, at home\",Run!,fox,,,kids,cat,rocket\n,,,shape.txt,,,,\n";

#[test]
fn rows_keep_their_order_and_empty_cells_take_the_jobs_values() {
    let directory = TestDirectory::new();
    directory.write("in/shape.txt", "..........\n".repeat(4) + "xxxxxxx...\n");
    let with_title =
        format!("\u{feff}Spring book\r\n\r\n{}", LIST.replace(',', ";").replace("Fox;", "Fox,").replace('\n', "\r\n"));
    let fenced = format!("```csv\n{LIST}```\n");
    for text in [LIST.to_owned(), with_title, fenced, LIST.replace(',', "\t").replace("Fox\t", "Fox,")] {
        directory.write("in/list.csv", text);
        let mazes = directory.generate("--layout book --list in/list.csv --difficulty hard --svg b.svg --seed 1").mazes;
        let summary: Vec<_> =
            mazes.iter().map(|maze| (maze.grid.as_str(), maze.stats.level.as_str(), maze.page)).collect();
        assert_eq!(summary, [("hex", "easy", 3), ("contour", "kids", 4), ("square", "hard", 5)]);
        assert!(
            ["Fox, at home", "Run!"].iter().all(|&text| directory.read_svg_text("b-04.svg").contains(&text.into()))
        );
    }
}

#[test]
fn editing_a_row_changes_no_other_puzzle() {
    let directory = TestDirectory::new();
    let runs = ["star", "heart"].map(|mask| {
        directory.write("list.csv", format!("title,mask\nA,\nB,{mask}\nC,\n"));
        directory.generate("--layout page --list list.csv --seed 1").mazes
    });
    assert_eq!(crate::stability::list_changes(&runs[0], &runs[1]), [2]);
}

#[test]
fn an_error_names_the_row_and_the_column() {
    let directory = TestDirectory::new();
    let cases = [
        ("Title,Grid\nA,hex\nB,hexx", 2, "row 3, column `Grid`"),
        ("Title,Start picture\nA,missing.svg", 1, "row 2, column `Start picture`"),
        ("Title,Dificulty\nA,easy", 2, "`difficulty`"),
        ("Title,Grid\nA,hex,extra", 2, "row 2, column 3"),
        ("Title,title\nA,B", 2, "two columns"),
        ("A,B\n1,2", 2, "no header"),
        ("Title\n", 2, "rows under its header"),
    ];
    for (text, status, expected) in cases {
        directory.write("list.csv", text);
        assert!(directory.expect_failure("--list list.csv --pdf b.pdf", status).contains(expected), "{text}");
    }
    directory.write("list.csv", "Title,Notes\nA,private");
    assert!(directory.run("--list list.csv --pdf b.pdf").contains("left out the column \"Notes\""));
}
