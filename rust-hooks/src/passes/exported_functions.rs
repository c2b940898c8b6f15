//! Tells the back end that an indirect call may reach an exported function.
//!
//! It gives a kernel the LDS only of those indirect callees whose address the module takes, and
//! turns any other function's use of LDS into a trap.

use crate::llvm::{Module, address_space::LDS};

pub fn run(module: &Module) {
    if !module.variables().any(|it| it.address_space() == Some(LDS)) {
        return;
    }
    let mut exported: Vec<_> = module.definitions().collect();
    exported.retain(|it| !it.is_kernel() && !it.is_local() && !it.has_address_taken());
    if !exported.is_empty() && module.instructions().any(|it| it.is_indirect_call()) {
        module.take_addresses("mlir_hsaco.exported_functions", &exported);
    }
}
