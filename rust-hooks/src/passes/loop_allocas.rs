//! Moves stack slots of a fixed size to their function's entry. Elsewhere a slot needs a dynamic
//! stack, which in a loop grows on each iteration.
//!
//! One slot can serve all iterations if no pointer to it outlives the iteration that made it.

use crate::{
    llvm::{Block, Builder, Instruction, Module, Op, Value},
    support::{reachable, try_reachable},
};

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
    let derived = try_reachable([*slot], |pointer| {
        let mut derived = Vec::new();
        for user in pointer.users().filter_map(Value::as_instruction) {
            derived.extend(derived_by(user, pointer)?);
        }
        Ok::<_, Escapes>(derived)
    });
    let Ok(derived) = derived else {
        return false;
    };
    // Only through a phi can a pointer come round to the `alloca` again.
    let mut own: Vec<_> = derived
        .into_iter()
        .filter_map(Value::as_instruction)
        .collect();
    own.retain(|it| it.function() == slot.function());
    if !own.iter().any(|it| it.is_a(Op::LLVMPHI)) {
        return true;
    }
    own.retain(|it| it.is_a(Op::LLVMPHI) || it.block() != slot.block());
    !own.into_iter().any(|pointer| is_live_at(pointer, slot))
}

/// Whether it may be used after `slot` runs, and before it gets a new value.
fn is_live_at<'m>(value: Instruction<'m>, slot: Instruction<'m>) -> bool {
    let onwards = |block: Block<'m>| {
        block
            .successors()
            .into_iter()
            .filter(|it| *it != value.block())
    };
    let reached = reachable([slot.block()], onwards);
    value.users().filter_map(Value::as_instruction).any(|user| {
        if user.is_a(Op::LLVMPHI) {
            return reached
                .iter()
                .any(|it| it.successors().contains(&user.block()));
        }
        reached.contains(&user.block())
    })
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
        let is_hint = matches!(
            user.intrinsic_name().as_deref(),
            Some("llvm.assume" | "llvm.prefetch")
        );
        let is_plain =
            user.is_memory_intrinsic() || user.is_lifetime_marker() || user.is_pure() || is_hint;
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
