//! The back end gives a kernel the LDS only of those indirect callees whose address the module
//! takes, and turns any other function's use of LDS into a trap. But a host can pass the address of
//! any exported function.

use super::tools::*;
use crate::llvm::address_space::LDS;

pub const WORKAROUND: Workaround = Workaround {
    name: "exported-functions",
    reports: &[],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::Module(Stage::BackEnd, take_addresses),
};

fn take_addresses(module: &mut Module) {
    if !module.variables().any(|it| it.address_space() == Some(LDS)) {
        return;
    }
    let mut exported: Vec<_> = module.definitions().collect();
    exported.retain(|it| !it.is_kernel() && !it.is_local() && !it.has_address_taken());
    if !exported.is_empty() && module.instructions().any(|it| it.is_indirect_call()) {
        module.take_addresses("mlir_hsaco.exported_functions", &exported);
    }
}
