//! Makes flat accesses global. By default that is only those whose address is known to be, and that
//! LLVM leaves alone, such as volatile ones. With `assume-global-pointers` it is all whose address
//! cannot come from LDS or scratch.

use crate::{
    analysis::{LocalPointers, OriginSearch, is_exported_parameter},
    llvm::{
        Builder, Module,
        address_space::{FLAT, GLOBAL},
    },
};

pub fn run(module: &Module, is_assumed: bool) {
    let local = is_assumed.then(|| LocalPointers::new(module));
    let mut known_global = OriginSearch::new(
        |value| value.address_space() != Some(FLAT) || is_exported_parameter(value),
        |origin| origin.address_space() == Some(GLOBAL),
    );
    let mut is_global = |pointer| match &local {
        Some(local) => !local.may_be_local(pointer),
        None => known_global.all(pointer),
    };
    for access in module.instructions() {
        let addresses = match access.address_index() {
            Some(index) => index..index + 1,
            None if access.is_memory_copy() => 0..2,
            None if access.is_memory_intrinsic() => 0..1,
            None => continue,
        };
        for index in addresses {
            let pointer = access.operand(index);
            if pointer.address_space() == Some(FLAT) && is_global(pointer) {
                let global = Builder::before(access).cast_to_space(pointer, GLOBAL);
                access.set_memory_operand(index, global);
            }
        }
    }
}
