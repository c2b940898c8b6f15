//! What a diagnostic records of the value that it is about.

use crate::{
    llvm::{Instruction, Value, address_space::SCRATCH},
    support::{Diagnostic, abridge},
};
use std::cmp::Reverse;

/// What the instruction does, without its operands' identities. It is the same after passes have
/// moved and copied the instruction, and so finds it again in the input.
pub fn shape(instruction: Instruction) -> String {
    if instruction.is_call() {
        return match (instruction.callee(), instruction.assembly()) {
            (Some(callee), _) => format!("call {}", callee.name()),
            (_, Some(text)) => format!("asm {text}"),
            _ => "call".into(),
        };
    }
    // Passes change pointers' address spaces.
    let values = [*instruction].into_iter().chain(instruction.operands());
    let types: Vec<_> = values
        .map(Value::ty)
        .filter(|ty| ty.address_space().is_none())
        .collect();
    let (opcode, scope) = (instruction.opcode(), instruction.atomic_scope());
    format!("{opcode} {types:?} {scope:?}")
}

/// The instruction, in a few words for a message.
pub fn describe(instruction: Instruction) -> String {
    if let Some(text) = instruction.assembly() {
        let text = abridge(&text.replace('\n', "; "));
        return format!("the inline assembly \"{text}\"");
    }
    if let Some(callee) = instruction.callee() {
        return format!("'{}'", callee.name());
    }
    let values = || instruction.operands().chain([*instruction]);
    let mut words = format!("'{}'", instruction.opcode());
    let widest = values()
        .map(Value::ty)
        .filter(|ty| ty.address_space().is_none() && !ty.is_void())
        .min_by_key(|ty| (ty.is_aggregate(), Reverse(ty.size())));
    if let Some(ty) = widest {
        words += &format!(" of {ty}");
    }
    let mut spaces = values().filter_map(Value::address_space);
    if let Some(unusual) = spaces.find(|&space| space == 2 || space > SCRATCH) {
        words += &format!(" in addrspace({unusual})");
    }
    let Some(scope) = instruction.atomic_scope() else {
        return words;
    };
    if let Some(bytes) = instruction.alignment() {
        words += &format!(" with alignment {bytes}");
    }
    if !scope.is_empty() {
        words += &format!(" at the scope '{scope}'");
    }
    format!("the atomic {words}")
}

impl Diagnostic {
    /// Points it at an instruction, a function, an argument's function or a variable. The user
    /// sees the operation of the input that the value came from, or else its function.
    pub fn at<'m>(mut self, value: impl Into<Value<'m>>) -> Self {
        let value = value.into();
        if let Some(instruction) = value.as_instruction() {
            self.shape = Some(shape(instruction));
            self.at_symbol(instruction.function().name())
        } else if let Some((function, _)) = value.as_argument() {
            self.at_symbol(function.name())
        } else if let Some(global) = value.as_global() {
            self.at_symbol(global.name())
        } else {
            self
        }
    }

    /// Points it at an instruction of a module that nothing has changed yet.
    pub(crate) fn at_input(mut self, instruction: Instruction) -> Self {
        let function = instruction.function();
        self.instruction = function.instructions().position(|it| it == instruction);
        self.at_symbol(function.name())
    }
}
