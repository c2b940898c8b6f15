//! The `#gpu.object`s of a `gpu.binary`.

use super::{
    bridge::{self, Text},
    diagnostic::Located,
    handles::{GpuModule, ObjectAttribute, TargetAttribute},
};
use mlir_hsaco_core::CodeObject;

impl<'c> GpuModule<'c> {
    /// An object with the metadata of this module's kernels. It holds `object`, or in its place a
    /// bundle that has it.
    pub fn create_object(
        self,
        target: TargetAttribute<'c>,
        object: &CodeObject,
        bundle: Option<&[u8]>,
    ) -> ObjectAttribute<'c> {
        let elf = Text::new(object.bytes());
        let bundle = Text::new(bundle.unwrap_or_default());
        // SAFETY: the types prove that the module has a body to read, and that MLIR's reader of
        // metadata gets a checked code object. The bytes are copied.
        unsafe { bridge::mlirHsacoCreateObject(self, target, elf, bundle) }
    }

    /// Has another vendor's target compile the module.
    pub fn create_foreign_object(
        self,
        target: TargetAttribute<'c>,
    ) -> Result<ObjectAttribute<'c>, Vec<Located<'c>>> {
        // SAFETY: the bridge checks that the target can compile, and gives it a copy of the module.
        let create = || unsafe { bridge::mlirHsacoCreateForeignObject(self, target) };
        let (object, mut diagnostics) = self.context().capture_diagnostics(create);
        object.ok_or_else(|| {
            let message = "cannot compile the module for its other vendor's target";
            diagnostics.push(self.location().error(message));
            diagnostics
        })
    }
}
