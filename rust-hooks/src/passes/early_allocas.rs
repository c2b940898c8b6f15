//! Moves the entry block's fixed-size stack slots to its top. The back end may split the block, to
//! expand a `memcpy` for one, and a slot after the split would need a dynamic stack.

use crate::llvm::{Builder, Instruction, Module};

pub fn run(module: &Module) {
    let is_fixed_slot = |it: &Instruction| it.allocated_bytes().is_some();
    for function in module.definitions() {
        let entry = function.blocks().take(1).flat_map(|it| it.instructions());
        let mut rest = entry.skip_while(is_fixed_slot);
        let Some(top) = rest.next() else {
            continue;
        };
        for slot in rest.filter(is_fixed_slot) {
            Builder::before(top).take(slot);
        }
    }
}
