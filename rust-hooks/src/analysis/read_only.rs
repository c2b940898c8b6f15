//! Memory that nothing writes.

use super::origins;
use crate::{
    llvm::{Function, Instruction, Op, Position, Value},
    support::reachable,
};
use std::collections::HashSet;

/// A front end's promise. `0,2.16` means the memory that argument 0 points into, and the memory
/// that the pointer at byte 16 of argument 2's points into.
const DECLARATION: &str = "mlir-hsaco-read-only";

/// An argument's position, then the offset of each pointer on the way.
type Path = Vec<i64>;

/// The paths that a kernel declares read-only, or what is wrong with them.
pub fn declared_paths(kernel: Function) -> Result<Vec<Path>, String> {
    let Some(text) = kernel.attribute(DECLARATION) else {
        return Ok(Vec::new());
    };
    let parse_step = |step: &str| step.trim().parse::<u32>().ok().map(i64::from);
    let mut paths = Vec::new();
    for item in text.split(',') {
        match item.split('.').map(parse_step).collect::<Option<Path>>() {
            Some(path) if path[0] < kernel.parameters().count() as i64 => paths.push(path),
            _ => {
                return Err(format!(
                    "'{item}' in {DECLARATION} must be an argument's position, with a byte offset \
                     after a dot for each pointer to follow, as in 0.16"
                ));
            }
        }
    }
    Ok(paths)
}

/// The kernel and the path by which a pointer is reached from an argument.
fn path_to(mut pointer: Value) -> Option<(Function, Path)> {
    let mut path = Path::new();
    // A function that walks a list may be its own only caller.
    let mut seen = HashSet::new();
    while pointer.op() == Some(Op::LLVMLoad) {
        if !seen.insert(pointer) {
            return None;
        }
        let (mut base, mut offset) = pointer.operand(0).strip_constant_offset();
        // A context that was handed to a function is still the kernel's argument.
        while let Some(passed) = sole_source(base) {
            if !seen.insert(base) {
                return None;
            }
            let (earlier, more) = passed.strip_constant_offset();
            (base, offset) = (earlier, offset.wrapping_add(more));
        }
        path.push(offset);
        pointer = base;
    }
    let (function, index) = pointer.as_argument()?;
    path.push(index as i64);
    path.reverse();
    function.is_kernel().then_some((function, path))
}

fn sole_source(parameter: Value) -> Option<Value> {
    parameter.as_argument()?;
    match origins(parameter, |value| value != parameter)[..] {
        [source] if source != parameter => Some(source),
        _ => None,
    }
}

/// Whether nothing writes, during a launch, to what one of a pointer's [`origins`] points into.
pub fn is_read_only(origin: Value) -> bool {
    if let Some(variable) = origin.as_variable() {
        return variable.is_read_only();
    }
    let Some((kernel, path)) = path_to(origin) else {
        return false;
    };
    // `readonly` alone allows writes through another argument that aliases this one.
    let argument = Position::Parameter(path[0] as usize);
    if path.len() == 1 && kernel.has(argument, "noalias") && kernel.has(argument, "readonly") {
        return true;
    }
    declared_paths(kernel).is_ok_and(|paths| paths.contains(&path))
}

fn is_derived_pointer(user: &Value) -> bool {
    matches!(
        user.op(),
        Some(Op::LLVMGetElementPtr | Op::LLVMAddrSpaceCast)
    )
}

/// Every access through a pointer, if nothing but loads and copies uses it, and `writer`.
pub fn readers<'m>(
    pointer: Value<'m>,
    writer: Option<Instruction<'m>>,
) -> Option<Vec<Instruction<'m>>> {
    let mut readers = Vec::new();
    for derived in reachable([pointer], |it| it.users().filter(is_derived_pointer)) {
        for user in derived.users() {
            let user = user.as_instruction()?;
            if is_derived_pointer(&user) || Some(user) == writer || user.is_lifetime_marker() {
                continue;
            }
            let is_load = user.is_a(Op::LLVMLoad) && user.is_plain_access();
            let is_copy_source = user.is_memory_copy() && user.operand(0) != derived;
            if !is_load && !is_copy_source {
                return None;
            }
            readers.push(user);
        }
    }
    Some(readers)
}
