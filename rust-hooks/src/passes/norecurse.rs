//! Marks functions `norecurse`. Without that, a kernel that calls one gets a dynamic stack.

use crate::{
    analysis::CallGraph,
    config::{NoRecurse, Options},
    llvm::{Function, Machine, Module, Position},
    support::{Diagnostic, Result},
};

fn mark<'m>(functions: impl Iterator<Item = Function<'m>>) {
    for function in functions {
        function.add(Position::Function, "norecurse");
    }
}

pub fn before_pipeline(
    module: &mut Module,
    machine: &mut Machine,
    options: &Options,
) -> Result<()> {
    match options.norecurse() {
        NoRecurse::None | NoRecurse::Infer => {}
        NoRecurse::Entry => {
            mark(module.kernels());
            module.run_passes("rpo-function-attrs", machine)?;
        }
        NoRecurse::Force => {
            refuse_recursion(module)?;
            mark(module.definitions());
        }
    }
    Ok(())
}

fn refuse_recursion(module: &Module) -> Result<()> {
    let graph = CallGraph::new(module);
    let Some((call, callee)) = module.definitions().find_map(|it| graph.find_recursion(it)) else {
        return Ok(());
    };
    let message = format!(
        "norecurse=force, but '{}' is recursive. Remove the recursion, or use norecurse=infer",
        callee.name()
    );
    Err(Diagnostic::error(message).at(call).into())
}

pub fn after_pipeline(module: &mut Module, machine: &mut Machine, options: &Options) -> Result<()> {
    if module.definitions().all(Function::is_kernel) || options.norecurse() == NoRecurse::None {
        return Ok(());
    }
    // LLVM's default pipelines run it from level 1 on.
    let is_missing = machine.opt_level() == 0 || options.llvm_pipeline().is_some();
    if is_missing && options.norecurse() == NoRecurse::Infer {
        module.run_passes("cgscc(function-attrs)", machine)?;
    }
    // LLVM's passes give up on inline assembly, `optnone` and exported or replaceable functions.
    // A code object is linked whole, so none of those hides a call.
    let graph = CallGraph::new(module);
    mark(module.definitions().filter(|&it| graph.is_bounded(it)));
    Ok(())
}
