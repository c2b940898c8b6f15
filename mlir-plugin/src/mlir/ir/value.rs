//! Questions about SSA values.

use crate::mlir::{
    bridge::{self, Sink, collect},
    handles::{Op, Type, Value},
};

impl<'e> Value<'e> {
    pub fn ty(self) -> Type<'e> {
        // SAFETY: the value is alive, and its type lives as long as the context.
        unsafe { bridge::mlirHsacoTypeOfValue(self) }
    }

    /// `None` for an argument of a block.
    pub fn definition(self) -> Option<Op<'e>> {
        // SAFETY: a result lives as long as its operation.
        unsafe { bridge::mlirHsacoDefinitionOf(self) }
    }

    pub fn is_defined_by(self, name: &str) -> bool {
        self.definition().is_some_and(|op| op.name() == name)
    }

    pub fn users(self) -> Vec<Op<'e>> {
        // SAFETY: this only reads, and the editor frees nothing while it is borrowed.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListUsers(self, sink) };
        collect(query, |&op| op)
    }

    /// Its value, if it is a constant integer or index.
    pub fn constant(self) -> Option<i64> {
        let mut constant = 0;
        // SAFETY: the value is alive, and this allows for any type.
        let is_constant = unsafe { bridge::mlirHsacoConstantOf(self, &mut constant) };
        is_constant.then_some(constant)
    }
}
