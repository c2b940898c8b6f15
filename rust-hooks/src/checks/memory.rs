//! Casts, stores and types that have no meaning on AMDGPU.

use crate::{
    analysis::{OriginSearch, visible_origins},
    llvm::{Instruction, Module, Op, Position, Value, address_space as space},
    support::Diagnostic,
};
use std::collections::HashMap;

pub fn check<'m>(module: &'m Module) -> Vec<Diagnostic> {
    let tests_spaces = module.declarations().any(|function| {
        let name = function.name();
        name.starts_with("llvm.amdgcn.is.") || name.starts_with("__ockl_is_")
    });
    let mut constant_memory = OriginSearch::new(is_constant_memory, is_constant_memory);
    let mut castable = HashMap::new();
    let mut cast_fault_in = |value: Value<'m>| {
        let mut parts = value.nested_constants().into_iter().chain([value]);
        parts.find_map(|part| cast_fault(part, tests_spaces, &mut castable))
    };
    let mut errors = Vec::new();
    for variable in module.variables() {
        if let Some(fault) = cast_fault_in(variable.into()) {
            let message = format!("the initial value of '{}' {fault}", variable.name());
            errors.push(Diagnostic::error(message).at(variable));
        }
    }
    for function in module.definitions() {
        for instruction in function.instructions() {
            let fault = cast_fault_in(*instruction)
                .or_else(|| store_fault(instruction, &mut constant_memory))
                .or_else(|| type_fault(instruction));
            if let Some(fault) = fault {
                let message = format!("'{}' {fault}", function.name());
                errors.push(Diagnostic::error(message).at_input(instruction));
                // Later faults in a function mostly follow from the first.
                break;
            }
        }
    }
    errors
}

fn can_cast(from: u32, to: u32) -> bool {
    let is_in_flat =
        |other| space::is_device_memory(other) || matches!(other, space::LDS | space::SCRATCH);
    match (from, to) {
        _ if from == to => true,
        (space::BUFFER_RESOURCE, space::BUFFER_FAT_POINTER | space::BUFFER_STRIDED_POINTER) => true,
        (space::FLAT, other) | (other, space::FLAT) => is_in_flat(other),
        _ => space::is_device_memory(from) && space::is_device_memory(to),
    }
}

/// `tests_spaces` says that the code asks at run time where pointers point, and so may never reach
/// a cast that would be wrong. `castable` has a search for each space that is cast to.
fn cast_fault<'m>(
    cast: Value<'m>,
    tests_spaces: bool,
    castable: &mut HashMap<u32, OriginSearch<'m>>,
) -> Option<String> {
    if cast.op() != Some(Op::LLVMAddrSpaceCast) || cast.operand(0).is_plain_constant() {
        return None;
    }
    let (mut from, to) = (cast.operand(0).address_space()?, cast.address_space()?);
    if from == space::FLAT && can_cast(from, to) && !tests_spaces {
        let is_specific = |value: Value| value.address_space() != Some(space::FLAT);
        let fits = move |origin: Value| origin.address_space().is_some_and(|it| can_cast(it, to));
        let search = castable
            .entry(to)
            .or_insert_with(|| OriginSearch::new(is_specific, fits));
        if search.any(cast.operand(0)) {
            return None;
        }
        let mut sources = visible_origins(cast.operand(0), is_specific).into_iter();
        from = sources.find_map(Value::address_space)?;
    }
    if can_cast(from, to) {
        return None;
    }
    let advice = match to {
        space::BUFFER_FAT_POINTER => "Only a buffer resource (8) casts to it: make one first",
        _ => "They are separate memories: cast to a flat pointer (0), or copy the data",
    };
    Some(format!(
        "casts a pointer from addrspace({from}) to addrspace({to}). {advice}"
    ))
}

fn written_address(instruction: Instruction) -> Option<Value> {
    if instruction.is_a(Op::LLVMLoad) {
        return None;
    }
    if let Some(index) = instruction.address_index() {
        return Some(instruction.operand(index));
    }
    let intrinsic = instruction.callee()?;
    let is_masked_store = matches!(
        intrinsic.intrinsic_name()?.as_str(),
        "llvm.masked.store" | "llvm.masked.compressstore" | "llvm.masked.scatter"
    );
    for (index, argument) in instruction.arguments().enumerate() {
        let is_written =
            intrinsic.has(Position::Parameter(index), "writeonly") || is_masked_store && index == 1;
        if is_written && argument.address_space().is_some() {
            return Some(argument);
        }
    }
    None
}

fn is_constant_memory(pointer: Value) -> bool {
    pointer.address_space().is_some_and(space::is_constant)
        || pointer.as_variable().is_some_and(|it| it.is_read_only())
}

fn store_fault<'m>(
    instruction: Instruction<'m>,
    constant_memory: &mut OriginSearch<'m>,
) -> Option<String> {
    if !constant_memory.all(written_address(instruction)?) {
        return None;
    }
    let fault = "writes to constant memory. Make the memory global (address space 1), and not \
                 constant";
    Some(fault.into())
}

fn type_fault(instruction: Instruction) -> Option<String> {
    if instruction.is_a(Op::LLVMAlloca)
        && let Some(other) = instruction.address_space()
        && !matches!(other, space::FLAT | space::SCRATCH)
    {
        return Some(format!(
            "has an alloca in addrspace({other}), but a stack slot is in address space 5 or 0. Use \
             a module-level variable there"
        ));
    }
    let types = instruction.operands().chain([*instruction]).map(Value::ty);
    let ty = types
        .chain(instruction.allocated_type())
        .find(|ty| ty.is_scalable())?;
    Some(format!(
        "uses the scalable vector {ty}, which AMDGPU lacks. Use a vector of fixed length"
    ))
}
