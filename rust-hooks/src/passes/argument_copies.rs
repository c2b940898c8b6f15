//! Drops a stack copy of a by-value argument that nothing writes to, and reads the argument in place.
//! LLVM does so only for a whole argument, in a slot that is no more aligned than it.

use crate::{
    analysis::readers,
    llvm::{
        BinaryOp, Builder, Instruction, Module, Op, Position, Value,
        address_space::{CONSTANT, SCRATCH},
    },
};

/// A `memcpy` that fills a whole stack slot from a kernel's argument.
struct Copy<'m> {
    slot: Instruction<'m>,
    argument: Value<'m>,
    offset: u32,
    /// Of the argument's bytes at that offset.
    alignment: u32,
}

pub fn run(module: &Module) {
    for instruction in module.kernels().flat_map(|kernel| kernel.instructions()) {
        if let Some(copy) = as_argument_copy(instruction)
            && let Some(readers) = readers(*copy.slot, Some(instruction))
        {
            for reader in readers {
                reader.limit_alignment(copy.alignment);
            }
            instruction.erase();
            let source = Builder::before(copy.slot).offset(copy.argument, copy.offset);
            redirect(module, copy.slot, source);
        }
    }
}

fn as_argument_copy(copy: Instruction) -> Option<Copy> {
    if !copy.is_memory_copy() {
        return None;
    }
    let (destination, start) = copy.operand(0).strip_constant_offset();
    let (argument, offset) = copy.operand(1).strip_constant_offset();
    let slot = destination.as_instruction()?;
    let (kernel, index) = argument.as_argument()?;
    let position = Position::Parameter(index);
    let is_in_kernarg = argument.address_space() == Some(CONSTANT) && kernel.has(position, "byref");
    let fills_slot = start == 0 && copy.operand(2).as_integer()? >= slot.allocated_bytes()?;
    if !is_in_kernarg || !fills_slot {
        return None;
    }
    let offset = u32::try_from(offset).ok()?;
    let stated = kernel.stated_alignment(position).unwrap_or(1);
    Some(Copy {
        slot,
        argument,
        offset,
        alignment: 1 << (u64::from(offset) | stated).trailing_zeros(),
    })
}

/// Makes all that reads through `slot` read through `source`, and erases the old pointers.
fn redirect<'m>(module: &'m Module, slot: Instruction<'m>, source: Value<'m>) {
    let (mut pending, mut replaced) = (vec![(slot, source)], Vec::new());
    while let Some((old, new)) = pending.pop() {
        replaced.push(old);
        for user in old.users().filter_map(Value::as_instruction) {
            if user.is_a(Op::LLVMGetElementPtr) {
                pending.push((user, rebase(module, user, new, source)));
            } else if user.is_a(Op::LLVMAddrSpaceCast) {
                pending.push((user, new));
            } else if user.is_a(Op::LLVMLoad) {
                user.set_memory_operand(0, new);
            } else if user.is_memory_copy() {
                user.set_memory_operand(1, new);
            } else {
                // A lifetime marker.
                user.erase();
            }
        }
    }
    for pointer in replaced {
        pointer.erase();
    }
}

/// The same `getelementptr` from `base`, which points into `source`.
fn rebase<'m>(
    module: &'m Module,
    address: Instruction<'m>,
    base: Value<'m>,
    source: Value<'m>,
) -> Value<'m> {
    let builder = Builder::before(address);
    let moved = builder.rebase(address, base);
    let is_narrow = address.address_space() == Some(SCRATCH) && address.is_wrapping_address();
    let is_small = |step: i64| i16::try_from(step).is_ok();
    let is_small_step = moved
        .step_range()
        .is_some_and(|(least, most)| is_small(least) && is_small(most));
    if !is_narrow || is_small_step {
        return moved;
    }
    // A scratch address wraps round at 32 bits, and the argument's at 64.
    let number = |pointer| builder.cast(Op::LLVMPtrToInt, pointer, module.integer_type(64));
    let distance = builder.binary(BinaryOp::Subtract, number(moved), number(source));
    builder.offset_by(
        source,
        builder.cast(Op::LLVMTrunc, distance, module.integer_type(32)),
    )
}
