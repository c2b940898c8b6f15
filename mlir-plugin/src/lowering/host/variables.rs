//! Outlining copies a variable into the module of each launch that uses it, so that none of them
//! sees what the host or another launch writes.

use crate::{
    lowering::aliases::{loses_track, uses_of},
    mlir::{Editor, LDS, Located, Op},
};
use mlir_hsaco_core::internal::reachable;
use std::collections::{HashMap, HashSet};

/// The addresses of the `gpu.module`s under the root.
pub fn modules(editor: &Editor) -> HashSet<usize> {
    let modules = editor.operation().gpu_modules().into_iter();
    modules.map(|it| it.operation().address()).collect()
}

/// An error for each variable that is written, and of which several copies are in use. The modules
/// that were there before outlining have variables of their own.
pub fn check<'c>(editor: &Editor<'c>, earlier_modules: &HashSet<usize>) -> Vec<Located<'c>> {
    let mut errors = Vec::new();
    // For each of the host's variables, the operations that take its address or a copy's.
    let mut uses: HashMap<Op, Vec<Op>> = HashMap::new();
    let mut variables = Vec::new();
    for op in editor.root().nested() {
        if let Some(variable) = original(op, earlier_modules)
            && is_shared_state(variable)
            && may_run(op)
        {
            uses.entry(variable).or_default().push(op);
            variables.push(variable);
        }
    }
    for variable in variables {
        let Some(uses) = uses.remove(&variable) else {
            continue;
        };
        let copies: HashSet<_> = uses.iter().map(|&op| named_variable(op)).collect();
        let mut in_launches = uses
            .iter()
            .filter(|&&op| named_variable(op) != Some(variable));
        if copies.len() > 1
            && uses.iter().copied().any(may_write)
            && let Some(&op) = in_launches.next()
        {
            errors.push(editor.summarize(op).location.error(format!(
                "this launch shares the mutable global '{}' with the host or another launch, but \
                 each gets a copy of its own. Take its address outside the launch, in memory that \
                 the device can reach, or make it constant",
                variable.string("sym_name")
            )));
        }
    }
    errors
}

fn named_variable(op: Op) -> Option<Op> {
    match op.name() {
        "memref.get_global" => op.look_up(op.string("name")),
        "llvm.mlir.addressof" => op.look_up(op.string("global_name")),
        _ => None,
    }
}

/// The host's variable that the operation names, or names a copy of.
fn original<'e>(op: Op<'e>, earlier_modules: &HashSet<usize>) -> Option<Op<'e>> {
    let variable = named_variable(op)?;
    let holder = variable.parent()?;
    if holder.name() != "gpu.module" {
        return Some(variable);
    }
    if earlier_modules.contains(&holder.operation().address()) {
        return None;
    }
    holder.parent()?.look_up(variable.string("sym_name"))
}

/// LDS lasts for one work-group, so copies of it are no loss.
fn is_shared_state(variable: Op) -> bool {
    let space = match variable.attribute("type").and_then(|it| it.as_type()) {
        Some(ty) => ty.address_space(),
        None => variable.integer("addr_space"),
    };
    !variable.is_function() && !variable.has_attribute("constant") && space != LDS
}

/// The host keeps a private function that only kernels call, but never runs it.
fn may_run(op: Op) -> bool {
    let callers = reachable([op], |it| {
        it.function()
            .filter(|function| function.is_private())
            .map_or(Vec::new(), Op::symbol_users)
    });
    callers
        .iter()
        .any(|it| !it.function().is_some_and(Op::is_private))
}

fn may_write(address: Op) -> bool {
    uses_of(address.results()[0])
        .into_iter()
        .any(|(user, view)| {
            let only_reads =
                user.callee().is_some() || user.has_no_effects() || user.only_reads(view);
            !only_reads || user.is_terminator() || loses_track(user, view)
        })
}
