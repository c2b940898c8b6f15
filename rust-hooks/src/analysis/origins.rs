//! Tracing a pointer back to where it comes from.

use crate::{
    llvm::{Op, Position, Value},
    support::reachable,
};

/// The values that `pointer` may be derived from, through address arithmetic, casts, phis, selects
/// and the arguments of functions whose callers are all known. `stop` ends the trace early.
pub fn origins<'m>(pointer: Value<'m>, stop: impl Fn(Value<'m>) -> bool) -> Vec<Value<'m>> {
    // An exported function has callers that the module does not show.
    let is_exported_parameter = |value: Value| {
        value
            .as_argument()
            .is_some_and(|(function, _)| !function.is_local())
    };
    visible_origins(pointer, |value| stop(value) || is_exported_parameter(value))
}

/// The same as far as the module's own calls go. That can show a fault, but prove nothing.
pub fn visible_origins<'m>(pointer: Value<'m>, stop: impl Fn(Value<'m>) -> bool) -> Vec<Value<'m>> {
    let mut origins = Vec::new();
    reachable([pointer], |value| {
        let sources = if stop(value) {
            Vec::new()
        } else {
            sources(value)
        };
        if sources.is_empty() {
            origins.push(value);
        }
        sources.into_iter().rev()
    });
    origins
}

/// The values that a pointer is made from directly, if they are known.
fn sources(pointer: Value) -> Vec<Value> {
    use Op::*;
    match pointer.op() {
        Some(LLVMGetElementPtr | LLVMAddrSpaceCast | LLVMBitCast | LLVMFreeze) => {
            vec![pointer.operand(0)]
        }
        Some(LLVMSelect) => pointer.operands().skip(1).collect(),
        Some(LLVMPHI) => pointer.operands().collect(),
        _ => passed_for(pointer).unwrap_or_default(),
    }
}

fn passed_for(parameter: Value) -> Option<Vec<Value>> {
    let (function, index) = parameter.as_argument()?;
    let is_copy = function.has(Position::Parameter(index), "byval");
    if function.is_kernel() || function.has_address_taken() || is_copy {
        return None;
    }
    function
        .calls()
        .map(|call| call.arguments().nth(index))
        .collect()
}
