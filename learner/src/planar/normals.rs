//! A hull by the directions that it lacks.
//!
//! When the rank is near the number of features these are few, and by far the cheapest way to prove
//! membership or to find a distance.

use super::gram::Projection;
use super::independent::Space;
use super::listing::Listing;
use super::null_space::null_space;
use super::row::Row;
use super::sparse::{Index, Vector};
use dashu_int::IBig;
use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_base::{Meter, Result};

/// The hull holds the vectors on the first `axes` axes that are orthogonal to all `normals`.
#[derive(Debug)]
pub(super) struct Normals {
    axes: usize,
    normals: Index,
}

impl Normals {
    /// Those of the hull as it is now.
    pub fn of(listing: &Listing, meter: &mut Meter) -> Result<Self> {
        let axes = (0..listing.axes.len()).collect_vec();
        let mut normals = Index::default();
        for normal in null_space(&listing.differences, &axes, meter)? {
            normals.admit(normal);
        }
        let axes = axes.len();
        Ok(Self { axes, normals })
    }

    pub fn contains(&self, vector: &Vector, meter: &mut Meter) -> Result<bool> {
        let on_known_axes = (vector.terms.last()).is_none_or(|&(axis, _)| axis < self.axes);
        Ok(on_known_axes && (self.normals.products(vector, meter)?.iter()).all(IBig::is_zero))
    }

    /// The squared length of each vector's part on new axes, plus that of its part along the normals.
    pub fn squared_distances(&self, vectors: &[&Vector], meter: &mut Meter) -> Result<Vec<RBig>> {
        let (mut index, mut gram) = (Index::default(), Vec::new());
        for normal in &self.normals.vectors {
            gram.push(index.row(normal, meter)?);
            index.admit(normal.clone());
        }
        let rows: Vec<Row> = vectors.iter().map(|v| index.row(v, meter)).try_collect()?;
        let across = Projection::new(&gram, &rows).distances(meter)?;
        let distance = |(vector, across): (&&Vector, RBig)| {
            // The part along the normals is the whole vector less its part across them.
            let times = |axis| 1u8 + u8::from(axis >= self.axes);
            let squares = vector.terms.iter().map(|(axis, n)| n * n * times(*axis));
            RBig::from_parts(squares.sum(), vector.denominator.sqr()) - across
        };
        Ok(vectors.iter().zip(across).map(distance).collect())
    }
}
