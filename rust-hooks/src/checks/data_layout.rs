//! Data that AMDGPU's layout puts elsewhere than the layout which the input states.

use crate::{
    llvm::{DataLayout, Function, Instruction, Module, Op, Position, Type, Value},
    support::Diagnostic,
};
use std::collections::HashSet;

/// A warning about the first type in use that changes. `subject` names the module.
pub fn check(module: &Module, ours: &DataLayout, subject: &str) -> Option<Diagnostic> {
    let stated = DataLayout::of(module).filter(|stated| stated != ours)?;
    let warning = |change: String| {
        Diagnostic::warning(format!(
            "the data layout of {subject} is not AMDGPU's, which replaces it: {change}. Write the \
             IR for AMDGPU's layout, or pad its types by hand"
        ))
    };
    let mut layouts = Layouts {
        stated: &stated,
        ours,
        seen: HashSet::new(),
    };
    for variable in module.variables() {
        if let Some(change) = layouts.change_in_value(variable.value_type()) {
            return Some(warning(change).at(variable));
        }
    }
    for kernel in module.kernels() {
        if let Some(change) = layouts.change_in_arguments(kernel) {
            return Some(warning(change).at(kernel));
        }
    }
    for instruction in module.instructions() {
        if let Some(change) = layouts.change_at(instruction) {
            return Some(warning(change).at_input(instruction));
        }
    }
    None
}

struct Layouts<'a, 'm> {
    stated: &'a DataLayout,
    ours: &'a DataLayout,
    /// The types that are known not to change.
    seen: HashSet<Type<'m>>,
}

impl<'m> Layouts<'_, 'm> {
    fn change_at(&mut self, instruction: Instruction<'m>) -> Option<String> {
        let values = instruction
            .nested_constants()
            .into_iter()
            .chain([*instruction]);
        let mut indexed = values.filter_map(Value::indexed_type);
        if let Some(change) = indexed.find_map(|ty| self.change_in_element(ty)) {
            return Some(change);
        }
        let accessed = match instruction.op()? {
            Op::LLVMLoad | Op::LLVMAtomicRMW => instruction.ty(),
            Op::LLVMStore => instruction.operand(0).ty(),
            _ => instruction.allocated_type()?,
        };
        self.change_in_value(accessed)
    }

    fn change_in_arguments(&mut self, kernel: Function<'m>) -> Option<String> {
        let (mut stated_end, mut our_end) = (0u64, 0u64);
        for (index, parameter) in kernel.parameters().enumerate() {
            let position = Position::Parameter(index);
            let pointee = kernel
                .pointee_type(position, "byval")
                .or(kernel.pointee_type(position, "byref"));
            let ty = pointee.unwrap_or(parameter.ty());
            if !ty.is_sized() {
                return None;
            }
            let given = pointee.and(kernel.stated_alignment(position));
            let stated = stated_end.next_multiple_of(given.unwrap_or(self.stated.alignment_of(ty)));
            let ours = our_end.next_multiple_of(given.unwrap_or(self.ours.alignment_of(ty)));
            if stated != ours {
                let name = kernel.name();
                return Some(format!(
                    "argument {index} of '{name}' moves from byte {stated} to byte {ours}"
                ));
            }
            if let Some(change) = self.change_in_value(ty) {
                return Some(change);
            }
            (stated_end, our_end) = (
                stated + self.stated.size_of(ty),
                ours + self.ours.size_of(ty),
            );
        }
        None
    }

    /// For a type that stands alone in memory, where a scalar's padding does not matter.
    fn change_in_value(&mut self, ty: Type<'m>) -> Option<String> {
        if ty.is_aggregate() || !ty.is_sized() {
            return self.change_in_element(ty);
        }
        let (stated, ours) = (self.stated.store_size_of(ty), self.ours.store_size_of(ty));
        if stated != ours {
            return Some(format!("{ty} goes from {stated} bytes to {ours}"));
        }
        let is_swapped = self.stated.is_big_endian() && ours > 1;
        is_swapped.then(|| format!("the bytes of {ty} are in the other order"))
    }

    /// For a type that is indexed, or is a part of another.
    fn change_in_element(&mut self, ty: Type<'m>) -> Option<String> {
        if !ty.is_sized() || !self.seen.insert(ty) {
            return None;
        }
        let offsets = self
            .stated
            .offsets_in(ty)
            .into_iter()
            .zip(self.ours.offsets_in(ty));
        for (index, (stated, ours)) in offsets.enumerate() {
            if stated != ours {
                let name = ty.short_name();
                return Some(format!(
                    "field {index} of {name} moves from byte {stated} to byte {ours}"
                ));
            }
        }
        let (stated, ours) = (self.stated.size_of(ty), self.ours.size_of(ty));
        if stated != ours {
            return Some(format!(
                "{} goes from {stated} bytes to {ours}",
                ty.short_name()
            ));
        }
        let mut parts = ty.fields().into_iter().chain(ty.array_element());
        parts.find_map(|part| self.change_in_element(part))
    }
}
