//! LLVM merges bitwise operations into `v_bitop3`, and works out its truth table as it goes. If the
//! expression uses one bitwise value twice, one use gets the column of another operand.

use super::tools::*;
use std::collections::HashSet;

pub const WORKAROUND: Workaround = Workaround {
    name: "three-way-bits",
    reports: &[198556],
    versions: &[22],
    chips: &["gfx950", "gfx125*"],
    remedy: Remedy::hide(&["and", "or", "xor"], hide_shared_values),
};

/// An expression with more operations has more than three operands.
const MAX_OPERATIONS: usize = 32;

fn hide_shared_values<'m>(root: Instruction<'m>, _: &Context<'m>) {
    if root.ty().lane_bits() == 1 {
        return;
    }
    // Selection turns each form of a masked merge into the other, which uses another value twice.
    for shared in merged_values(root).into_iter().filter_map(as_bitwise) {
        wrap_result(shared, hidden);
    }
    while let Some(shared) = find_shared(root) {
        wrap_result(shared, hidden);
    }
}

fn find_shared(root: Instruction<'_>) -> Option<Instruction<'_>> {
    let (mut seen, mut pending) = (HashSet::new(), vec![root]);
    while let Some(operation) = pending.pop() {
        for operand in operation.operands().filter_map(as_bitwise) {
            if !seen.insert(operand) {
                return Some(operand);
            }
            if seen.len() < MAX_OPERATIONS {
                pending.insert(0, operand);
            }
        }
    }
    None
}

/// The instruction that selection will see as a bitwise operation, if the value is one.
fn as_bitwise(value: Value<'_>) -> Option<Instruction<'_>> {
    let maker = value.as_instruction()?;
    let is_bitwise = match maker.op()? {
        LLVMAnd | LLVMOr | LLVMXor => maker.ty().lane_bits() > 1,
        LLVMURem => has_constant_lane(maker.operand(1), u64::is_power_of_two),
        LLVMSub => has_constant_lane(maker.operand(0), |it| it as u16 == u16::MAX),
        // This becomes a mask, unless a load does it.
        LLVMZExt if (2..32).contains(&maker.operand(0).ty().lane_bits()) => {
            maker.operand(0).op() != Some(LLVMLoad)
        }
        LLVMZExt | LLVMTrunc | LLVMBitCast | LLVMFreeze | LLVMExtractElement => {
            let source = strip(value, |it| is_resize(*it) || is_move(*it));
            is_kind(source, &["and", "or", "xor", "fneg", "llvm.fabs"])
                && source.ty().lane_bits() > 1
        }
        _ => false,
    };
    is_bitwise.then_some(maker)
}

/// `m` in `((a ^ b) & m) ^ b`, or `a` and `b` in `(a & m) | (b & ~m)`.
fn merged_values(root: Instruction<'_>) -> Vec<Value<'_>> {
    let mut found = Vec::new();
    for [left, right] in both_orders(*root, root.op().expect("it has one")) {
        for [inner, mask] in both_orders(left, LLVMAnd) {
            let mut differences = both_orders(inner, LLVMXor).into_iter();
            if root.is_a(LLVMXor) && differences.any(|[_, it]| it == right) {
                found.push(mask);
            }
            for [other, inverse] in both_orders(right, LLVMAnd) {
                let mut inverses = both_orders(inverse, LLVMXor).into_iter();
                if inverses.any(|[it, ones]| it == mask && ones.is_constant()) {
                    found.extend([inner, other]);
                }
            }
        }
    }
    found
}

fn both_orders(value: Value<'_>, op: Op) -> Vec<[Value<'_>; 2]> {
    let Some(maker) = as_op(value, op) else {
        return Vec::new();
    };
    let [left, right] = [0, 1].map(|index| maker.operand(index));
    vec![[left, right], [right, left]]
}
