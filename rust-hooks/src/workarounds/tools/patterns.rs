//! Recognising IR, and taking vectors apart.

use crate::{
    llvm::{Builder, Function, Instruction, Module, Op, Op::*, Type, Value},
    support::reachable,
};

/// Whether a name is in a list, where a `*` stands for the rest of a name.
pub fn is_among(name: &str, patterns: &[&str]) -> bool {
    patterns.iter().any(|it| match it.strip_suffix('*') {
        Some(start) => name.starts_with(start),
        None => name == *it,
    })
}

/// Whether the value is an instruction with one of these opcodes, or calls one of these intrinsics.
pub fn is_kind(value: Value, kinds: &[&str]) -> bool {
    let Some(instruction) = value.as_instruction() else {
        return false;
    };
    match instruction.intrinsic_name() {
        Some(name) => is_among(&name, kinds),
        None => is_among(instruction.opcode(), kinds),
    }
}

/// The value as an instruction, if it has that opcode.
pub fn as_op(value: Value<'_>, op: Op) -> Option<Instruction<'_>> {
    value.as_instruction().filter(|it| it.is_a(op))
}

/// Whether it is a constant integer, or a vector of them, and `holds` is true of some lane.
pub fn has_constant_lane(value: Value, holds: impl Fn(u64) -> bool) -> bool {
    let lanes = value.constant_lanes().into_iter();
    lanes.filter_map(Value::as_integer).any(holds)
}

/// Whether it only moves lanes or bits about, with each lane's bits kept together.
pub fn is_move(value: Value) -> bool {
    matches!(
        value.op(),
        Some(LLVMExtractElement | LLVMInsertElement | LLVMShuffleVector | LLVMBitCast | LLVMFreeze)
    )
}

pub fn is_resize(value: Value) -> bool {
    matches!(value.op(), Some(LLVMTrunc | LLVMZExt | LLVMSExt))
}

/// The most values that one search looks at. No fold of the back end looks as far.
const SEARCH_LIMIT: usize = 256;

/// `value`, and what it is made from through instructions that `passes` accepts.
pub fn sources_of<'m>(
    value: Value<'m>,
    passes: impl Fn(Instruction<'m>) -> bool,
) -> Vec<Value<'m>> {
    let mut steps = 0..SEARCH_LIMIT;
    reachable([value], |value| {
        let maker = value.as_instruction();
        let maker = maker.filter(|&it| passes(it) && steps.next().is_some());
        maker.into_iter().flat_map(|it| it.operands())
    })
}

/// What uses `value`, directly or through instructions that `passes` accepts.
pub fn users_of<'m>(
    value: Value<'m>,
    passes: impl Fn(Instruction<'m>) -> bool,
) -> Vec<Instruction<'m>> {
    let mut steps = 0..SEARCH_LIMIT;
    reachable(value.consumers(), |user| {
        let onward = (passes(user) && steps.next().is_some()).then_some(user);
        onward.into_iter().flat_map(|it| it.consumers())
    })
}

/// A scalar or a vector, whose lanes `lane` makes.
pub fn build_lanes<'m>(
    builder: &Builder<'m>,
    ty: Type<'m>,
    mut lane: impl FnMut(u32) -> Value<'m>,
) -> Value<'m> {
    let Some(lanes) = ty.lanes() else {
        return lane(0);
    };
    (0..lanes).fold(ty.poison(), |vector, index| {
        builder.with_lane(vector, index, lane(index))
    })
}

/// Replaces an instruction by what `expand` makes of each lane of its first operand.
pub fn expand_lanes<'m>(
    instruction: Instruction<'m>,
    expand: impl Fn(&Builder<'m>, Value<'m>) -> Value<'m>,
) {
    let (builder, input) = (Builder::before(instruction), instruction.operand(0));
    let lane = |index| expand(&builder, builder.lane(input, index));
    instruction.replace_with(build_lanes(&builder, instruction.ty(), lane));
}

/// What `value` is made from, through the first operand of instructions that `passes` accepts.
pub fn strip<'m>(mut value: Value<'m>, passes: impl Fn(Instruction<'m>) -> bool) -> Value<'m> {
    for _ in 0..SEARCH_LIMIT {
        match value.as_instruction() {
            Some(maker) if passes(maker) => value = maker.operand(0),
            _ => break,
        }
    }
    value
}

/// Whether it makes an address from its first operand.
pub fn is_address(instruction: Instruction) -> bool {
    matches!(
        instruction.op(),
        Some(LLVMGetElementPtr | LLVMAddrSpaceCast)
    )
}

pub fn is_half(value: Value) -> bool {
    value.ty().scalar().float_name() == Some("f16")
}

/// A constant float, or the first lane of a vector of them.
pub fn float_constant(value: Value) -> Option<f64> {
    value.constant_lanes().first()?.as_float()
}

/// An `fneg`, or a subtraction from -0.0.
pub fn is_negation(instruction: Instruction) -> bool {
    let is_negative_zero = |it: f64| it == 0.0 && it.is_sign_negative();
    instruction.is_a(LLVMFNeg)
        || instruction.is_a(LLVMFSub)
            && float_constant(instruction.operand(0)).is_some_and(is_negative_zero)
}

/// The calls to these intrinsics.
pub fn calls_to<'m>(module: &'m Module, intrinsics: &[&str]) -> Vec<Instruction<'m>> {
    let is_wanted = |it: &Function| {
        it.intrinsic_name()
            .is_some_and(|it| is_among(&it, intrinsics))
    };
    module
        .declarations()
        .filter(is_wanted)
        .flat_map(Function::calls)
        .collect()
}

pub const DPP_MOVES: &[&str] = &["llvm.amdgcn.update.dpp", "llvm.amdgcn.mov.dpp"];

pub fn dpp_moves(module: &Module) -> Vec<Instruction<'_>> {
    calls_to(module, DPP_MOVES)
}
