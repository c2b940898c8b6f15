//! Which flat pointers may point into LDS or scratch.
//!
//! Such a pointer starts at a cast from one of those spaces. This follows each cast forwards:
//! through arithmetic, aggregates, integers, calls and returns, and through memory, where it tells
//! only LDS, scratch and all other memory apart.

use super::CallGraph;
use crate::llvm::{Function, Instruction, Module, Op, Position, Value, address_space as space};
use std::{collections::HashMap, hash::Hash};

/// A set of kinds of memory.
type Kinds = u8;
const LDS: Kinds = 1;
const SCRATCH: Kinds = 2;
const OTHER: Kinds = 4;
const EACH: [Kinds; 3] = [LDS, SCRATCH, OTHER];

#[derive(Default)]
pub struct LocalPointers<'m> {
    /// The local memory that the pointers in each value may point into.
    values: HashMap<Value<'m>, Kinds>,
    returns: HashMap<Function<'m>, Kinds>,
    /// The same for what is stored in each kind of memory.
    memory: HashMap<Kinds, Kinds>,
    changed: bool,
}

fn started_by(value: Value) -> Kinds {
    if value.op() != Some(Op::LLVMAddrSpaceCast) {
        return 0;
    }
    match value.operand(0).address_space() {
        Some(space::LDS) => LDS,
        Some(space::SCRATCH) => SCRATCH,
        _ => 0,
    }
}

/// Returns whether that added anything.
fn widen<K: Eq + Hash>(map: &mut HashMap<K, Kinds>, key: K, kinds: Kinds) -> bool {
    if kinds == 0 {
        return false;
    }
    let known = map.entry(key).or_default();
    let is_new = kinds & !*known != 0;
    *known |= kinds;
    is_new
}

impl<'m> LocalPointers<'m> {
    pub fn new(module: &'m Module) -> Self {
        let graph = CallGraph::new(module);
        let instructions: Vec<_> = module.instructions().collect();
        let mut this = Self::default();
        for initializer in module
            .variables()
            .filter_map(|variable| variable.initializer())
        {
            this.store(OTHER, this.held_by(initializer));
        }
        loop {
            this.changed = false;
            for &instruction in &instructions {
                let result = this.step(instruction, &graph);
                this.hold(*instruction, result);
            }
            if !this.changed {
                return this;
            }
        }
    }

    pub fn may_be_local(&self, pointer: Value<'m>) -> bool {
        self.held_by(pointer) != 0
    }

    fn held_by(&self, value: Value<'m>) -> Kinds {
        if !value.is_constant() {
            return self.values.get(&value).copied().unwrap_or(0);
        }
        if value.as_global().is_some() {
            return 0;
        }
        let parts = value.nested_constants().into_iter();
        parts.fold(started_by(value), |all, part| all | started_by(part))
    }

    fn hold(&mut self, value: Value<'m>, kinds: Kinds) {
        if !value.ty().is_void() {
            self.changed |= widen(&mut self.values, value, kinds);
        }
    }

    fn targets(&self, pointer: Value<'m>) -> Kinds {
        match pointer.address_space() {
            None => 0,
            Some(space::FLAT) => self.held_by(pointer) | OTHER,
            Some(space::LDS) => LDS,
            Some(space::SCRATCH) => SCRATCH,
            Some(_) => OTHER,
        }
    }

    fn load(&self, targets: Kinds) -> Kinds {
        let stored = EACH
            .iter()
            .filter(|&kind| targets & kind != 0)
            .filter_map(|kind| self.memory.get(kind));
        stored.fold(0, |all, kinds| all | kinds)
    }

    fn store(&mut self, targets: Kinds, kinds: Kinds) {
        for kind in EACH.into_iter().filter(|kind| targets & kind != 0) {
            self.changed |= widen(&mut self.memory, kind, kinds);
        }
    }

    fn all_held_by(&self, values: impl Iterator<Item = Value<'m>>) -> Kinds {
        values.fold(0, |all, value| all | self.held_by(value))
    }

    /// Records what the instruction passes on, and returns what its result may hold.
    fn step(&mut self, instruction: Instruction<'m>, graph: &CallGraph<'m>) -> Kinds {
        if let Some(index) = instruction.address_index() {
            let targets = self.targets(instruction.operand(index));
            let data = instruction
                .operands()
                .enumerate()
                .filter(|(other, _)| *other != index);
            self.store(targets, self.all_held_by(data.map(|(_, operand)| operand)));
            return self.load(targets);
        }
        match instruction.op() {
            _ if instruction.is_call() => self.call(instruction, graph),
            Some(Op::LLVMRet) => {
                let kinds = self.all_held_by(instruction.operands());
                self.changed |= widen(&mut self.returns, instruction.function(), kinds);
                0
            }
            // An offset from a real pointer stays in that pointer's object.
            Some(Op::LLVMGetElementPtr) if !instruction.operand(0).is_plain_constant() => {
                self.held_by(instruction.operand(0))
            }
            // A pointer's bits may travel as a float, but do not survive arithmetic on it.
            Some(
                Op::LLVMICmp
                | Op::LLVMFCmp
                | Op::LLVMFAdd
                | Op::LLVMFSub
                | Op::LLVMFMul
                | Op::LLVMFDiv
                | Op::LLVMSIToFP
                | Op::LLVMUIToFP,
            ) => 0,
            Some(Op::LLVMVAArg) => self.load(LDS | SCRATCH | OTHER),
            _ => started_by(*instruction) | self.all_held_by(instruction.operands()),
        }
    }

    fn call(&mut self, call: Instruction<'m>, graph: &CallGraph<'m>) -> Kinds {
        let callees = match call.callee() {
            Some(callee) if !callee.is_declaration() => vec![callee],
            None if call.is_indirect_call() => graph.indirect_callees.clone(),
            _ => return self.opaque_call(call),
        };
        let mut result = 0;
        for callee in callees {
            let mut parameters = callee.parameters();
            for (index, argument) in call.arguments().enumerate() {
                let Some(parameter) = parameters.next() else {
                    // Variadic arguments travel through scratch.
                    self.store(SCRATCH, self.held_by(argument));
                    continue;
                };
                self.hold(parameter, self.held_by(argument));
                if callee.has(Position::Parameter(index), "byval") {
                    self.store(SCRATCH, self.load(self.targets(argument)));
                    self.hold(parameter, SCRATCH);
                }
            }
            result |= self.returns.get(&callee).unwrap_or(&0);
        }
        result
    }

    /// An intrinsic or inline assembly: it may move data between all that it is given.
    fn opaque_call(&mut self, call: Instruction<'m>) -> Kinds {
        if call.is_memory_copy() {
            self.store(
                self.targets(call.operand(0)),
                self.load(self.targets(call.operand(1))),
            );
            return 0;
        }
        if call.is_memory_intrinsic() {
            return 0;
        }
        if call.calls_intrinsic("llvm.va_start") {
            self.store(SCRATCH, SCRATCH);
        }
        let given = self.all_held_by(call.arguments());
        let targets = call
            .arguments()
            .fold(0, |all, argument| all | self.targets(argument));
        let reached = given | self.load(targets);
        if call.arguments().count() > 1 {
            self.store(targets, reached);
        }
        // Assembly can make any pointer, and a cast intrinsic one to its operand's space.
        let made = match call.address_space() {
            Some(space::FLAT) if call.assembly().is_some() => LDS | SCRATCH,
            Some(space::FLAT) => targets & !OTHER,
            _ => 0,
        };
        reached | made
    }
}
