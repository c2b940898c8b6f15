//! What the hook `optimize_llvm` does by default: LLVM's `default<On>`, with our passes around it.

use super::{Linked, Optimized, Snapshot, Unit};
use crate::{
    analysis::CallGraph,
    config::WavesPerEu,
    llvm::Function,
    passes::{
        dynamic_lds, early_allocas, early_inlining, global_pointers, invariant_loads,
        kernarg_preload, norecurse, strength_reduction, unroll_loads, version_loops, waves_per_eu,
    },
    support::Result,
    workarounds::Stage,
};
use std::collections::HashSet;

const ADDRESS_PASSES: &str =
    "function(loop(loop-reduce),separate-const-offset-from-gep,early-cse<memssa>)";

/// What an error of this stage starts with.
pub const OPTIMIZE_FAILED: &str = "Could not optimize LLVM IR";

/// The whole stage, where no hook takes its place.
pub fn optimize(Linked(mut unit): Linked) -> Result<Optimized> {
    let outcome = optimize_in_place(&mut unit);
    unit.end_step(outcome, None).map(Optimized)
}

pub fn optimize_in_place(unit: &mut Unit) -> Result<()> {
    let outcome = run_default_pipeline(unit).map_err(|error| error.within(OPTIMIZE_FAILED));
    outcome.and(unit.dump.module(Snapshot::Optimized, &mut unit.module))
}

/// Whether the default pipeline may change the unit with `version-loops`.
pub fn may_version_loops(unit: &Unit) -> bool {
    let mut functions = unit.module.definitions();
    versions_loops(unit) && functions.any(version_loops::is_worth_a_look)
}

fn versions_loops(unit: &Unit) -> bool {
    let option = unit.settings.options.version_loops();
    option.unwrap_or(unit.machine.opt_level() >= 2 && !unit.settings.options.back_end_only())
}

pub fn run_default_pipeline(unit: &mut Unit) -> Result<()> {
    let _span = tracing::info_span!("optimize").entered();
    let settings = unit.settings.clone();
    let (options, target) = (&settings.options, &settings.target);
    unit.verify_if_touched()?;
    // A hook may have set another level through the raw handle.
    let level = unit.machine.opt_level();
    unit.machine.set_opt_level(level);

    norecurse::before_pipeline(&mut unit.module, &mut unit.machine, options)?;
    if let Some(pipeline) = options.llvm_pre_passes() {
        unit.run_user_passes(&pipeline)?;
    }
    if versions_loops(unit) {
        promote_accumulators(unit)?;
    }
    match options.llvm_pipeline() {
        Some(pipeline) => unit.run_user_passes(&pipeline)?,
        // What is left is the inlining that the IR demands, and the target's own lowering.
        None if options.back_end_only() => unit.run_passes("default<O0>")?,
        None => {
            if level > 0 {
                early_inlining::run(&mut unit.module, &mut unit.machine)?;
            }
            unit.run_passes(&format!("default<O{level}>"))?;
            if level == 3 {
                unroll_loads::run(&mut unit.module, &mut unit.machine, target)?;
            }
        }
    }
    if let Some(pipeline) = options.llvm_post_passes() {
        unit.run_user_passes(&pipeline)?;
    }
    if level == 0 {
        // Higher levels do this themselves. It carries the arguments' address space to accesses.
        unit.run_passes("function(infer-address-spaces)")?;
    }
    global_pointers::run(&unit.module, options.assume_global_pointers());
    if options.address_passes() {
        unit.work_round(Stage::AddressPasses);
        unit.run_passes(ADDRESS_PASSES)?;
    }
    norecurse::after_pipeline(&mut unit.module, &mut unit.machine, options)?;
    early_allocas::run(&unit.module);
    invariant_loads::run(&unit.module);
    if level > 0 && !options.address_passes() {
        let kernels = &unit.info.kernels;
        let is_versioned = |it: Function| {
            kernels
                .get(&it.name())
                .is_some_and(|it| it.versioned_loops.is_some())
        };
        strength_reduction::run(&mut unit.module, is_versioned, &mut unit.machine, target)?;
    }
    if let Some(threshold) = options.dynamic_lds_threshold() {
        promote_lds(unit, threshold);
    }
    if options.waves_per_eu() == Some(WavesPerEu::Auto) {
        let dynamic_lds_bytes = |kernel: Function| unit.info.dynamic_lds_bytes(&kernel.name());
        waves_per_eu::derive(&unit.module, target, dynamic_lds_bytes);
    }
    if options.kernarg_preload() {
        kernarg_preload::run(&unit.module, target);
    }
    Ok(())
}

fn promote_accumulators(unit: &mut Unit) -> Result<()> {
    let _span = tracing::info_span!("version_loops").entered();
    unit.verify_if_touched()?;
    let mut spared = HashSet::new();
    let unversioned = &unit.variation.unversioned_kernels;
    if !unversioned.is_empty() {
        let graph = CallGraph::new(&unit.module);
        let kernels = unversioned.iter().filter_map(|it| unit.module.function(it));
        spared.extend(
            kernels
                .flat_map(|it| graph.reachable(it))
                .map(|it| it.name()),
        );
    }
    let changed = version_loops::run(&mut unit.module, &mut unit.machine, &spared)?;
    if changed.is_empty() {
        return Ok(());
    }
    let graph = CallGraph::new(&unit.module);
    for kernel in unit.module.kernels() {
        for count in graph
            .reachable(kernel)
            .iter()
            .filter_map(|it| changed.get(&it.name()))
        {
            *unit
                .info
                .kernel_mut(&kernel.name())
                .versioned_loops
                .get_or_insert(0) += count;
        }
    }
    Ok(())
}

fn promote_lds(unit: &mut Unit, threshold: u64) {
    for promotion in dynamic_lds::run(&mut unit.module, threshold) {
        for kernel in &promotion.kernels {
            let info = unit.info.kernel_mut(kernel);
            info.dynamic_lds_bytes += promotion.bytes;
            info.lds_buffers.extend_from_slice(&promotion.buffers);
        }
    }
}
