//! Values that only pass on other values: through branches, loops and calls.

use super::Symbols;
use crate::mlir::{Op, Value};

const BRANCHES: [&str; 5] = [
    "scf.if",
    "scf.index_switch",
    "scf.execute_region",
    "affine.if",
    "memref.alloca_scope",
];
const LOOPS: [&str; 3] = ["scf.for", "affine.for", "scf.while"];

/// Whether it does nothing but run its regions, one at a time and on its own thread.
pub fn is_plain_flow(op: Op) -> bool {
    BRANCHES.contains(&op.name()) || LOOPS.contains(&op.name())
}

/// The values that `value` is always one of, or `None` if it is made here. An argument of a function
/// with unknown callers can be others too.
pub fn sources_of<'e>(value: Value<'e>, symbols: &Symbols<'e>) -> Option<Vec<Value<'e>>> {
    if let Some(op) = value.definition() {
        let index = op.results().iter().position(|&it| it == value)?;
        return sources_of_result(op, index, symbols);
    }
    let (block, index) = value.as_argument()?;
    if !block.is_in_entry_block() {
        return value.incoming();
    }
    let outer = block.parent()?;
    match (outer.name(), block.name()) {
        _ if outer.is_function() => operands_at(symbols.calls(outer), index),
        ("scf.for" | "affine.for", _) => sources_of_result(outer, index.checked_sub(1)?, symbols),
        ("scf.while", "scf.yield") => sources_of_result(outer, index, symbols),
        ("scf.while", _) => operands_at(vec![outer, outer.exits().pop()?], index),
        _ => None,
    }
}

fn sources_of_result<'e>(
    op: Op<'e>,
    index: usize,
    symbols: &Symbols<'e>,
) -> Option<Vec<Value<'e>>> {
    match op.name() {
        "arith.select" if !op.operand(0).ty().is_vector() => Some(op.operands()[1..].to_vec()),
        "func.call" => operands_at(symbols.callee(op)?.exits(), index),
        "scf.while" => Some(vec![op.exits()[0].operand(index + 1)]),
        "scf.for" | "affine.for" => {
            let operands = op.operands();
            let initial = operands[operands.len() - op.results().len() + index];
            Some(vec![initial, op.exits()[0].operand(index)])
        }
        name if BRANCHES.contains(&name) => operands_at(op.exits(), index),
        _ => None,
    }
}

fn operands_at(ops: Vec<Op<'_>>, index: usize) -> Option<Vec<Value<'_>>> {
    let operands = ops.into_iter().map(|op| op.operands().get(index).copied());
    operands.collect()
}
