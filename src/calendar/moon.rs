//! The moon's four phases, by the main terms of Meeus, Astronomical Algorithms, chapter 49.

use chrono::{Datelike, NaiveDate, NaiveDateTime};

use crate::calendar::events::zones::{TimeZoneName, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoonPhase {
    New,
    FirstQuarter,
    Full,
    LastQuarter,
}

/// In days.
const SYNODIC_MONTH: f64 = 29.530_588_861;

/// The UTC time of the phase that is `quarter_count` quarters after the new moon of 6 January 2000. Good to a few minutes.
fn compute_phase_time(quarter_count: i64) -> Option<NaiveDateTime> {
    let lunations = quarter_count as f64 / 4.0;
    let centuries_squared = (lunations / 1236.85).powi(2);
    let angles = [
        2.5534 + 29.105_356_7 * lunations,
        201.5643 + 385.816_935_28 * lunations + 0.010_758_2 * centuries_squared,
        160.7108 + 390.670_502_84 * lunations,
    ];
    let [sun, moon, latitude] = angles.map(f64::to_radians);
    let arguments = [
        moon,
        sun,
        2.0 * moon,
        2.0 * latitude,
        moon - sun,
        moon + sun,
        2.0 * sun,
        moon - 2.0 * latitude,
        moon + 2.0 * latitude,
    ];
    let quarter_shift = 0.003_06 - 0.000_38 * libm::cos(sun) + 0.000_26 * libm::cos(moon);
    let quarter_terms = [-0.628_01, 0.171_72, 0.008_62, 0.008_04, 0.004_54, -0.011_83, 0.002_04, -0.001_8, -0.000_7];
    let (terms, shift) = match quarter_count.rem_euclid(4) {
        0 => ([-0.407_2, 0.172_41, 0.016_08, 0.010_39, 0.007_39, -0.005_14, 0.002_08, -0.001_11, -0.000_57], 0.0),
        2 => ([-0.406_14, 0.173_02, 0.016_14, 0.010_43, 0.007_34, -0.005_15, 0.002_09, -0.001_11, -0.000_57], 0.0),
        1 => (quarter_terms, quarter_shift),
        _ => (quarter_terms, -quarter_shift),
    };
    let correction: f64 = terms.into_iter().zip(arguments).map(|(term, argument)| term * libm::sin(argument)).sum();
    let julian_day =
        2_451_550.097_66 + SYNODIC_MONTH * lunations + 0.000_154_37 * centuries_squared + correction + shift;
    // Terrestrial time is about 70 seconds ahead of UTC.
    Some(chrono::DateTime::from_timestamp(((julian_day - 2_440_587.5) * 86_400.0) as i64 - 70, 0)?.naive_utc())
}

/// The phase that falls on `date` in `zone`, if one does.
pub fn find_moon_phase(date: NaiveDate, zone: TimeZoneName) -> Option<MoonPhase> {
    const EPOCH_DAY: f64 = 730_125.1;
    let nearest = ((f64::from(date.num_days_from_ce()) - EPOCH_DAY) / SYNODIC_MONTH * 4.0).round() as i64;
    let phases = [MoonPhase::New, MoonPhase::FirstQuarter, MoonPhase::Full, MoonPhase::LastQuarter];
    (Zone::Named(zone.0).to_local(compute_phase_time(nearest)?).date() == date)
        .then(|| phases[nearest.rem_euclid(4) as usize])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eclipses_fall_on_new_and_full_moons_in_the_given_zone() {
        let find = |date: &str, zone: &str| find_moon_phase(date.parse().unwrap(), zone.parse().unwrap());
        assert_eq!(find("2027-08-02", "UTC"), Some(MoonPhase::New));
        assert_eq!(find("2028-12-31", "UTC"), Some(MoonPhase::Full));
        assert_eq!(
            [find("2024-04-08", "UTC"), find("2024-04-08", "Asia/Tokyo"), find("2024-04-09", "Asia/Tokyo")],
            [Some(MoonPhase::New), None, Some(MoonPhase::New)]
        );
        let year = NaiveDate::from_ymd_opt(2027, 1, 1).unwrap().iter_days().take(365);
        assert!((49..=50).contains(&year.filter_map(|date| find_moon_phase(date, "UTC".parse().unwrap())).count()));
    }
}
