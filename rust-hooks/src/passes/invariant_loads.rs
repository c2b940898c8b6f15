//! Marks loads from memory that nothing writes during the launch, so that the back end may move
//! them freely and use the scalar cache.

use crate::{
    analysis::{OriginSearch, is_exported_parameter, is_read_only},
    llvm::{
        Module, Op,
        address_space::{FLAT, GLOBAL},
    },
};

pub fn run(module: &Module) {
    let mut read_only = OriginSearch::new(is_exported_parameter, is_read_only);
    for load in module.instructions() {
        if !load.is_a(Op::LLVMLoad) || !load.is_plain_access() {
            continue;
        }
        let address = load.operand(0);
        if !matches!(address.address_space(), Some(FLAT | GLOBAL)) {
            continue;
        }
        if read_only.all(address) {
            load.set_metadata("invariant.load", &[]);
        }
    }
}
