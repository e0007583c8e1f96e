//! GIFs.

use image::RgbImage;

use crate::support::{ALGORITHMS, GRIDS, STYLES, TestDirectory, ink};

fn count(image: &RgbImage, test: fn(&image::Rgb<u8>) -> bool) -> usize {
    image.pixels().filter(|pixel| test(pixel)).count()
}

#[test]
fn every_algorithm_works_its_way_to_the_png_on_every_grid_and_style() {
    let directory = TestDirectory::new();
    for (turn, (algorithm, grid)) in
        ALGORITHMS.into_iter().flat_map(|algorithm| GRIDS.map(|grid| (algorithm, grid))).enumerate()
    {
        let what =
            format!("--algorithm {algorithm} --grid {grid} --style {} --size 7 --cell 16px --seed 3", STYLES[turn % 3]);
        directory.run(&format!("{what} --trail off --duration 4s --fps 50 --gif m.gif --png m.png"));
        let (frames, png) = (directory.read_frames("m.gif"), directory.read_image("m.png"));
        assert!(frames.len() > 12 && frames[frames.len() - 1].0 == png, "{what}");
        let away = |frame: usize| ink::difference(&frames[frame].0, &png);
        assert!(
            away(0) > 0.03 && away(frames.len() - 2) < away(0) / 4.0,
            "{what}: {} {}",
            away(0),
            away(frames.len() - 2)
        );
    }
}

#[test]
fn the_trail_grows_and_then_shrinks_as_the_carver_backtracks() {
    let directory = TestDirectory::new();
    directory.run("--size 12 --cell 10px --markers none --seed 1 --gif m.gif");
    let frames = directory.read_frames("m.gif");
    let trail: Vec<usize> =
        frames.iter().map(|frame| count(&frame.0, |pixel| pixel[0] > pixel[1].saturating_add(40))).collect();
    assert!(
        trail.windows(2).any(|pair| pair[1] < pair[0]) && trail[trail.len() / 2] > 1000 && trail[trail.len() - 1] == 0
    );
    assert!(
        frames[1..frames.len() - 1].iter().all(|frame| count(&frame.0, ink::is_coloured) > 50),
        "the head is always seen"
    );
}

#[test]
fn the_duration_is_met_and_no_frame_is_too_short() {
    let directory = TestDirectory::new();
    for (options, milliseconds) in [
        ("--size 1 --duration 8s", 8000),
        ("--size 3 --duration 1.37s --fps 30", 1370),
        ("--size 90 --duration 990ms --fps 50 --animate both --poster", 990),
    ] {
        directory.run(&format!("{options} --hold 1.5s --cell 4px --gif m.gif"));
        let mut delays: Vec<u32> = directory.read_frames("m.gif").into_iter().map(|frame| frame.1).collect();
        assert_eq!((delays.pop(), delays.iter().sum::<u32>()), (Some(1500), milliseconds), "{options}");
        assert!(delays.iter().all(|&delay| delay >= 20));
    }
}

#[test]
fn the_default_is_small_enough_to_post() {
    let directory = TestDirectory::new();
    directory.run("--gif m.gif");
    let frames = directory.read_frames("m.gif");
    assert!((600..=800).contains(&frames[0].0.width()) && directory.bytes("m.gif").len() < 1_000_000);
    assert!(frames.iter().map(|frame| frame.1).sum::<u32>() < 15_000);
    directory.run("--size 100 --cell 8px --wall 2px --trail off --fps 50 --duration 13.4s --seed 1 --gif m.gif");
    assert!(directory.bytes("m.gif").len() < 150_000);
}

#[test]
fn plays_are_counted_as_players_count_them() {
    let directory = TestDirectory::new();
    let repeats = |options: &str| {
        directory.run(&format!("--size 2 --gif m.gif {options}"));
        directory.bytes("m.gif").windows(15).find(|bytes| bytes.starts_with(b"NETSCAPE2.0")).map(|bytes| bytes[13])
    };
    assert_eq!(["", "--plays 1", "--plays 3"].map(repeats), [Some(0), None, Some(2)]);
}

#[test]
fn solving_ends_on_the_route_and_a_poster_begins_there() {
    let directory = TestDirectory::new();
    directory.run("--size 8 --cell 20px --animate solve --poster --solution separate --gif m.gif --png m.png");
    let (frames, solved) = (directory.read_frames("m.gif"), directory.read_image("m-solution.png"));
    assert!(
        frames[0].0 == solved && frames[frames.len() - 1].0 == solved && frames[1].0 == directory.read_image("m.png")
    );
}

#[test]
fn the_farthest_square_moves_while_the_maze_is_carved() {
    let directory = TestDirectory::new();
    directory.run("--size 10 --cell 12px --style blocks --markers squares --exit farthest --seed 1 --gif m.gif");
    let squares = |frame: &(RgbImage, u32)| {
        ink::pieces(&frame.0, true, |pixel| pixel[0] > 200 && pixel[1] < 60)
            .iter()
            .map(|square| square.extent)
            .collect::<Vec<_>>()
    };
    let mut positions: Vec<_> = directory.read_frames("m.gif")[3..].iter().map(squares).collect();
    assert!(positions.iter().all(|squares| squares.len() == 2));
    positions.dedup();
    assert!(positions.len() > 20);
}

#[test]
fn a_size_limit_is_met_or_nothing_is_written() {
    let directory = TestDirectory::new();
    assert!(directory.expect_failure("--gif m.gif --max-bytes 300", 1).contains("does not fit"));
    assert!(directory.run("--gif m.gif --max-bytes 15kB").contains("chose --fps"));
    assert!(directory.bytes("m.gif").len() <= 15_000);
    ink::assert_perfect(&directory.read_image("m.gif"), "a shrunken GIF");
}
