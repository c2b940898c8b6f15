//! Marks as `convergent` whatever reaches an operation between lanes. MLIR marks no function so, and
//! LLVM would merge two branches' calls of one, whose lanes would then see each other.

use crate::{
    llvm::{Function, Instruction, Module, Position},
    support::reachable,
};
use std::collections::HashMap;

const CONVERGENT: &str = "convergent";

pub fn run<'m>(module: &'m Module) {
    // `None` stands for the targets of indirect calls.
    let mut calls_of: HashMap<Option<Function>, Vec<Instruction>> = HashMap::new();
    let mut roots = Vec::new();
    for call in module.instructions().filter(|it| it.is_call()) {
        match call.callee() {
            // The libraries call all of their functions convergent, so this goes by the bodies.
            Some(callee) if !callee.is_declaration() => {
                calls_of.entry(Some(callee)).or_default().push(call)
            }
            Some(callee) if callee.has(Position::Function, CONVERGENT) => roots.push(call),
            None if call.has_call_attribute(CONVERGENT) => roots.push(call),
            None if call.is_indirect_call() => calls_of.entry(None).or_default().push(call),
            _ => {}
        }
    }
    let callers = |call: Instruction<'m>| {
        let function = call.function();
        let mut calls = calls_of.remove(&Some(function)).unwrap_or_default();
        if !function.is_kernel() && (!function.is_local() || function.has_address_taken()) {
            calls.extend(calls_of.remove(&None).unwrap_or_default());
        }
        calls
    };
    for call in reachable(roots, callers) {
        call.function().add(Position::Function, CONVERGENT);
        // Only a direct call gets it from its callee.
        if call
            .called_value()
            .and_then(|it| it.as_function())
            .is_none()
        {
            call.add_call_attribute(CONVERGENT);
        }
    }
}
