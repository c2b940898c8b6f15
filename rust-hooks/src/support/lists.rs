//! Lists.

use indexmap::IndexSet;
use std::hash::Hash;

/// The first of each, in their order.
pub fn without_repeats<T: Eq + Hash>(items: Vec<T>) -> Vec<T> {
    IndexSet::<T>::from_iter(items).into_iter().collect()
}
