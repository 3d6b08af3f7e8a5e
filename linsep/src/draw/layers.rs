//! Places linked boxes in columns, with few crossings and short links (Sugiyama's method).
//!
//! layout-rs sizes nodes and routes self-loops in its own way. Here each box says how far it reaches
//! above and below its line, which puts loops on top and labels over edges, as textbooks draw them.

use itertools::Itertools;

use super::scene::{Point, point};

const ORDER_SWEEPS: usize = 12;
const HEIGHT_SWEEPS: usize = 60;
const ROW_GAP: f64 = 14.0;
const COLUMN_GAP: f64 = 14.0;

/// A box, by how far it reaches from its anchor.
pub struct LayoutItem {
    pub column: usize,
    pub width: f64,
    pub above: f64,
    pub below: f64,
}

/// Where an item stands.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    /// Its anchor.
    pub at: Point,
    /// Half the width of its column. Within the column, nothing else is at its height.
    pub half_width: f64,
    /// How far it may grow up and down, if its neighbours do the same.
    pub room: f64,
}

/// The place of each item. Each link joins an item to one in the next column.
pub fn place(items: &[LayoutItem], links: &[(usize, usize)]) -> Vec<Spot> {
    let mut columns = vec![Vec::new(); items.iter().map(|item| item.column + 1).max().unwrap_or(0)];
    items
        .iter()
        .enumerate()
        .for_each(|(index, item)| columns[item.column].push(index));
    let mut sides = [(); 2].map(|()| vec![Vec::new(); items.len()]);
    for &(left, right) in links {
        sides[0][right].push(left);
        sides[1][left].push(right);
    }
    let columns = ordered(columns, &sides);

    let mut heights = vec![0.0; items.len()];
    for sweep in 0..HEIGHT_SWEEPS {
        for column in sweep_order(sweep, columns.len()).map(|column| &columns[column]) {
            let wanted = |&item: &usize| {
                mean(sides.iter().flat_map(|side| &side[item]), &heights).unwrap_or(heights[item])
            };
            let spread = spread(column.iter().map(|item| (&items[*item], wanted(item))));
            column
                .iter()
                .zip(spread)
                .for_each(|(&item, y)| heights[item] = y);
        }
    }

    let (mut spots, mut x) = (vec![Spot::default(); items.len()], 0.0);
    for column in &columns {
        let width = column
            .iter()
            .map(|&item| items[item].width)
            .fold(0.0, f64::max);
        // Steep links need room, or they could not be told apart.
        let climbs = column
            .iter()
            .flat_map(|&item| sides[0][item].iter().map(move |&left| (item, left)));
        let climb = climbs
            .map(|(item, left)| (heights[item] - heights[left]).abs())
            .fold(0.0, f64::max);
        x += COLUMN_GAP.max(0.45 * climb) + width / 2.0;
        for &item in column {
            (spots[item].at, spots[item].half_width) = (point(x, heights[item]), width / 2.0);
            spots[item].room = f64::MAX;
        }
        for (&upper, &lower) in column.iter().tuple_windows() {
            let gap = heights[lower] - items[lower].above - heights[upper] - items[upper].below;
            spots[upper].room = spots[upper].room.min(gap / 2.0);
            spots[lower].room = gap / 2.0;
        }
        x += width / 2.0;
    }
    spots
}

fn sweep_order(sweep: usize, columns: usize) -> impl Iterator<Item = usize> {
    (0..columns).map(move |step| {
        if sweep.is_multiple_of(2) {
            step
        } else {
            columns - 1 - step
        }
    })
}

fn mean<'a>(items: impl Iterator<Item = &'a usize>, values: &[f64]) -> Option<f64> {
    let (count, sum) = items.fold((0.0, 0.0), |(count, sum), &item| {
        (count + 1.0, sum + values[item])
    });
    (count > 0.0).then(|| sum / count)
}

/// Sorts each column by its neighbours' places, back and forth, and keeps the best order seen.
fn ordered(mut columns: Vec<Vec<usize>>, sides: &[Vec<Vec<usize>>; 2]) -> Vec<Vec<usize>> {
    let mut places = vec![0.0; sides[0].len()];
    let mut best = (usize::MAX, Vec::new());
    for sweep in 0..ORDER_SWEEPS {
        for index in sweep_order(sweep, columns.len()) {
            let key = |&item: &usize| {
                mean(sides[sweep % 2][item].iter(), &places).unwrap_or(places[item])
            };
            columns[index].sort_by(|x, y| key(x).total_cmp(&key(y)));
            columns[index]
                .iter()
                .enumerate()
                .for_each(|(place, &item)| places[item] = place as f64);
        }
        let crossings = columns
            .iter()
            .map(|column| crossings(column, &sides[1], &places))
            .sum();
        if crossings < best.0 {
            best = (crossings, columns.clone());
        }
    }
    best.1
}

/// The pairs of links that cross between `column` and the next.
fn crossings(column: &[usize], rights: &[Vec<usize>], places: &[f64]) -> usize {
    let ends = column.iter().flat_map(|&item| {
        rights[item]
            .iter()
            .map(|&right| places[right] as usize)
            .sorted()
    });
    let mut seen = Vec::new();
    let crossed = |end: usize| {
        let place = seen.partition_point(|&other| other <= end);
        seen.insert(place, end);
        seen.len() - 1 - place
    };
    ends.map(crossed).sum()
}

/// The heights nearest to those wanted that keep the order and leave no overlap: neighbours that
/// would collide are pooled, and move as one.
fn spread<'a>(column: impl Iterator<Item = (&'a LayoutItem, f64)>) -> Vec<f64> {
    let (mut offsets, mut bottom) = (Vec::new(), 0.0);
    let mut pools: Vec<(f64, usize)> = Vec::new();
    for (item, wanted) in column {
        let offset = bottom + item.above;
        offsets.push(offset);
        bottom = offset + item.below + ROW_GAP;
        let (mut sum, mut count) = (wanted - offset, 1);
        while let Some(pool) = pools.pop_if(|pool| pool.0 / pool.1 as f64 > sum / count as f64) {
            (sum, count) = (sum + pool.0, count + pool.1);
        }
        pools.push((sum, count));
    }
    let shifts = pools
        .iter()
        .flat_map(|&(sum, count)| std::iter::repeat_n(sum / count as f64, count));
    shifts
        .zip(offsets)
        .map(|(shift, offset)| shift + offset)
        .collect()
}
