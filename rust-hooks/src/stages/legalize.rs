//! All that a correct object depends on. It comes after the last hook on the IR, and no hook or
//! pipeline text replaces it.

use super::{Legal, Optimized, Snapshot, Unit, link_libraries::link_and_specialize};
use crate::{
    analysis::{HiddenArgument, HiddenReads, LdsBuffer, LdsUse, imports, may_read_files},
    checks::{self, calls, intrinsics, limits, stack, symbols},
    llvm::Function,
    passes::{
        convergence, dead_kernels, function_target, hidden_arguments, kernel_linkage, library_math,
        loop_allocas, norecurse, schedule,
    },
    support::{Diagnostic, Result},
    values::KernelInfo,
    workarounds::Stage,
};

pub fn legalize(Optimized(mut unit): Optimized) -> Result<Legal> {
    let outcome = tracing::info_span!("check").in_scope(|| {
        make_legal(&mut unit)?;
        check_and_describe(&mut unit)
    });
    unit.end_step(outcome, Snapshot::Final).map(Legal)
}

fn make_legal(unit: &mut Unit) -> Result<()> {
    let is_touched = unit.is_touched.get();
    if is_touched {
        repeat_preparation(unit)?;
    }
    dead_kernels::run(&unit.module);
    // The optimiser and the hooks may have made new calls.
    let links = library_math::run(&unit.module, &unit.machine) || !imports(&unit.module).is_empty();
    if links {
        link_and_specialize(unit)?;
        norecurse::after_pipeline(&mut unit.module, &mut unit.machine, &unit.settings.options)?;
    }
    if is_touched || links {
        hidden_arguments::infer_again(&mut unit.module, &mut unit.machine)?;
    }
    // The optimiser may have removed what seemed to keep a pointer.
    loop_allocas::run(&unit.module);
    unit.work_round(Stage::Expansion);
    unit.work_round(Stage::BackEnd);
    Ok(())
}

/// The user's code may have undone what `prepare` did, or have added what it refuses.
fn repeat_preparation(unit: &mut Unit) -> Result<()> {
    unit.set_target();
    unit.work_round(Stage::Input);
    let module = &unit.module;
    let mut foreign = intrinsics::foreign(module);
    // These count instructions of the optimised module, and not of the input.
    for error in &mut foreign {
        error.instruction = None;
    }
    checks::refuse([
        symbols::kernels(module),
        symbols::variables(module),
        calls::check(module, Diagnostic::at),
        foreign,
    ])?;
    kernel_linkage::run(module);
    convergence::run(module);
    module
        .definitions()
        .for_each(Function::adopt_denormal_strings);
    function_target::run(module, &unit.settings.target)
}

fn check_and_describe(unit: &mut Unit) -> Result<()> {
    let (module, target) = (&unit.module, &unit.settings.target);
    let lds = LdsUse::new(module);
    let dynamic_lds_bytes = |kernel: Function| unit.info.dynamic_lds_bytes(&kernel.name());
    checks::refuse([
        symbols::undefined(module, unit.settings.libraries.error.as_deref()),
        intrinsics::unavailable(module, target, module.instructions()),
        calls::erased_kernels(module),
        limits::check(module, target, &lds, dynamic_lds_bytes),
    ])?;

    let version = target.code_object_version;
    for (kernel, reads) in HiddenReads::of_each_kernel(module, &lds.graph, version) {
        hidden_arguments::drop_unread_services(kernel, &reads);
        let info = unit.info.kernel_mut(&kernel.name());
        info.reads_dynamic_lds_size = reads.includes(HiddenArgument::DynamicLdsSize);
        describe_kernel(kernel, &lds, info);
    }
    unit.info.reads_files = may_read_files(module);
    Ok(())
}

/// Records what the report needs and the object will not say.
fn describe_kernel<'m>(kernel: Function<'m>, lds: &LdsUse<'m>, info: &mut KernelInfo) {
    let callees = lds.graph.reachable(kernel).into_iter().skip(1);
    info.callees = callees.map(|callee| callee.name()).collect();
    info.schedule = Some(schedule::of(kernel));
    info.stack_warning = stack::find_cause(kernel, &lds.graph);
    for variable in lds.variables_of(kernel) {
        if variable.value_type().size() > 0 {
            info.lds_buffers.push(LdsBuffer::of(variable, None));
        }
    }
}
