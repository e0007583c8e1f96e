//! Tells ink from paper by Otsu's method.

pub struct Histogram([u64; 256]);

/// Two classes of values.
#[derive(Clone, Copy)]
pub struct Split {
    /// The highest value of the lower class.
    pub level: u8,
    /// The means of the two classes. Equal if all the values are.
    pub low: u8,
    pub high: u8,
}

impl Histogram {
    pub fn of(values: impl Iterator<Item = u8>) -> Self {
        let mut counts = [0; 256];
        values.for_each(|value| counts[usize::from(value)] += 1);
        Self(counts)
    }

    /// The split with the most variance between its classes.
    pub fn split(&self) -> Split {
        let weighted =
            || self.0.iter().zip(0..=255u8).map(|(&count, value)| (count as f64, count as f64 * f64::from(value)));
        let (total, sum) = weighted().fold((0.0, 0.0), |all, one| (all.0 + one.0, all.1 + one.1));
        let mean = (sum / total.max(1.0)) as u8;
        let (mut best, mut below, mut below_sum) = ((0.0, mean, mean), 0.0, 0.0);
        for (count, weight) in weighted() {
            (below, below_sum) = (below + count, below_sum + weight);
            let (low, high) = (below_sum / below, (sum - below_sum) / (total - below));
            let variance = below * (total - below) * (high - low) * (high - low);
            if variance > best.0 {
                best = (variance, low as u8, high as u8);
            }
        }
        Split { level: best.1.midpoint(best.2), low: best.1, high: best.2 }
    }
}
