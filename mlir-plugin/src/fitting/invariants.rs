//! Values of a kernel that are the same for a whole launch, and that the host can compute too.

use super::{Fitting, signature::Argument};
use crate::{
    analysis::{Field, LaunchSite, axis_of},
    lowering::{Snippet, Val},
    mlir::{Op, TypeKind, Value},
};
use mlir_hsaco_core::internal::try_reachable;
use std::collections::HashMap;

/// These give the same low bits, however wide an `index` is.
const MODULAR: [&str; 10] = [
    "arith.addi",
    "arith.andi",
    "arith.constant",
    "arith.muli",
    "arith.ori",
    "arith.subi",
    "arith.xori",
    "index.add",
    "index.constant",
    "index.mul",
];
/// These cannot trap either.
const SAFE: [&str; 19] = [
    "arith.cmpi",
    "arith.extsi",
    "arith.extui",
    "arith.index_cast",
    "arith.index_castui",
    "arith.maxsi",
    "arith.maxui",
    "arith.minsi",
    "arith.minui",
    "arith.select",
    "arith.shli",
    "arith.shrsi",
    "arith.shrui",
    "arith.trunci",
    "index.casts",
    "index.castu",
    "index.maxs",
    "index.mins",
    "index.sub",
];
/// The most operations that the host repeats for one value.
const MAX_OPERATIONS: usize = 64;

pub struct Invariant<'e> {
    value: Value<'e>,
    /// Whether the kernel will know it when it is compiled.
    pub is_constant: bool,
}

impl<'e> Invariant<'e> {
    pub fn of(
        value: Value<'e>,
        fitting: &Fitting<'e, '_>,
        arguments: &[Argument<'e>],
    ) -> Option<Self> {
        let (mut is_constant, mut budget) = (true, 0..MAX_OPERATIONS);
        let step = |value: Value<'e>| {
            budget.next().ok_or(())?;
            if let Some(index) = parameter(fitting, value) {
                is_constant &= arguments[index].constant.is_some();
                return Ok(Vec::new());
            }
            let op = value.definition().ok_or(())?;
            if let Some((index, field)) = size_of_parameter(fitting, op) {
                is_constant &= arguments[index].fields.contains_key(&field);
                return Ok(Vec::new());
            }
            if matches!(op.name(), "gpu.block_dim" | "gpu.grid_dim") {
                is_constant = false;
                return Ok(Vec::new());
            }
            is_same_on_host(op, fitting)
                .then(|| op.operands())
                .ok_or(())
        };
        try_reachable([value], step).ok()?;
        Some(Self { value, is_constant })
    }

    pub fn on_host(
        &self,
        s: &Snippet<'e>,
        fitting: &Fitting<'e, '_>,
        launch: &LaunchSite<'e>,
    ) -> Val<'e> {
        repeat(self.value, s, (fitting, launch), &mut HashMap::new())
    }
}

fn parameter(fitting: &Fitting, value: Value) -> Option<usize> {
    let (function, index) = value.as_parameter()?;
    (function == fitting.kernel && index < fitting.launches[0].arguments.len()).then_some(index)
}

fn size_of_parameter(fitting: &Fitting, op: Op) -> Option<(usize, Field)> {
    if op.name() != "memref.dim" {
        return None;
    }
    let dimension = usize::try_from(op.operand(1).constant()?).ok()?;
    let index = parameter(fitting, op.operand(0))?;
    (dimension < op.operand(0).ty().rank()).then_some((index, Field::Size(dimension)))
}

fn is_same_on_host(op: Op, fitting: &Fitting) -> bool {
    let (name, types) = (op.name(), op.types());
    if !types
        .iter()
        .all(|it| matches!(it.kind(), TypeKind::Integer | TypeKind::Index))
    {
        return false;
    }
    let divides_safely = || op.operand(1).constant().is_some_and(|it| it > 0);
    let is_safe = SAFE.contains(&name)
        || name.starts_with("arith.")
            && (name.contains("div") || name.contains("rem"))
            && divides_safely()
        || name == "affine.apply" && !op.has_variable_divisor();
    let has_narrow_index =
        fitting.index_bits < 64 && types.iter().any(|it| it.kind() == TypeKind::Index);
    MODULAR.contains(&name) || is_safe && !has_narrow_index
}

fn repeat<'e>(
    value: Value<'e>,
    s: &Snippet<'e>,
    (fitting, launch): (&Fitting<'e, '_>, &LaunchSite<'e>),
    done: &mut HashMap<Value<'e>, Val<'e>>,
) -> Val<'e> {
    if let Some(&known) = done.get(&value) {
        return known;
    }
    if let Some(index) = parameter(fitting, value) {
        return s.input(launch.arguments[index]);
    }
    let op = value.definition().expect("the value is invariant");
    let size = |sizes: [Value<'e>; 3]| s.cast("index_castui", s.input(sizes[axis_of(op)]), "index");
    let result = match op.name() {
        "gpu.block_dim" => size(launch.block),
        "gpu.grid_dim" => size(launch.grid),
        _ => {
            let operands = op.operands().into_iter();
            let operands: Vec<_> = operands
                .map(|it| repeat(it, s, (fitting, launch), done))
                .collect();
            s.repeat(op, &operands, &op.result_types())[0]
        }
    };
    done.insert(value, result);
    result
}
