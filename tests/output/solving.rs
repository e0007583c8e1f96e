//! `mazeprint solve`.

use image::{Rgb, RgbImage};

use crate::support::{GRIDS, STYLES, TestDirectory, ink};

#[test]
fn adjacent_hex_doors_are_told_apart() {
    let directory = TestDirectory::new();
    for (doors, seed) in
        ["--start 1,1 --finish 2,1", "--start 4,1 --finish 5,1", "--start 1,3 --finish 1,4"].into_iter().zip(1..)
    {
        directory.run(&format!("--grid hex --size 12 {doors} --seed {seed} --solution separate --png m.png"));
        ink::assert_perfect(&directory.read_image("m.png"), doors);
        assert_follows_the_solution(&directory, "m.png", doors);
    }
}

/// Solves `m.png`, and checks the route against the true one in `m-solution.png`.
#[track_caller]
fn assert_follows_the_solution(directory: &TestDirectory, input: &str, what: &str) {
    directory.run(&format!("solve {input} --png found.png --solution-color lime"));
    let (found, puzzle) = (directory.read_image("found.png"), directory.read_image("m.png"));
    let is_route = |pixel: &Rgb<u8>| pixel[1] > 220 && pixel[0] < 60;
    assert!(
        found.pixels().zip(puzzle.pixels()).all(|(found, puzzle)| !is_route(found) || !ink::is_wall(puzzle)),
        "{what} crosses a wall"
    );
    let route = ink::pieces(&found, true, is_route).remove(0).pixels;
    let truth = ink::pieces(&directory.read_image("m-solution.png"), true, ink::is_coloured).remove(0).pixels;
    // Every part of each line lies close to the other.
    let near = (puzzle.width().max(puzzle.height()) / 22).max(2);
    for (line, other) in [(&route, &truth), (&truth, &route)] {
        assert!(
            line.iter().step_by(97).all(|a| other.iter().any(|b| a.0.abs_diff(b.0) < near && a.1.abs_diff(b.1) < near)),
            "{what}"
        );
    }
}

#[test]
fn every_grid_and_style_is_solved() {
    let directory = TestDirectory::new();
    let plain =
        GRIDS.into_iter().flat_map(|grid| STYLES.map(|style| format!("--grid {grid} --style {style} --size 12")));
    let odd = [
        "--size 30 --cell 2px --wall 1px --margin 0 --markers none",
        "--size 14 --style blocks --markers squares --exit farthest",
        "--size 9 --grid circle --exit center",
        "--size 24 --mask star",
        "--size 14 --algorithm binary-tree",
    ];
    for (options, seed) in plain.chain(odd.map(String::from)).zip(0..) {
        directory.run(&format!("{options} --seed {seed} --solution separate --png m.png"));
        assert_follows_the_solution(&directory, "m.png", &options);
    }
}

#[test]
fn doors_that_stand_side_by_side_are_not_joined_round_the_outside() {
    let directory = TestDirectory::new();
    for (grid, seed) in ["hex", "triangle"].into_iter().flat_map(|grid| (0..3).map(move |seed| (grid, seed))) {
        directory.run(&format!(
            "--grid {grid} --style rounded --size 15 --exit longest --seed {seed} --solution separate --png m.png"
        ));
        assert_follows_the_solution(&directory, "m.png", grid);
    }
}

#[test]
fn a_poor_scan_and_a_negative_are_solved() {
    let directory = TestDirectory::new();
    directory.run("--size 14 --margin 40px --markers none --seed 2 --solution separate --png m.png");
    for name in ["m.png", "m-solution.png"] {
        let upright = directory.read_image(name);
        let tilted = RgbImage::from_fn(upright.width(), upright.height(), |x, y| {
            let (across, down) = (x as f32 - 350.0, y as f32 - 350.0);
            image::imageops::interpolate_bilinear(&upright, x as f32 + down * 0.04, y as f32 - across * 0.04)
                .unwrap_or(Rgb([255; 3]))
        });
        tilted.save(directory.path(name)).unwrap();
    }
    let mut scan = directory.read_image("m.png");
    scan.iter_mut().zip(0u32..).for_each(|(amount, index)| {
        *amount = 40
            + (u32::from(*amount) * [185, 180, 160][index as usize % 3] / 255
                + (index.wrapping_mul(2_654_435_761) >> 28)) as u8
    });
    scan.save(directory.path("scan.jpg")).unwrap();
    assert_follows_the_solution(&directory, "scan.jpg", "a scan");
    image::imageops::invert(&mut scan);
    scan.save(directory.path("negative.png")).unwrap();
    assert_follows_the_solution(&directory, "negative.png", "a negative");
}

#[test]
fn a_maze_is_found_among_the_dates_and_captions_of_a_page() {
    let directory = TestDirectory::new();
    for theme in ["studio", "planner", "mono"] {
        let options = format!("--layout calendar --months 1 --theme {theme} --dpi 100 --seed 1 --size 16x12");
        directory.run(&format!("{options} --png puzzle.png"));
        directory.run(&format!("{options} --png solved.png --solution overlay --solution-color red"));
        directory.write("m.png", directory.bytes("puzzle-02.png"));
        directory.write("m-solution.png", directory.bytes("solved-02.png"));
        assert_follows_the_solution(&directory, "m.png", theme);
    }
}

#[test]
fn doubt_and_dead_ends_are_reported_and_named_ends_are_used() {
    let directory = TestDirectory::new();
    directory
        .run("--size 10 --cell 20px --wall 2px --margin 10px --markers none --start 3,3 --finish 8,8 --png shut.png");
    assert!(directory.expect_failure("solve shut.png --png found.png", 1).contains("in doubt"));
    assert!(directory.run("solve shut.png --from 21,21 --to 201,201 --gif found.gif").contains("from 2"));
    assert!(
        ink::assert_route_is_clear(&directory.read_image("shut.png"), &directory.read_image("found.gif"), "named ends")
            .span()
            > 170
    );

    directory.run("--size 10 --cell 20px --wall 2px --margin 10px --markers none --png cut.png");
    let mut cut = directory.read_image("cut.png");
    (10..212).for_each(|x| (110..112).for_each(|y| cut.put_pixel(x, y, Rgb([0; 3]))));
    cut.save(directory.path("cut.png")).unwrap();
    assert!(
        directory.expect_failure("solve cut.png --from 21,21 --to 201,201 --png found.png", 1).contains("no route")
    );
    RgbImage::new(50, 50).save(directory.path("blank.png")).unwrap();
    assert!(directory.expect_failure("solve blank.png --png found.png", 1).contains("no maze"));
}

fn edit_puzzle(directory: &TestDirectory, name: &str, edit: impl Fn(u32, u32, Rgb<u8>) -> Rgb<u8>) {
    let puzzle = directory.read_image("m.png");
    RgbImage::from_fn(puzzle.width(), puzzle.height(), |x, y| edit(x, y, *puzzle.get_pixel(x, y)))
        .save(directory.path(name))
        .unwrap();
}

const SMALL_MAZE: &str = "--size 14 --cell 20px --wall 2px --margin 39px --markers none --seed 5 --png m.png";

#[test]
fn a_shaded_photograph_and_a_bmp_are_solved_and_broken_walls_are_refused() {
    let directory = TestDirectory::new();
    directory.run(&format!("{SMALL_MAZE} --solution separate"));
    edit_puzzle(&directory, "shaded.jpg", |x, y, pixel| {
        Rgb(pixel.0.map(|amount| (15 + u32::from(amount) * (720 - x - y / 3) / 800) as u8))
    });
    edit_puzzle(&directory, "plain.bmp", |_, _, pixel| pixel);
    ["shaded.jpg", "plain.bmp"].into_iter().for_each(|name| assert_follows_the_solution(&directory, name, name));
    edit_puzzle(&directory, "broken.png", |x, y, pixel| {
        if (x / 4 * 7919 + y / 4 * 104_729).wrapping_mul(2_654_435_761) >> 29 == 0 { Rgb([255; 3]) } else { pixel }
    });
    directory.expect_failure("solve broken.png --png found.png", 1);
    directory.expect_failure("solve broken.png --from 49,49 --to 309,309 --png found.png", 1);
}

#[test]
fn marks_and_named_ends_take_precedence_over_gaps_and_a_frame_can_be_the_outer_wall() {
    let directory = TestDirectory::new();
    directory.run(SMALL_MAZE);
    let is_mark =
        |x: u32, y: u32| [(269, 89), (109, 249)].iter().any(|mark| x.abs_diff(mark.0) < 5 && y.abs_diff(mark.1) < 5);
    edit_puzzle(&directory, "marked.png", |x, y, pixel| if is_mark(x, y) { Rgb([220, 0, 0]) } else { pixel });
    // The outer wall is erased, and a frame stands a cell further out.
    edit_puzzle(&directory, "framed.png", |x, y, pixel| match x.min(y).min(359 - x.max(y).min(359)) {
        _ if is_mark(x, y) => Rgb([220, 0, 0]),
        19..=20 => Rgb([0; 3]),
        ..=40 => Rgb([255; 3]),
        _ => pixel,
    });
    for name in ["marked.png", "framed.png"] {
        let stderr = directory.run(&format!("solve {name}"));
        let ends: Vec<u32> = stderr.split([' ', ',', ';']).filter_map(|word| word.parse().ok()).collect();
        assert!(
            ends.len() == 4 && ends.iter().zip([269, 89, 109, 249]).all(|(end, mark)| end.abs_diff(mark) <= 1),
            "{stderr}"
        );
        assert!(directory.run(&format!("solve {name} --from 305,52 --to 54,306")).contains("from 305,52 to 54,306"));
    }
}
