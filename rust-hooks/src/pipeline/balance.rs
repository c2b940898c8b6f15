//! How many parts a module is worth, and which kernels go together.
//!
//! It goes by the IR alone, so that the bytes depend on no machine. Times are estimated in
//! instructions, of which LLVM compiles about 20 a millisecond.

use super::groups::{Graph, Group};
use crate::{
    llvm::{Function, Global, Position},
    support::reachable,
};
use std::collections::HashMap;

/// What a function costs however short it is, and what a part does.
const FUNCTION_COST: usize = 20;
const PART_COST: usize = 50;
/// The work that splitting may add by default, and with `split-kernels`.
const MOST_ADDED_PERCENT: usize = 14;
const MOST_ADDED_PERCENT_IF_ASKED: usize = 150;
const MOST_PARTS: usize = 64;

pub struct Costs<'a, 'm> {
    graph: &'a Graph<'m>,
    /// Of each function's own body.
    sizes: HashMap<Global<'m>, usize>,
    /// Of each kernel, with what will be inlined into it.
    kernels: HashMap<Global<'m>, usize>,
}

impl<'a, 'm> Costs<'a, 'm> {
    pub fn new(graph: &'a Graph<'m>) -> Self {
        let module = graph.module;
        let size_of = |function: Function<'m>| (*function, function.instructions().count());
        let sizes: HashMap<_, _> = module.definitions().map(size_of).collect();
        let mut kernels = HashMap::new();
        for kernel in module.kernels() {
            let inlined = |it| graph.references_of(it).filter(|&it| !stays_a_call(it));
            let all = reachable([*kernel], inlined);
            let size: usize = all.iter().filter_map(|it| sizes.get(it)).sum();
            kernels.insert(*kernel, FUNCTION_COST + size);
        }
        Self {
            graph,
            sizes,
            kernels,
        }
    }

    fn of_kernels(&self, group: &Group<'m>) -> usize {
        group.iter().filter_map(|it| self.kernels.get(it)).sum()
    }

    /// Each part simplifies its own copy of a function, and compiles it if it is not inlined.
    pub fn of_part(&self, group: &Group<'m>) -> usize {
        let mut cost = PART_COST + self.of_kernels(group);
        for member in self.graph.closure(group) {
            match self.sizes.get(&member) {
                Some(_) if member.is_kernel_definition() => {}
                Some(size) if stays_a_call(member) || member.is_root() => {
                    cost += FUNCTION_COST + size
                }
                Some(size) => cost += size / 4,
                None => {}
            }
        }
        cost
    }

    fn of_parts(&self, groups: &[Group<'m>]) -> usize {
        groups.iter().map(|it| self.of_part(it)).sum()
    }

    /// Joins neighbours, into as many parts of like cost as add little work. That may be one.
    pub fn balance(&self, groups: &[Group<'m>]) -> Vec<Group<'m>> {
        let budget = self.of_part(&groups.concat()) * (100 + MOST_ADDED_PERCENT) / 100;
        let mut count = groups.len().min(MOST_PARTS);
        loop {
            let parts = self.cut(groups, count);
            if parts.len() <= 1 || self.of_parts(&parts) <= budget {
                return parts;
            }
            count -= count.div_ceil(8);
        }
    }

    /// Neighbours tend to call the same functions, and so the kernels keep their order too.
    fn cut(&self, groups: &[Group<'m>], count: usize) -> Vec<Group<'m>> {
        let total: usize = groups.iter().map(|it| self.of_kernels(it)).sum();
        let (mut parts, mut before) = (vec![Group::new(); count], 0);
        for group in groups {
            let cost = self.of_kernels(group);
            parts[(before + cost / 2) * count / (total + 1)].extend(group);
            before += cost;
        }
        parts.retain(|it| !it.is_empty());
        parts
    }

    /// Whether a copy of their functions for each group would multiply the work.
    pub fn copies_are_too_dear(&self, groups: &[Group<'m>]) -> bool {
        let without_copies = self.of_part(&groups.concat()) + groups.len() * PART_COST;
        self.of_parts(groups) > without_copies * (100 + MOST_ADDED_PERCENT_IF_ASKED) / 100
    }
}

fn stays_a_call(global: Global) -> bool {
    let function = global.as_function();
    function.is_some_and(|it| it.has(Position::Function, "noinline"))
}
