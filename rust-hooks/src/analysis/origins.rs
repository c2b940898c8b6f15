//! Tracing a pointer back to where it comes from.

use crate::{
    llvm::{Op, Position, Value},
    support::reachable,
};
use std::collections::HashMap;

/// The values that `pointer` may be derived from, through address arithmetic, casts, phis, selects
/// and the arguments of functions whose callers are all known. `stop` ends the trace early.
pub fn origins<'m>(pointer: Value<'m>, stop: impl Fn(Value<'m>) -> bool) -> Vec<Value<'m>> {
    visible_origins(pointer, |value| stop(value) || is_exported_parameter(value))
}

/// An exported function has callers that the module does not show.
pub fn is_exported_parameter(value: Value) -> bool {
    let argument = value.as_argument();
    argument.is_some_and(|(function, _)| !function.is_local())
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

/// Asks one question of many pointers' [`visible_origins`]. It keeps the answers, so that a long
/// chain of pointers is followed once.
pub struct OriginSearch<'m> {
    stop: fn(Value) -> bool,
    is_wanted: Box<dyn Fn(Value<'m>) -> bool + 'm>,
    /// Whether each value that has been traced has an origin that is wanted, and one that is not.
    known: HashMap<Value<'m>, [bool; 2]>,
}

impl<'m> OriginSearch<'m> {
    pub fn new(stop: fn(Value) -> bool, is_wanted: impl Fn(Value<'m>) -> bool + 'm) -> Self {
        Self {
            stop,
            is_wanted: Box::new(is_wanted),
            known: HashMap::new(),
        }
    }

    pub fn any(&mut self, pointer: Value<'m>) -> bool {
        self.trace(pointer)[0]
    }

    /// False if it has none.
    pub fn all(&mut self, pointer: Value<'m>) -> bool {
        self.trace(pointer) == [true, false]
    }

    fn trace(&mut self, pointer: Value<'m>) -> [bool; 2] {
        let (mut ends, mut derived) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        reachable([pointer], |value| {
            if let Some(&kinds) = self.known.get(&value) {
                ends.push((value, kinds));
                return Vec::new();
            }
            self.known.insert(value, [false; 2]);
            let sources = if (self.stop)(value) {
                Vec::new()
            } else {
                sources(value)
            };
            if sources.is_empty() {
                let is_wanted = (self.is_wanted)(value);
                ends.push((value, [is_wanted, !is_wanted]));
            }
            for &source in &sources {
                derived.entry(source).or_default().push(value);
            }
            sources
        });
        for kind in 0..2 {
            let starts = ends
                .iter()
                .filter(|(_, kinds)| kinds[kind])
                .map(|(end, _)| *end);
            for value in reachable(starts, |it| derived.get(&it).into_iter().flatten().copied()) {
                self.known.entry(value).or_default()[kind] = true;
            }
        }
        self.known[&pointer]
    }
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
