//! Calls that are undefined behaviour, which the optimiser replaces with nothing.

use crate::{
    analysis::{describe, is_erased, visible_origins},
    llvm::{Instruction, Module, Value},
    support::Diagnostic,
};

fn mismatch(call: Instruction, called: Value) -> Option<String> {
    if let Some(variable) = called.as_variable() {
        return Some(format!("'{}', which is a variable", variable.name()));
    }
    let callee = called.as_function()?;
    let (convention, signature) = call.call_signature();
    let problem = if callee.is_kernel() {
        ", which is a kernel. Only a host can launch one: move its body to a function that both \
         call"
            .into()
    } else if signature != callee.value_type() {
        format!(
            " as {signature}, but it is defined as {}. Correct the declaration",
            callee.value_type()
        )
    } else if convention != callee.calling_convention() && !callee.is_intrinsic() {
        ", with another calling convention than it has. Give the call and the function the same one"
            .into()
    } else {
        return None;
    };
    Some(format!("'{}'{problem}", callee.name()))
}

fn fault(call: Instruction) -> Option<String> {
    let caller = || call.function().name();
    if let Some(fault) = call.constraint_fault() {
        return Some(format!(
            "{} in '{}' has wrong constraints: {fault}",
            describe(call),
            caller()
        ));
    }
    // An indirect call becomes a direct one when its function is inlined.
    let mismatch = match call.callee() {
        Some(callee) => mismatch(call, callee.into()),
        None => {
            let targets = visible_origins(call.called_value()?, |_| false);
            targets.into_iter().find_map(|it| mismatch(call, it))
        }
    };
    mismatch.map(|mismatch| format!("'{}' calls {mismatch}", caller()))
}

/// `at` points an error at its call.
pub fn check<'m>(
    module: &'m Module,
    at: impl Fn(Diagnostic, Instruction<'m>) -> Diagnostic,
) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for call in module.instructions().filter(|it| it.is_call()) {
        if let Some(fault) = fault(call) {
            errors.push(at(Diagnostic::error(fault), call));
        }
    }
    errors
}

/// Kernels that the optimiser has reduced to undefined behaviour. They would run off their end.
pub fn erased_kernels(module: &Module) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for kernel in module.kernels().filter(|&kernel| is_erased(kernel)) {
        let message = format!(
            "every path through kernel '{}' has undefined behaviour, so nothing of it is left. \
             Look for a call with the wrong calling convention, or a use of null or poison",
            kernel.name()
        );
        errors.push(Diagnostic::error(message).at(kernel));
    }
    errors
}
