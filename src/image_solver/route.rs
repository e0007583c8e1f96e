//! Finds a pictured maze's two ends, and the way between them down the middle of the corridors.

use crate::geometry::primitives::{Point, Rect};
use crate::grid::disjoint_sets::DisjointSets;
use crate::grid::pixel_regions::Regions;
use crate::grid::topology::Cell;
use crate::image_solver::field::{BLOCKED, Field, INSIDE, OUTSIDE, STRAIGHT};

/// A step beside a wall costs this many in the middle of a corridor.
const DEAREST: usize = 24;
/// One for each cost that can be pending, as in Dial's algorithm.
const QUEUES: usize = 32;
/// An outline with more openings than this is not a maze's.
const MOST_OPENINGS: usize = 2_000;

/// A place where the corridors meet the outside.
struct Opening {
    extent: Rect,
    /// The pixel of it that is farthest from the walls.
    middle: usize,
    region: Cell,
}

/// The openings of the largest network of corridors. Notches in the outline have none.
/// Contacts with the outside that lie within `reach` of each other are one opening.
fn openings(field: &Field, reach: f64) -> Vec<Opening> {
    let (width, corridor) = (field.width, field.corridor_pixels());
    let inside = Regions::of(&field.zones, width, false, |zone| zone == INSIDE);
    let (mut networks, mut openings) = (DisjointSets::new(inside.regions.len()), Vec::<Opening>::new());
    let deep =
        inside.runs.iter().filter(|run| inside.regions[run.region as usize].area as f64 >= 1.5 * corridor * corridor);
    for run in deep {
        let pixels = run.y as usize * width + run.left as usize..run.y as usize * width + run.right as usize;
        for pixel in pixels.filter(|&pixel| {
            [pixel - 1, pixel + 1, pixel - width, pixel + width].iter().any(|&next| field.zones[next] == OUTSIDE)
        }) {
            let mut new =
                Opening { extent: Rect::around([field.centre_of(pixel)]), middle: pixel, region: Cell(run.region) };
            let near = new.extent.grown(reach + 0.01);
            for old in openings.extract_if(.., |old| old.extent.overlaps(near)) {
                networks.join(old.region, new.region);
                new.extent = new.extent.union(old.extent);
                new.middle =
                    if field.clearance[old.middle] >= field.clearance[new.middle] { old.middle } else { new.middle };
            }
            openings.push(new);
            if openings.len() > MOST_OPENINGS {
                return openings;
            }
        }
    }
    let mut areas = vec![0; inside.regions.len()];
    inside
        .regions
        .iter()
        .zip(0..)
        .for_each(|(region, number)| areas[networks.root(Cell(number)).index()] += region.area);
    // A wall across the way leaves two networks with a door each, which is worth saying.
    let largest = areas.iter().copied().max().unwrap_or(0);
    let main_doors = openings.iter().filter(|opening| areas[networks.root(opening.region).index()] == largest).count();
    openings.retain(|opening| {
        areas[networks.root(opening.region).index()] * if main_doors == 1 { 20 } else { 1 } >= largest
    });
    openings
}

/// The corridor pixel nearest to a point of the picture, if there is one close by.
fn corridor_near(field: &Field, at: Point, reach: f64) -> Option<usize> {
    let at = field.transform.invert(at);
    let near = field.pixels_in(Rect::around([at]).grown(reach)).filter(|&pixel| field.zones[pixel] == INSIDE);
    near.min_by_key(|&pixel| ((field.centre_of(pixel) - at).length() * 100.0) as u32)
}

fn choose_ends(field: &Field, doors: &[Opening], named: [Option<Point>; 2]) -> Result<[usize; 2], String> {
    let distance = |pixel: usize, at: Point| (field.transform.apply(field.centre_of(pixel)) - at).length();
    let nearest_door = |at: Point| doors.iter().map(|door| door.middle).min_by_key(|&door| distance(door, at) as u64);
    let mut found: Vec<usize> = doors.iter().map(|door| door.middle).collect();
    // An arrow in a notch of the outline is not a mark inside the maze.
    let is_deep = |&pixel: &usize| {
        field
            .pixels_in(Rect::around([field.centre_of(pixel)]).grown(f64::from(field.clearance[pixel] / STRAIGHT)))
            .all(|near| field.zones[near] != OUTSIDE)
    };
    let marked: Vec<usize> =
        field.marks.iter().filter_map(|&mark| corridor_near(field, mark, 0.75)).filter(is_deep).collect();
    match (found.len(), marked.len()) {
        (_, 2) => found = marked,
        (2, _) => {}
        // A mark in the gap belongs to that door.
        (1, _) => found.extend(marked.into_iter().filter(|&mark| {
            (field.centre_of(mark) - field.centre_of(doors[0].middle)).length() > field.corridor_pixels()
        })),
        _ => {
            // Of many gaps, the doors are those that marks point to.
            found = field
                .marks
                .iter()
                .filter_map(|&mark| {
                    nearest_door(mark).filter(|&door| distance(door, mark) < 3.0 * field.corridor + 12.0)
                })
                .collect();
            found.sort_unstable();
            found.dedup();
        }
    }
    let snap = |at: Point| {
        let snapped = corridor_near(field, at, 0.75)
            .or(nearest_door(at).filter(|&door| distance(door, at) < 2.0 * field.corridor));
        snapped
            .or_else(|| corridor_near(field, at, field.corridor_pixels()))
            .or_else(|| nearest_door(at))
            .ok_or(format!("{:.0},{:.0} is not in or near a corridor", at.x - 0.5, at.y - 0.5))
    };
    let other = |at: Point| found.iter().copied().max_by_key(|&end| distance(end, at) as u64).unwrap_or_default();
    match (named, found.len()) {
        ([Some(from), Some(to)], _) => Ok([snap(from)?, snap(to)?]),
        ([Some(from), None], 1 | 2) => Ok([snap(from)?, other(from)]),
        ([None, Some(to)], 1 | 2) => Ok([other(to), snap(to)?]),
        ([None, None], 2) => Ok([found[0], found[1]]),
        _ => Err(format!(
            "the doors are in doubt: the outline has {} gap(s), and there are not two coloured marks; name the ends with --from X,Y and --to X,Y",
            doors.len()
        )),
    }
}

/// For a pixel at a door, a point in the gap itself, which counts as outside.
fn way_out(field: &Field, pixel: usize) -> Option<Point> {
    let (here, reach) = (field.centre_of(pixel), f64::from(field.clearance[pixel] / STRAIGHT));
    let outside =
        |reach| field.pixels_in(Rect::around([here]).grown(reach)).filter(|&near| field.zones[near] == OUTSIDE);
    outside(1.0).next()?;
    let heading = outside(reach).fold(Point::default(), |sum, near| sum + (field.centre_of(near) - here));
    // The gap ends where the walls on either side fall away.
    let in_gap = |at: &Point| {
        let near = field.pixels_in(Rect::around([*at]).grown(0.01)).next();
        near.is_some_and(|near| field.zones[near] != BLOCKED && field.clearance[near] <= field.clearance[pixel])
    };
    (1..=field.corridor_pixels() as u32 / 5 + 2)
        .map(|step| here + heading.unit() * f64::from(step))
        .take_while(in_gap)
        .last()
}

/// The cheapest pixels from the finish back to the start, among those at least `least` from a wall.
/// It may step outside at `doors`.
fn search(field: &Field, doors: &[Opening], [start, finish]: [usize; 2], least: f64) -> Option<Vec<usize>> {
    // A pixel holds its cost, until it is reached and holds the way back instead.
    const REACHED: u8 = 128;
    let middle = field.corridor_pixels() / 2.0 * f64::from(STRAIGHT) * 1.2;
    let cost = |clearance: f64| {
        if clearance < least {
            REACHED
        } else {
            1 + ((DEAREST - 1) as f64 * (1.0 - clearance / middle).max(0.0).powi(2)) as u8
        }
    };
    let costs: [u8; 256] = std::array::from_fn(|clearance| cost(clearance as f64));
    let mut ground: Vec<u8> = field
        .zones
        .iter()
        .zip(&field.clearance)
        .map(|(&zone, &clearance)| costs[usize::from(clearance)] | if zone == INSIDE { 0 } else { REACHED })
        .collect();
    // The outside may reach into a door's own cell, and so lie between its branches.
    for pixel in doors
        .iter()
        .flat_map(|door| field.pixels_in(door.extent.grown(0.5)))
        .filter(|&pixel| field.zones[pixel] != BLOCKED)
    {
        ground[pixel] = costs[usize::from(field.clearance[pixel])];
    }
    let steps = [1, -1, field.width as isize, -(field.width as isize)];
    let mut queues: [Vec<u32>; QUEUES] = Default::default();
    let (mut spent, mut idle) = (0, 0);
    queues[0].push(start as u32);
    (ground[finish], ground[start]) = (1, REACHED);
    while ground[finish] < REACHED {
        let mut due = std::mem::take(&mut queues[spent % QUEUES]);
        idle = if due.is_empty() { idle + 1 } else { 0 };
        if idle > QUEUES {
            return None;
        }
        for pixel in due.drain(..) {
            for (step, way) in steps.into_iter().zip(0..) {
                let next = (pixel as usize).wrapping_add_signed(step);
                if ground[next] < REACHED {
                    queues[(spent + usize::from(ground[next])) % QUEUES].push(next as u32);
                    ground[next] = REACHED + way;
                }
            }
        }
        queues[spent % QUEUES] = due;
        spent += 1;
    }
    let back = |&pixel: &usize| {
        (pixel != start).then(|| pixel.wrapping_add_signed(-steps[usize::from(ground[pixel] - REACHED)]))
    };
    Some(std::iter::successors(Some(finish), back).collect())
}

/// The route and the room for it in the narrower corridors, in the picture's pixels.
pub fn find(field: &Field, named: [Option<Point>; 2]) -> Result<(Vec<Point>, f64), String> {
    let corridor = field.corridor_pixels();
    let doors = openings(field, 1.2 * corridor + 2.0);
    if field.has_frame && doors.len() != 2 {
        // The frame may be the outer wall, which the caller tries next.
        return Err("the doors are in doubt; name the ends with --from X,Y and --to X,Y".into());
    }
    // Two doors side by side look like one, but the way from one to the other is long.
    let twins = || {
        let ([door], [None, None]) = (&doors[..], named) else { return None };
        let parts = openings(field, 1.5);
        let pairs = parts
            .iter()
            .take(8)
            .enumerate()
            .flat_map(|(index, a)| parts[..index].iter().map(move |b| [b.middle, a.middle]));
        // A wall stands between two doors, and the two together are wider than a corridor.
        let is_wide = door.extent.width().max(door.extent.height()) > 0.6 * corridor;
        let is_roomy = |ends: &[usize; 2]| {
            ends.iter().all(|&end| f64::from(field.clearance[end]) >= 0.12 * corridor * f64::from(STRAIGHT))
        };
        pairs
            .filter(is_roomy)
            .filter_map(|ends| Some((search(field, &[], ends, 0.0)?.len(), ends)))
            .max()
            .filter(|_| is_wide)
            .map(|way| way.1)
    };
    let ends = choose_ends(field, &doors, named).or_else(|doubt| twins().ok_or(doubt))?;
    // The middles of the corridors are a fraction of their area, and usually enough.
    let middles = corridor * 0.4 * f64::from(STRAIGHT);
    let attempts = [(middles, &[][..]), (0.0, &[]), (0.0, &doors)];
    let Some(pixels) = attempts.into_iter().find_map(|(least, doors)| search(field, doors, ends, least)) else {
        return Err("there is no route between the two ends; if they are the wrong ones, name them with --from X,Y and --to X,Y".into());
    };
    let mut clearances: Vec<u8> = pixels.iter().map(|&pixel| field.clearance[pixel]).collect();
    // Away from its ends, a route that squeezes through a gap far narrower than the corridors has crossed a broken wall.
    let narrowest = clearances.iter().skip(corridor as usize).rev().skip(corridor as usize).min().copied();
    if narrowest.is_some_and(|narrowest| {
        u32::from(narrowest) * 3 < u32::from(*clearances.select_nth_unstable(pixels.len() / 2).1)
    }) {
        return Err(
            "the only route passes through a break in a wall; scan it again, darker or at a higher resolution".into()
        );
    }
    let room = (2.0 * f64::from(*clearances.select_nth_unstable(pixels.len() / 4).1) / f64::from(STRAIGHT) - 1.0)
        * field.transform.scale;
    let inside = pixels.into_iter().map(|pixel| field.centre_of(pixel));
    let points: Vec<Point> = way_out(field, ends[1])
        .into_iter()
        .chain(inside)
        .chain(way_out(field, ends[0]))
        .map(|at| field.transform.apply(at))
        .collect();

    // Averaging irons out the pixel staircase of slanted corridors.
    let reach = (corridor * 0.35) as usize;
    let smooth = |index: usize| {
        let reach = reach.min(index.saturating_sub(1)).min((points.len() - index).saturating_sub(2));
        points[index - reach..=index + reach].iter().fold(Point::default(), |sum, &at| sum + at)
            * (1.0 / (2 * reach + 1) as f64)
    };
    Ok(((0..points.len()).rev().step_by(reach / 2 + 1).chain([0]).map(smooth).collect(), room))
}
