//! Vectors so long that the optimiser or the back end would run out of time or memory.

use crate::{
    llvm::{Module, Type, Value},
    support::{Diagnostic, reachable},
};
use indexmap::IndexMap;

/// The most elements of one vector. A work-item has 512 registers at most.
pub const MAX_VECTOR_ELEMENTS: u64 = 1 << 16;

/// Why a vector of this type is refused.
pub fn vector_refusal(ty: &str) -> String {
    format!(
        "{ty} is over the limit of {MAX_VECTOR_ELEMENTS} elements for a vector. Loop over smaller \
         vectors"
    )
}

/// An error for the first.
pub fn check(module: &Module) -> Vec<Diagnostic> {
    let mut first_users = IndexMap::new();
    for parameter in module.definitions().flat_map(|it| it.parameters()) {
        first_users.entry(parameter.ty()).or_insert(parameter);
    }
    for instruction in module.instructions() {
        for ty in instruction.operands().chain([*instruction]).map(Value::ty) {
            first_users.entry(ty).or_insert(*instruction);
        }
    }
    let is_too_long = |ty: &Type| {
        ty.lanes()
            .is_some_and(|it| u64::from(it) > MAX_VECTOR_ELEMENTS)
    };
    for (ty, user) in first_users {
        let parts = reachable([ty], |it| it.fields().into_iter().chain(it.array_element()));
        if let Some(vector) = parts.into_iter().find(is_too_long) {
            let error = Diagnostic::error(vector_refusal(&vector.to_string()));
            return vec![match user.as_instruction() {
                Some(instruction) => error.at_input(instruction),
                None => error.at(user),
            }];
        }
    }
    Vec::new()
}
