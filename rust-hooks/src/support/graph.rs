//! Reachability and connected components.

use indexmap::{IndexMap, IndexSet};
use petgraph::unionfind::UnionFind;
use std::{convert::Infallible, hash::Hash};

/// `roots`, then all that `successors` leads to from them: each once, and the nearest first.
pub fn reachable<T: Copy + Eq + Hash, Successors: IntoIterator<Item = T>>(
    roots: impl IntoIterator<Item = T>,
    mut successors: impl FnMut(T) -> Successors,
) -> Vec<T> {
    let Ok(found) = try_reachable(roots, |node| Ok::<_, Infallible>(successors(node)));
    found
}

/// The same, where finding a node's successors can fail.
pub fn try_reachable<T: Copy + Eq + Hash, Successors: IntoIterator<Item = T>, E>(
    roots: impl IntoIterator<Item = T>,
    mut successors: impl FnMut(T) -> Result<Successors, E>,
) -> Result<Vec<T>, E> {
    let mut found: IndexSet<_> = roots.into_iter().collect();
    let mut next = 0;
    while let Some(&node) = found.get_index(next) {
        found.extend(successors(node)?);
        next += 1;
    }
    Ok(found.into_iter().collect())
}

/// Items that fall into groups as pairs of them are joined.
pub struct Groups<T> {
    items: IndexSet<T>,
    sets: UnionFind<usize>,
}

impl<T: Eq + Hash> Groups<T> {
    pub fn new() -> Self {
        Self {
            items: IndexSet::new(),
            sets: UnionFind::new_empty(),
        }
    }

    fn index_of(&mut self, item: T) -> usize {
        let (index, is_new) = self.items.insert_full(item);
        if is_new {
            self.sets.new_set();
        }
        index
    }

    pub fn join(&mut self, one: T, other: T) {
        let (one, other) = (self.index_of(one), self.index_of(other));
        self.sets.union(one, other);
    }

    /// The groups and their items, each in the order of first mention.
    pub fn into_lists(self) -> Vec<Vec<T>> {
        let mut lists = IndexMap::<_, Vec<_>>::new();
        for (item, set) in self.items.into_iter().zip(self.sets.into_labeling()) {
            lists.entry(set).or_default().push(item);
        }
        lists.into_values().collect()
    }
}
