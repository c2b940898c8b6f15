//! Moves stack slots of a fixed size to their function's entry. Elsewhere a slot needs a dynamic
//! stack, which in a loop grows on each iteration.
//!
//! One slot can serve all iterations if no pointer to it outlives the iteration that made it.

use crate::{
    llvm::{Block, Builder, Instruction, Module, Op, Value},
    support::{reachable, try_reachable},
};
use std::{cell::LazyCell, collections::HashSet};

pub fn run(module: &Module) {
    for function in module.definitions() {
        for slot in function.blocks().skip(1).flat_map(Block::instructions) {
            if slot.allocated_bytes().is_some()
                && only_latest_is_used(slot)
                && let Some(top) = function.instructions().next()
            {
                Builder::before(top).take(slot);
            }
        }
    }
}

/// The pointer may be kept where this cannot follow it.
struct Escapes;

fn only_latest_is_used<'m>(slot: Instruction<'m>) -> bool {
    // A phi in any other block gets its value anew after each run of the `alloca`.
    let not_dominated: LazyCell<HashSet<_>, _> = LazyCell::new(|| {
        let onwards = |block: Block<'m>| {
            let mut next = block.successors();
            next.retain(|_| block != slot.block());
            next
        };
        reachable(slot.function().blocks().take(1), onwards)
            .into_iter()
            .collect()
    });
    let derived = try_reachable([*slot], |pointer| {
        let mut derived = Vec::new();
        for user in pointer.users().filter_map(Value::as_instruction) {
            if user.is_a(Op::LLVMPHI) && not_dominated.contains(&user.block()) {
                return Err(Escapes);
            }
            derived.extend(derived_by(user, pointer)?);
        }
        Ok(derived)
    });
    derived.is_ok()
}

/// The values in which `user` may pass the pointer on.
fn derived_by<'m>(user: Instruction<'m>, pointer: Value<'m>) -> Result<Vec<Value<'m>>, Escapes> {
    if let Some(address) = user.address_index() {
        let mut operands = user.operands().enumerate();
        let is_stored = operands.any(|(index, operand)| operand == pointer && index != address);
        return if is_stored {
            Err(Escapes)
        } else {
            Ok(Vec::new())
        };
    }
    // An address that travels as a number is lost among a memref's sizes and the loaded data.
    if user.is_a(Op::LLVMPtrToInt) {
        return Err(Escapes);
    }
    let mut derived = vec![*user];
    if user.is_call() {
        let callee = user.callee().ok_or(Escapes)?;
        let is_plain = user.is_memory_intrinsic() || user.is_lifetime_marker() || user.is_pure();
        // A masked store of pointers has the stored ones first.
        let is_masked = callee.name().starts_with("llvm.masked.")
            && (user.operand(0) != pointer || !user.ty().is_void());
        if callee.is_declaration() && !is_plain && !is_masked || callee.value_type().is_variadic() {
            return Err(Escapes);
        }
        let passed = callee.parameters().zip(user.arguments());
        derived.extend(passed.filter(|(_, it)| *it == pointer).map(|(it, _)| it));
    }
    derived.retain(|it| it.address_space().is_some() || it.ty().is_aggregate());
    Ok(derived)
}
