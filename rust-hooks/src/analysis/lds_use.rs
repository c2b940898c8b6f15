//! Which LDS variables each kernel can reach.

use super::CallGraph;
use crate::llvm::{Function, Module, Variable, address_space::LDS};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap};

/// An array in LDS.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LdsBuffer {
    /// The variable's name.
    pub name: String,
    /// Its size.
    pub bytes: u64,
    /// Where it starts in dynamic LDS, if `dynamic-lds-threshold` moved it there.
    pub dynamic_offset: Option<u64>,
}

impl LdsBuffer {
    pub(crate) fn of(variable: Variable, dynamic_offset: Option<u64>) -> Self {
        Self {
            name: variable.name(),
            bytes: variable.value_type().size(),
            dynamic_offset,
        }
    }
}

pub struct LdsUse<'m> {
    pub graph: CallGraph<'m>,
    pub all: Vec<Variable<'m>>,
    /// Positions in `all`.
    by_function: HashMap<Function<'m>, Vec<usize>>,
}

impl<'m> LdsUse<'m> {
    pub fn new(module: &'m Module) -> Self {
        let all: Vec<_> = module
            .variables()
            .filter(|variable| variable.address_space() == Some(LDS))
            .collect();
        let mut by_function: HashMap<_, Vec<_>> = HashMap::new();
        for (index, variable) in all.iter().enumerate() {
            for user in variable.using_instructions() {
                by_function.entry(user.function()).or_default().push(index);
            }
        }
        Self {
            graph: CallGraph::new(module),
            all,
            by_function,
        }
    }

    pub fn variables_in(
        &self,
        functions: impl IntoIterator<Item = Function<'m>>,
    ) -> Vec<Variable<'m>> {
        let used = functions
            .into_iter()
            .filter_map(|function| self.by_function.get(&function));
        let indices: BTreeSet<_> = used.flatten().collect();
        indices.into_iter().map(|&index| self.all[index]).collect()
    }

    /// Before padding.
    pub fn static_bytes(&self, kernel: Function<'m>) -> u64 {
        let variables = self.variables_of(kernel).into_iter();
        variables
            .map(|variable| variable.value_type().size())
            .fold(0, u64::saturating_add)
    }

    /// In the module's order.
    pub fn variables_of(&self, kernel: Function<'m>) -> Vec<Variable<'m>> {
        self.variables_in(self.graph.reachable(kernel))
    }
}
