//! Inlines each math function that is called once, before LLVM's pipeline.
//!
//! The pipeline would inline it too, but only after a round of simplification that the library has
//! had already. For a kernel that is mostly one such call, that round is a third of the optimiser's
//! time.

use crate::{
    llvm::{Function, Machine, Module, Position},
    support::Result,
};

/// Marks a `noinline` as ours. A function may have no name to be found by.
const SPARED: &str = "mlir-hsaco-spared";

pub fn run(module: &mut Module, machine: &mut Machine) -> Result<()> {
    if !module.definitions().any(is_due) {
        return Ok(());
    }
    // LLVM's inliner knows when inlining is wrong, but has no other way to be told where to look.
    for function in module.definitions() {
        if !is_due(function) && !function.has(Position::Function, "noinline") {
            function.add(Position::Function, "noinline");
            function.set_attribute(SPARED, "");
        }
    }
    module.run_passes("cgscc(inline)", machine)?;
    for function in module.definitions() {
        if function.attribute(SPARED).is_some() {
            function.remove_attribute(SPARED);
            function.remove(Position::Function, "noinline");
        }
    }
    Ok(())
}

/// The library's private functions too. Those of ockl are left, since LLVM looks for their patterns.
fn is_due(function: Function) -> bool {
    function.name().starts_with("__ocml") && function.is_local() && function.users().count() == 1
}
