//! Ways to keep the back end from seeing where a value comes from. None changes the value.

use super::{is_kind, is_move, is_resize, strip};
use crate::llvm::{Builder, Instruction, Op::*, Value};

/// A copy that instruction selection knows nothing of. It costs at most one move for each word.
pub fn hidden<'m>(builder: &Builder<'m>, value: Value<'m>) -> Value<'m> {
    let copy = |value| map_words(builder, value, &|word| *copy_of(builder, word));
    // The faulty search for `v_dot4` looks through one copy of a product.
    let source = strip(value, |it| is_resize(*it) || is_move(*it));
    if is_kind(source, &["mul", "llvm.amdgcn.mul.*"]) {
        return copy(copy(value));
    }
    copy(value)
}

/// The same, and no pass moves the copy to another block.
pub fn hidden_in_place<'m>(builder: &Builder<'m>, value: Value<'m>) -> Value<'m> {
    map_words(builder, value, &|word| {
        let copy = copy_of(builder, word);
        copy.add_call_attribute("convergent");
        *copy
    })
}

/// The value in vector registers, which it must be in by this point, even for the machine passes.
pub fn pinned<'m>(builder: &Builder<'m>, value: Value<'m>) -> Value<'m> {
    let (ty, pin) = (value.ty(), |it| through_assembly(builder, "", it));
    // A matrix stays in one run of registers.
    let is_matrix = matches!(ty.lanes(), Some(4 | 8 | 16)) && matches!(ty.lane_bits(), 16 | 32);
    if is_matrix {
        return pin(value);
    }
    map_words(builder, value, &pin)
}

/// A value that fills whole vector registers, after `text` has run with it in them.
pub fn through_assembly<'m>(builder: &Builder<'m>, text: &str, value: Value<'m>) -> Value<'m> {
    let call = builder.assembly((text, "=v,0"), value.ty(), &[value]);
    call.add_call_attribute("convergent");
    *call
}

/// Makes the users of `instruction` use what `wrap` makes of it.
pub fn wrap_result<'m>(
    instruction: Instruction<'m>,
    wrap: impl Fn(&Builder<'m>, Value<'m>) -> Value<'m>,
) {
    let users: Vec<_> = instruction.consumers().collect();
    let wrapped = wrap(&Builder::after(instruction), *instruction);
    for user in users {
        replace_operand(user, *instruction, wrapped);
    }
}

/// Makes `user`, which is no phi, use what `wrap` makes of one operand.
pub fn wrap_operand<'m>(
    user: Instruction<'m>,
    index: usize,
    wrap: impl Fn(&Builder<'m>, Value<'m>) -> Value<'m>,
) {
    user.set_operand(index, wrap(&Builder::before(user), user.operand(index)));
}

pub fn replace_operand<'m>(user: Instruction<'m>, old: Value<'m>, new: Value<'m>) {
    for (index, operand) in user.operands().enumerate() {
        if operand == old {
            user.set_operand(index, new);
        }
    }
}

/// In a kernel, which has no helper lanes, this intrinsic is a plain copy.
fn copy_of<'m>(builder: &Builder<'m>, word: Value<'m>) -> Instruction<'m> {
    builder.intrinsic("llvm.amdgcn.softwqm", &[word.ty()], &[word])
}

/// Passes each 32-bit word of a value through `map`.
fn map_words<'m>(
    builder: &Builder<'m>,
    value: Value<'m>,
    map: &dyn Fn(Value<'m>) -> Value<'m>,
) -> Value<'m> {
    let ty = value.ty();
    if ty.is_aggregate() {
        let fields = (0..).take_while(|&field| ty.element(field).is_some());
        return fields.fold(value, |record, field| {
            let mapped = map_words(builder, builder.field(value, field), map);
            builder.with_field(record, field, mapped)
        });
    }
    if value.address_space().is_some() {
        let address = builder.cast(LLVMPtrToInt, value, ty.with_integer_bits(ty.lane_bits()));
        return builder.cast(LLVMIntToPtr, map_words(builder, address, map), ty);
    }

    let word = value.module().integer_type(32);
    let bits = ty.lane_bits() * ty.lanes().unwrap_or(1);
    // One lane that is poison would spoil its neighbours in the word.
    let shares_words = ty.lanes().is_some() && !ty.lane_bits().is_multiple_of(32);
    let value = if shares_words {
        defined(builder, value)
    } else {
        value
    };
    if !bits.is_multiple_of(32) {
        let [narrow, wide] = [bits, bits.next_multiple_of(32)].map(|it| word.with_integer_bits(it));
        let padded = builder.cast(LLVMZExt, builder.cast(LLVMBitCast, value, narrow), wide);
        let mapped = builder.cast(LLVMTrunc, map_words(builder, padded, map), narrow);
        return builder.cast(LLVMBitCast, mapped, ty);
    }
    let words = if bits == 32 {
        word
    } else {
        word.vector(bits / 32)
    };
    let words = builder.cast(LLVMBitCast, value, words);
    let mapped = super::build_lanes(builder, words.ty(), |lane| map(builder.lane(words, lane)));
    builder.cast(LLVMBitCast, mapped, ty)
}

/// A constant stays one, since the back end packs a frozen lane and a constant with a fault.
fn defined<'m>(builder: &Builder<'m>, vector: Value<'m>) -> Value<'m> {
    let lanes = vector.constant_lanes();
    let Some(&filler) = lanes.iter().find(|it| !it.is_undefined()) else {
        return builder.freeze(vector);
    };
    super::build_lanes(builder, vector.ty(), |index| match lanes[index as usize] {
        lane if lane.is_undefined() => filler,
        lane => lane,
    })
}
