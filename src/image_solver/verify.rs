//! Checks a route against the picture's own pixels before it is drawn.

use std::f64::consts::TAU;

use image::RgbImage;

use crate::geometry::primitives::Point;
use crate::image_solver::tones::{Tones, WALL};

/// Ends the route exactly at the named points, and short of any black arrow at its doors.
/// Fails if it then touches a wall. Returns the width of pen that touches none.
pub fn verify_route(
    route: &mut Vec<Point>,
    named: [Option<Point>; 2],
    room: f64,
    image: &RgbImage,
    tones: Tones,
) -> Result<f64, String> {
    let classify = tones.build_classifier();
    let is_wall =
        |at: Point| image.get_pixel_checked(at.x as u32, at.y as u32).is_some_and(|pixel| classify(pixel.0) == WALL);
    let crosses_wall = |from: Point, to: Point| {
        let step_count = ((to - from).length() * 1.5).ceil().max(1.0);
        (0..=step_count as u32).any(|step| is_wall(from.towards(to, f64::from(step) / step_count)))
    };
    let touches_wall = |at: Point, width: f64| {
        width > 1.5
            && (0..12).any(|turn| is_wall(at + Point::bearing(f64::from(turn) * TAU / 12.0) * (width / 2.0 + 0.5)))
    };
    let mut width = (room * 0.34).max(1.0);
    for end in named.into_iter().rev() {
        let last = route[route.len() - 1];
        while end.is_none()
            && route.len() > 2
            && route.last().is_some_and(|&at| (at - last).length() < room && (is_wall(at) || touches_wall(at, width)))
        {
            route.pop();
        }
        if let Some(end) = end {
            if crosses_wall(last, end) {
                return Err(format!(
                    "{:.0},{:.0} is on a wall, or has no clear way to a corridor; name a point in a corridor or before a door",
                    end.x - 0.5,
                    end.y - 0.5
                ));
            }
            route.push(end);
        }
        route.reverse();
    }
    if route.len() < 2 || route.windows(2).any(|pair| crosses_wall(pair[0], pair[1])) {
        return Err("no route that clears the walls was found; name the ends with --from X,Y and --to X,Y".into());
    }
    while route.iter().any(|&at| touches_wall(at, width)) && width > room * 0.15 {
        width *= 0.85;
    }
    Ok(width)
}
