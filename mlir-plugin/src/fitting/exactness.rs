//! Whether a kernel's floats have the same bits, whatever the optimiser is told of its arguments.
//!
//! Two things let them differ. Fast-math flags leave the optimiser a choice. And LLVM computes a
//! function such as `exp` of a constant with the host's library, which rounds in its own way.

use super::{Fitting, signature::Argument};
use crate::{
    analysis::{axis_of, sources_of, strip_views},
    mlir::{Op, Value},
};
use mlir_hsaco_core::{FpContract, internal::reachable};
use std::collections::{HashMap, HashSet};

/// The operations of `math` that have one right result.
const EXACT: [&str; 19] = [
    "absf",
    "absi",
    "ceil",
    "clampf",
    "copysign",
    "ctlz",
    "ctpop",
    "cttz",
    "floor",
    "fma",
    "ipowi",
    "isfinite",
    "isinf",
    "isnan",
    "isnormal",
    "round",
    "roundeven",
    "sqrt",
    "trunc",
];
const FREEDOMS: [&str; 6] = ["<fast>", "reassoc", "contract", "arcp", "afn", "nsz"];

pub fn has_fixed_results<'e>(fitting: &Fitting<'e, '_>, arguments: &[Argument<'e>]) -> bool {
    let options = fitting.options;
    if options.unsafe_math() || options.fp_contract() == FpContract::Fast {
        // The user has given them up.
        return true;
    }
    let operations = fitting.analyses.symbols.operations_from(fitting.kernel);
    if operations.iter().any(|&it| has_freedom(it)) {
        return false;
    }
    let approximate = operations.iter().filter(|&&it| is_approximate(it));
    let mut operands: Vec<_> = approximate.flat_map(|it| it.operands()).collect();
    operands.retain(|it| !it.is_defined_by("arith.constant"));
    if operands.is_empty() {
        return true;
    }
    let varying = varying_values(fitting, arguments, &operations);
    operands.iter().all(|it| varying.contains(it))
}

fn has_freedom(op: Op) -> bool {
    let flags = op
        .attribute("fastmath")
        .or_else(|| op.attribute("fastmathFlags"));
    flags.is_some_and(|flags| FREEDOMS.iter().any(|it| flags.text().contains(it)))
}

fn is_approximate(op: Op) -> bool {
    let has_floats = || op.result_types().iter().any(|it| it.element().is_float());
    match op.name().split_once('.') {
        Some(("math", name)) => !EXACT.contains(&name),
        Some(("complex", name)) => !["add", "sub", "mul", "re", "im", "create"].contains(&name),
        Some(("llvm", name)) => {
            (name.starts_with("intr.") || name.starts_with("call")) && has_floats()
        }
        Some(("rocdl", _)) => op.result_types().iter().any(|it| it.is_float()),
        _ => false,
    }
}

/// Those that fitting cannot make constants of.
fn varying_values<'e>(
    fitting: &Fitting<'e, '_>,
    arguments: &[Argument<'e>],
    operations: &[Op<'e>],
) -> HashSet<Value<'e>> {
    let parameters = fitting.kernel.parameters().into_iter().zip(arguments);
    let unknown =
        parameters.filter(|(it, argument)| !it.ty().is_memref() && argument.constant.is_none());
    let mut seeds: Vec<_> = unknown.map(|(it, _)| it).collect();
    let is_id = |it: &&Op| matches!(it.name(), "gpu.thread_id" | "gpu.global_id");
    let is_one_item = |op: Op| {
        let axis = axis_of(op);
        fitting.common(|it| fitting.analyses.constants.integer(it.block[axis])) == Some(1)
    };
    seeds.extend(
        operations
            .iter()
            .filter(is_id)
            .filter(|&&it| !is_one_item(it))
            .flat_map(|it| it.results()),
    );

    let loads = || {
        operations
            .iter()
            .copied()
            .filter(|&it| !buffers_of(it, false).is_empty())
    };
    let optimistic = spread(fitting, operations, &seeds, loads());
    // A constant that is stored may be forwarded to a load.
    let mut given_constants = HashSet::new();
    for &op in operations {
        let is_data = |it: &Value| it.ty().scalar().is_float();
        if op
            .operands()
            .iter()
            .any(|it| is_data(it) && !optimistic.contains(it))
        {
            given_constants.extend(buffers_of(op, true));
        }
    }
    let sure = loads().filter(|&it| {
        !buffers_of(it, false)
            .iter()
            .any(|it| given_constants.contains(it))
    });
    spread(fitting, operations, &seeds, sure)
}

fn buffers_of(op: Op<'_>, is_written: bool) -> Vec<Value<'_>> {
    let accesses = op.accesses().unwrap_or_default().into_iter();
    accesses
        .filter(|it| it.1 == is_written)
        .map(|it| strip_views(it.0))
        .collect()
}

/// What is computed from the seeds and the loads' results.
fn spread<'e>(
    fitting: &Fitting<'e, '_>,
    operations: &[Op<'e>],
    seeds: &[Value<'e>],
    loads: impl Iterator<Item = Op<'e>>,
) -> HashSet<Value<'e>> {
    let symbols = &fitting.analyses.symbols;
    let mut dependents = HashMap::<_, Vec<_>>::new();
    for &op in operations {
        let operands = if op.has_no_effects() {
            op.operands()
        } else {
            Vec::new()
        };
        let results = op.results().into_iter().map(|it| (it, &operands[..]));
        let arguments = if op.is_terminator() {
            op.block_arguments()
        } else {
            Vec::new()
        };
        for (value, operands) in results.chain(arguments.into_iter().map(|it| (it, &[][..]))) {
            for source in sources_of(value, symbols).unwrap_or_else(|| operands.to_vec()) {
                dependents.entry(source).or_default().push(value);
            }
        }
    }
    // The body of a `linalg` operation is given what that reads.
    let loaded = loads.flat_map(|it| [it.results(), it.body_arguments()].concat());
    let found = reachable(seeds.iter().copied().chain(loaded), |it| {
        dependents.get(&it).cloned().unwrap_or_default()
    });
    found.into_iter().collect()
}
