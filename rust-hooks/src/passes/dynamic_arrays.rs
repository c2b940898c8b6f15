//! Makes the LDS arrays of no size one external array, which is how LLVM knows dynamic LDS.
//!
//! MLIR defines `gpu.dynamic_shared_memory` as an internal array. The back end then moves private
//! arrays to LDS at the same address, and the optimiser takes any access to be out of bounds.
//! Several such arrays all start at one address, though the optimiser takes them to be apart.

use crate::llvm::{Module, Variable, address_space::LDS};

/// The widest LDS access.
const ALIGNMENT: u32 = 16;

fn is_dynamic(variable: Variable) -> bool {
    let ty = variable.value_type();
    variable.address_space() == Some(LDS) && ty.is_sized() && ty.size() == 0
}

pub fn run(module: &mut Module) {
    let arrays: Vec<_> = module.variables().filter(|&it| is_dynamic(it)).collect();
    let Some(&first) = arrays.first() else {
        return;
    };
    let mut alignment = 1;
    for array in arrays {
        alignment = alignment.max(array.alignment());
        // MLIR states the alignment of a byte, whatever the views of the array hold.
        if !array.is_declaration() || array.stated_alignment().is_none() {
            alignment = alignment.max(ALIGNMENT);
        }
    }
    first.make_external_declaration();
    first.set_alignment(alignment);
    module.merge_variables(is_dynamic);
}
