//! What no line may pass through.

use itertools::Itertools;

use super::scene::{Point, point};

/// What a line keeps between itself and a state that it passes.
const CLEARANCE: f64 = 3.0;
/// A line is tested at points that are at most this far apart. Between two of them it may cut a
/// corner of a label's box, but not as far in as the text.
const STEP: f64 = 2.0;

pub struct Obstacle {
    pub centre: Point,
    pub half_size: Point,
    pub is_round: bool,
}

pub struct Obstacles {
    /// From left to right.
    all: Vec<Obstacle>,
    reach: f64,
}

impl Obstacles {
    pub fn new(mut all: Vec<Obstacle>) -> Self {
        all.sort_by(|one, other| one.centre.x.total_cmp(&other.centre.x));
        let widest = all.iter().map(|one| one.half_size.x).fold(0.0, f64::max);
        let reach = widest + CLEARANCE;
        Self { all, reach }
    }

    /// Whether `curve` meets none of them, though it touches the states at `ends`.
    pub fn admit(&self, curve: &[Point], ends: [Point; 2]) -> bool {
        let mut pieces = curve.iter().tuple_windows().step_by(3);
        pieces.all(|(&a, &b, &c, &d)| {
            let steps = ((b - a).length() + (c - b).length() + (d - c).length()) / STEP + 1.0;
            (0..=steps as u32).all(|step| {
                let (t, s) = (f64::from(step) / steps, 1.0 - f64::from(step) / steps);
                let at = (a * s + b * (3.0 * t)) * (s * s) + (c * (3.0 * s) + d * t) * (t * t);
                self.is_free(at, ends)
            })
        })
    }

    fn is_free(&self, at: Point, ends: [Point; 2]) -> bool {
        let first = (self.all).partition_point(|one| one.centre.x < at.x - self.reach);
        let near = self.all[first..].iter();
        near.take_while(|one| one.centre.x < at.x + self.reach)
            .all(|one| {
                let away = point((at.x - one.centre.x).abs(), (at.y - one.centre.y).abs());
                if !one.is_round {
                    return away.x >= one.half_size.x || away.y >= one.half_size.y;
                }
                let clearance = if ends.contains(&one.centre) {
                    -0.1
                } else {
                    CLEARANCE
                };
                away.length() >= one.half_size.x + clearance
            })
    }
}
