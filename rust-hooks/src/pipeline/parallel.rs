//! Runs the dear stages on a module's kernels side by side, as happens unless `split-kernels` is set.

use super::{
    balance::Costs,
    compilation::Compilation,
    partition::{Graph, Roles, may_serve_libraries},
};
use crate::{
    llvm::{Format, Module},
    stages::{Legal, Linked, Splittable, Unit},
    support::Result,
    values::{Executor, FinalIr, Relocatable},
};
use std::cmp::Reverse;
use tracing::info_span;

/// The stages that are left. They get the executor only if splitting has yet to be tried.
type Rest<'a, Stage> = &'a (dyn Fn(Stage, Option<&Executor>) -> Result<Vec<Relocatable>> + Sync);

struct Part {
    /// For each definition of the module, whether the part has it.
    is_member: Vec<bool>,
    roles: Roles,
    cost: usize,
}

/// Splits before the optimiser, unless something from there on must see the whole module.
pub fn from_optimizer(
    linked: Linked,
    compilation: Compilation,
    executor: Option<&Executor>,
    rest: Rest<Linked>,
) -> Result<Vec<Relocatable>> {
    let (unit, settings) = (&linked.0, &compilation.recipe.settings);
    let options = &settings.options;
    let passes = [
        options.llvm_pre_passes(),
        options.llvm_pipeline(),
        options.llvm_post_passes(),
    ];
    // What is linked late would be in each part, with a library's variables.
    let must_stay_whole = compilation.recipe.hooks.is_custom
        || passes.iter().any(Option::is_some)
        || settings.libraries.has_own()
        || may_serve_libraries(&unit.module, &settings.libraries);
    match executor {
        Some(executor) if !must_stay_whole => split(linked, compilation, executor, rest),
        _ => rest(linked, executor),
    }
}

/// Splits before the back end, unless that has been tried before.
pub fn from_back_end(
    legal: Legal,
    compilation: Compilation,
    executor: Option<&Executor>,
    rest: Rest<Legal>,
) -> Result<Vec<Relocatable>> {
    match executor {
        Some(executor) => split(legal, compilation, executor, rest),
        None => rest(legal, None),
    }
}

fn split<Stage: Splittable>(
    stage: Stage,
    whole: Compilation,
    executor: &Executor,
    rest: Rest<Stage>,
) -> Result<Vec<Relocatable>> {
    let mut unit = stage.into_unit();
    let splitting = info_span!("split").entered();
    let parts = plan(&unit);
    if parts.is_empty() {
        drop(splitting);
        return rest(Stage::from_unit(unit), None);
    }
    // The order of a value's uses can steer LLVM, so it is kept.
    let bitcode = unit.module.write(Format::ExactBitcode)?;
    let template = unit.into_template();
    drop(splitting);

    let dumps: Vec<_> = parts.iter().map(|_| whole.dump.for_part()).collect();
    let mut order: Vec<_> = (0..parts.len()).collect();
    order.sort_by_key(|&index| Reverse(parts[index].cost));
    let outcome = whole.run_each(executor, &order, |index| {
        let _span = info_span!("part", index).entered();
        let read = || Module::parse_part(&bitcode, &parts[index].is_member, whole.guard);
        let module = info_span!("split").in_scope(read)?;
        parts[index].roles.apply(&module);
        let unit = template.unit_for(module, dumps[index].clone(), index == 0);
        rest(Stage::from_unit(unit), None)
    });
    whole.dump.gather(&dumps, whole.guard)?;
    let objects = outcome?;
    write_isa(&objects, whole)?;
    Ok(objects)
}

/// Empty if the unit is to stay in one piece.
fn plan(unit: &Unit) -> Vec<Part> {
    let module = &unit.module;
    // A hook may have set anything on the machine. printf's formats would be in each part.
    if unit.machine.is_exposed() || !module.printf_formats().is_empty() {
        return Vec::new();
    }
    let Some(graph) = Graph::new(module) else {
        return Vec::new();
    };
    let costs = Costs::new(module, &graph);
    let groups = costs.balance(&graph.groups(true));
    if groups.len() < 2 {
        return Vec::new();
    }
    let mut parts = Vec::new();
    for (part, group) in graph.parts(&groups).into_iter().zip(&groups) {
        parts.push(Part {
            is_member: module.mark_definitions(&part.members),
            roles: part.roles,
            cost: costs.of_part(group),
        });
    }
    parts
}

fn write_isa(objects: &[Relocatable], whole: Compilation) -> Result<()> {
    if !whole.dump.is_on() {
        return Ok(());
    }
    let parts: Vec<_> = objects
        .iter()
        .flat_map(|it| it.info.final_ir.clone())
        .collect();
    let merged = FinalIr::merge(&parts, whole.guard)?;
    whole
        .dump
        .isa(&merged.isa(&whole.recipe.settings.target, whole.guard)?)
}
