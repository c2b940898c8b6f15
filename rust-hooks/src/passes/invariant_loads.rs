//! Marks loads from memory that nothing writes during the launch, so that the back end may move
//! them freely and use the scalar cache.

use crate::{
    analysis::{is_read_only, origins},
    llvm::{
        Module, Op,
        address_space::{FLAT, GLOBAL},
    },
};
use std::collections::HashMap;

pub fn run(module: &Module) {
    let mut known = HashMap::new();
    let mut is_constant = |origin| *known.entry(origin).or_insert_with(|| is_read_only(origin));
    for load in module.instructions() {
        if !load.is_a(Op::LLVMLoad) || !load.is_plain_access() {
            continue;
        }
        let address = load.operand(0);
        if !matches!(address.address_space(), Some(FLAT | GLOBAL)) {
            continue;
        }
        let origins = origins(address, |_| false);
        if !origins.is_empty() && origins.into_iter().all(&mut is_constant) {
            load.set_metadata("invariant.load", &[]);
        }
    }
}
