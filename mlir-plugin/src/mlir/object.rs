//! The `#gpu.object`s of a `gpu.binary`.

use super::{
    bridge::{self, NamedSignature, Sink, Text, collect},
    diagnostic::Located,
    handles::{Context, GpuModule, KernelTable, ObjectAttribute, Signature, TargetAttribute},
};
use mlir_hsaco_core::CodeObject;

impl<'c> Context<'c> {
    /// `text` is that of a signature's attribute.
    pub fn parse_signature(self, text: &str) -> Option<Signature<'c>> {
        // SAFETY: the parser takes any text, and the bridge checks the result.
        let parse = || unsafe { bridge::mlirHsacoParseSignature(self, Text::new(text)) };
        self.capture_diagnostics(parse).0
    }

    /// The metadata of those functions that are kernels of `object`.
    pub fn create_kernel_table(
        self,
        object: &CodeObject,
        functions: &[(String, Signature)],
    ) -> KernelTable<'c> {
        let mut named = Vec::new();
        for (name, signature) in functions {
            let (name, signature) = (Text::new(name), *signature);
            named.push(NamedSignature { name, signature });
        }
        let elf = Text::new(object.bytes());
        // SAFETY: the types prove what the signatures are, and that MLIR's reader of metadata gets
        // a checked code object. The pointer and the count are one vector's.
        unsafe { bridge::mlirHsacoCreateKernelTable(self, elf, named.as_ptr(), named.len()) }
    }
}

impl<'c> KernelTable<'c> {
    /// An object with this table. It holds `object`, or in its place a bundle that has it.
    pub fn create_object(
        self,
        target: TargetAttribute<'c>,
        object: &CodeObject,
        bundle: Option<&[u8]>,
    ) -> ObjectAttribute<'c> {
        let bytes = Text::new(bundle.unwrap_or(object.bytes()));
        // SAFETY: the types prove what the attributes are. The bytes are copied.
        unsafe { bridge::mlirHsacoCreateObject(target, bytes, bundle.is_some(), self) }
    }
}

impl<'c> GpuModule<'c> {
    /// The name and the signature of each `llvm.func` that has a body.
    pub fn signatures(self) -> Vec<(String, Signature<'c>)> {
        // SAFETY: this only reads the module, and gives attributes, which the context keeps.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListSignatures(self, sink) };
        collect(query, |it| (it.name.to_string_lossy(), it.signature))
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
