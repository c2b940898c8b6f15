//! Whether a module can be divided before the optimiser, or only before the back end.
//!
//! The optimiser treats a function by all of its callers: it inlines one that has a single caller,
//! and passes in a constant that all callers agree on. In a part, a function has fewer callers. That
//! must not change a float, an export or whether the module compiles.

use super::groups::{Graph, is_in_lds, is_large_constant};
use crate::{
    analysis::{float_freedom::has_float_freedom, imports, readers},
    checks::intrinsics,
    llvm::{Function, Global, Instruction, Module, Value},
    stages::{Linked, Unit, may_version_loops},
    support::reachable,
};
use std::{cell::LazyCell, collections::HashSet};

pub enum Cut {
    BeforeOptimizer,
    BeforeBackEnd,
}

pub fn choose_cut(Linked(unit): &Linked) -> Cut {
    if !may_be_divided(unit) {
        return Cut::BeforeOptimizer;
    }
    let _span = tracing::info_span!("split").entered();
    let graph = Graph::new(&unit.module);
    let ties = optimizer_ties(&graph, unit);
    let has_ties = !ties.is_empty() && graph.groups(&ties).len() < graph.groups(&[]).len();
    // A second try without `version-loops` starts before the optimiser, and matters more than threads.
    if (has_ties || optimizer_needs_whole(unit)) && !may_version_loops(unit) {
        return Cut::BeforeBackEnd;
    }
    Cut::BeforeOptimizer
}

pub fn may_be_divided(unit: &Unit) -> bool {
    unit.settings.options.split_kernels() != Some(false) && unit.module.kernels().nth(1).is_some()
}

pub fn optimizer_needs_whole(unit: &Unit) -> bool {
    let (module, settings) = (&unit.module, &unit.settings);
    let options = &settings.options;
    let has_users_passes = options.has_users_passes() || !options.llvm_options().is_empty();
    // A library call that the optimiser makes is linked afterwards, and may need what is defined here.
    let mut exports = module.defined_globals().filter(|it| !it.is_local());
    let serves_libraries = settings.libraries.has_own() || exports.any(has_library_name);
    // These are errors unless the optimiser removes them.
    let unavailable = intrinsics::unavailable(module, &settings.target, module.instructions());
    has_users_passes || serves_libraries || !imports(module).is_empty() || !unavailable.is_empty()
}

/// The globals that the optimiser must see together with all of their users.
pub fn optimizer_ties<'m>(graph: &Graph<'m>, unit: &Unit) -> Vec<Global<'m>> {
    let module = graph.module;
    let run_time = LazyCell::new(|| run_time_values(module));
    let is_run_time = |value| run_time.contains(&value);

    let mut ties = float_ties(graph, is_run_time);
    // It is exported unless every use is optimised away.
    ties.extend(
        module
            .globals()
            .filter(|it| it.is_visible() && !it.is_root()),
    );
    for variable in module.variables() {
        if is_large_constant(variable) {
            // The other parts would lack its value, and so could not fold a read.
            let is_opaque = |read: &Instruction<'m>| read.operands().any(is_run_time);
            if !readers(variable.into(), None).is_some_and(|all| all.iter().all(is_opaque)) {
                ties.push(*variable);
            }
        } else if is_in_lds(variable) && unit.settings.options.dynamic_lds_threshold().is_some() {
            // Kernels share a layout through such a function, unless it is inlined.
            let users = graph.users_of(*variable);
            ties.extend(users.filter(|user| !user.is_kernel_definition()));
        }
    }
    ties
}

/// The functions whose inlining may change a float.
fn float_ties<'m>(graph: &Graph<'m>, is_run_time: impl Fn(Value<'m>) -> bool) -> Vec<Global<'m>> {
    let module = graph.module;
    if !module.instructions().any(|it| it.ty().scalar().is_float()) {
        return Vec::new();
    }
    // Operations are fused and regrouped only where they meet, so any call near them counts.
    let is_free = |function: &Function| function.instructions().any(has_float_freedom);
    let free = module.definitions().filter(is_free).map(|it| *it);
    let mut callees = reachable(free, |it| graph.users_of(it));
    // LLVM computes a function of constants itself, and more exactly than the chip would.
    for call in own_functions(module).flat_map(Function::instructions) {
        if let Some(callee) = call.callee()
            && !callee.is_declaration()
            && !callee.name().starts_with("__ockl_")
            && !call.arguments().all(&is_run_time)
        {
            callees.push(*callee);
        }
    }
    let mut ties = graph.closure(&callees);
    // The library's queries of ids and sizes are always inlined, and have no floats.
    ties.retain(|it| it.as_function().is_some() && !it.is_declaration());
    ties.retain(|it| !it.name().starts_with("__ockl_get_"));
    ties
}

/// The device libraries' names start so, their private ones too.
fn has_library_name(global: Global) -> bool {
    global.name().starts_with("__oc")
}

fn own_functions(module: &Module) -> impl Iterator<Item = Function<'_>> {
    let functions = module.definitions();
    functions.filter(|it| !has_library_name(**it))
}

/// The values that depend on a parameter or on where the work-item is.
fn run_time_values(module: &Module) -> HashSet<Value<'_>> {
    let is_query =
        |it: Function| it.name().contains(".id.") || it.name().starts_with("__ockl_get_");
    let queries = module.functions().filter(|&it| is_query(it));
    let ids = queries.flat_map(Function::calls).map(Value::from);
    let parameters = own_functions(module).flat_map(Function::parameters);
    let values = reachable(parameters.chain(ids), Value::users);
    values.into_iter().collect()
}
