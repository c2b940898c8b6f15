//! Whether all work-items of a group are sure to reach an operation, equally often.
//!
//! Each fact rests on others, and the answer is yes if none of those may be false. So facts that rest
//! on each other hold, as for a loop's counter and its branch.

use crate::mlir::{Op, PRIVATE, Value};
use mlir_hsaco_core::internal::{reachable, try_reachable};
use std::collections::HashSet;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact<'e> {
    AllReach(Op<'e>),
    IsUniform(Value<'e>),
}

use Fact::{AllReach, IsUniform};

pub fn all_items_reach(op: Op) -> bool {
    try_reachable([AllReach(op)], |fact| {
        let premises = match fact {
            AllReach(op) => premises_of_reaching(op),
            IsUniform(value) => premises_of_value(value),
        };
        premises.ok_or(())
    })
    .is_ok()
}

/// The calls of a function, unless something else names it.
fn calls_of(function: Op) -> Option<Vec<Op>> {
    let users = function.symbol_users();
    users
        .iter()
        .all(|it| it.callee() == Some(function))
        .then_some(users)
}

fn premises_of_reaching(op: Op) -> Option<Vec<Fact>> {
    let (mut premises, outer) = (Vec::new(), op.parent()?);
    for branch in controlling_branches(op) {
        premises.extend([AllReach(branch), IsUniform(*branch.operands().first()?)]);
    }
    if !outer.is_function() {
        premises.push(AllReach(outer));
        premises.extend(control_operands(outer)?.into_iter().map(IsUniform));
    } else if !outer.is_kernel() {
        premises.extend(calls_of(outer)?.into_iter().map(AllReach));
    }
    Some(premises)
}

/// The branches of its region with one way that must come to the operation, and one that need not.
fn controlling_branches(op: Op) -> Vec<Op> {
    let block = op.terminator();
    let mut earlier = reachable(block.predecessors(), Op::predecessors);
    let mut exits = reachable(earlier.clone(), Op::successors);
    exits.retain(|it| *it != block && it.successors().is_empty());
    let avoiding = reachable(exits, |it| {
        it.predecessors().into_iter().filter(|it| *it != block)
    });
    let avoiding: HashSet<_> = avoiding.into_iter().collect();
    earlier.retain(|branch| {
        let ways: Vec<_> = branch
            .successors()
            .iter()
            .map(|it| avoiding.contains(it))
            .collect();
        ways.contains(&true) && ways.contains(&false)
    });
    earlier
}

/// The values that decide whether, and how often, an operation runs its regions.
fn control_operands(op: Op) -> Option<Vec<Value>> {
    let mut operands = op.operands();
    match op.name() {
        "scf.for" => operands.truncate(3),
        "scf.while" => operands = vec![op.body().pop()?.operand(0)],
        "scf.if" | "scf.index_switch" | "affine.for" | "affine.if" => {}
        "scf.execute_region" | "memref.alloca_scope" => {}
        _ => return None,
    }
    Some(operands)
}

fn premises_of_value(value: Value) -> Option<Vec<Fact>> {
    let sources = match (value.definition(), value.as_argument()) {
        (Some(op), _) if op.name() == "gpu.all_reduce" => return Some(vec![AllReach(op)]),
        (Some(op), _) if keeps_uniformity(op) => op.operands(),
        (_, Some((block, index))) if block.is_in_entry_block() => {
            sources_of_entry(value, block, index)?
        }
        (_, Some((block, _))) => {
            let mut premises: Vec<_> = value.incoming()?.into_iter().map(IsUniform).collect();
            // All must come by the same edge.
            for branch in block.predecessors() {
                premises.push(AllReach(branch));
                if branch.successors().len() > 1 {
                    premises.push(IsUniform(*branch.operands().first()?));
                }
            }
            return Some(premises);
        }
        _ => return None,
    };
    Some(sources.into_iter().map(IsUniform).collect())
}

/// The values that an argument of a region is made from.
fn sources_of_entry<'e>(
    argument: Value<'e>,
    block: Op<'e>,
    index: usize,
) -> Option<Vec<Value<'e>>> {
    let outer = block.parent()?;
    if outer.is_kernel() {
        return (argument.ty().address_space() != PRIVATE).then(Vec::new);
    }
    if outer.is_function() {
        let calls = calls_of(outer).filter(|calls| !calls.is_empty())?;
        return calls
            .iter()
            .map(|call| call.operands().get(index).copied())
            .collect();
    }
    match (outer.name(), block.name()) {
        // A loop's counter is as uniform as its bounds.
        ("scf.for" | "affine.for", _) if index == 0 => control_operands(outer),
        ("scf.while", "scf.yield") => Some(vec![outer.body().pop()?.operand(index + 1)]),
        ("scf.while", _) => {
            let is_last = |it: &Op| it.parent() == Some(outer) && it.name() == "scf.yield";
            let last = outer.nested().into_iter().find(is_last)?;
            Some(vec![outer.operand(index), last.operand(index)])
        }
        _ => None,
    }
}

/// Whether it gives each work-item the same results, given the same operands.
fn keeps_uniformity(op: Op) -> bool {
    match op.name() {
        "gpu.block_id" | "gpu.block_dim" | "gpu.grid_dim" | "gpu.subgroup_size" => true,
        "affine.apply" | "affine.min" | "affine.max" | "affine.load" => true,
        "memref.dim" | "memref.load" | "memref.subview" | "memref.cast" => true,
        // Fitting makes a kernel's memrefs of these.
        "builtin.unrealized_conversion_cast" | "llvm.insertvalue" | "llvm.mlir.poison" => true,
        _ => matches!(op.dialect(), "arith" | "index" | "math"),
    }
}
