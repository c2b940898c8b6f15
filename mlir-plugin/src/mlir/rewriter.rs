//! The right to change the IR, and the changes that need no editor.

use super::{
    bridge::{self, NamedInteger, Text},
    handles::{GpuModule, ObjectAttribute, Operation},
    ir::Editor,
    launch::Launch,
};
use mlir_hsaco_core::internal::Guard;
use std::cell::{Cell, RefCell};

/// The right to change an operation and all that is under it.
///
/// It is not `Sync`, so no parallel task can change what another reads. Handles borrow it, and it
/// frees what it has replaced only when it is dropped, so none of them dangles.
pub struct Rewriter {
    root: Operation<'static>,
    replaced: RefCell<Vec<Operation<'static>>>,
    /// Whether passes stopped half way, so that the IR must be leaked.
    is_poisoned: Cell<bool>,
    /// Borrowed by an editor.
    editing: RefCell<()>,
}

impl Rewriter {
    /// # Safety
    /// `root` outlives the rewriter, and meanwhile is used only through it.
    pub(super) unsafe fn new(root: Operation<'static>) -> Self {
        Self {
            root,
            replaced: RefCell::default(),
            is_poisoned: Cell::new(false),
            editing: RefCell::default(),
        }
    }

    pub fn root(&self) -> Operation<'_> {
        self.root
    }

    /// Gives the root back, unless it must be leaked.
    pub(super) fn finish(self) -> Option<Operation<'static>> {
        (!self.is_poisoned.get()).then_some(self.root)
    }

    fn assert_owns(&self, operation: Operation) {
        let is_owned = self.root.contains(operation);
        assert!(is_owned, "the operation is not this rewriter's");
    }

    pub fn set_bytes(&self, operation: Operation, name: &str, bytes: &[u8]) {
        self.assert_owns(operation);
        // SAFETY: the operation is ours to change. The name and the bytes are copied.
        unsafe { bridge::mlirHsacoSetBytes(operation, Text::new(name), Text::new(bytes)) }
    }

    /// Sets a dictionary of integers, or removes the attribute if there are none.
    pub fn set_integers(&self, operation: Operation, name: &str, entries: &[(&str, u32)]) {
        self.assert_owns(operation);
        let integers = NamedInteger::list(entries);
        let name = Text::new(name);
        // SAFETY: the operation is ours to change, and the pointer and the count are one vector's.
        unsafe { bridge::mlirHsacoSetIntegers(operation, name, integers.as_ptr(), integers.len()) }
    }

    pub fn add_dynamic_lds(&self, launch: &Launch, bytes: u32) {
        self.assert_owns(launch.handle.operation());
        // SAFETY: the type proves that it is a `gpu.launch_func`, and it is ours to change. Each
        // way into this crate loads the LLVM dialect, whose operations this adds.
        unsafe { bridge::mlirHsacoAddDynamicLds(launch.handle, bytes) }
    }

    /// Returns the `gpu.binary`. The module can still be read, but no longer changed.
    pub fn replace_with_binary<'a>(
        &'a self,
        module: GpuModule<'a>,
        objects: &[ObjectAttribute<'a>],
    ) -> Operation<'a> {
        self.assert_owns(module.operation());
        assert!(module.operation() != self.root, "the root must stay");
        assert!(!objects.is_empty(), "a gpu.binary must have an object");
        // SAFETY: the types prove what the module and the objects are. The module is in a block
        // that is ours to change, and is not freed.
        let binary =
            unsafe { bridge::mlirHsacoReplaceWithBinary(module, objects.as_ptr(), objects.len()) };
        // SAFETY: the module is in no block now, so it lives until we free it.
        let module = unsafe { module.operation().with_any_lifetime() };
        self.replaced.borrow_mut().push(module);
        binary
    }

    /// For changes to any operation under the root.
    pub fn edit_root(&mut self, guard: Guard) -> Editor<'_> {
        // SAFETY: each handle borrows the rewriter, so `&mut self` proves that there is none.
        unsafe {
            Editor::new(
                self.root,
                guard,
                &self.is_poisoned,
                self.editing.borrow_mut(),
            )
        }
    }

    /// For changes to the operations in a module. There can be one editor at a time.
    pub fn edit_module<'a>(&'a self, module: GpuModule<'a>, guard: Guard) -> Editor<'a> {
        let (operation, exclusive) = (module.operation(), self.editing.borrow_mut());
        self.assert_owns(operation);
        // SAFETY: the module is ours, and only an editor hands out handles on what is inside one.
        unsafe { Editor::new(operation, guard, &self.is_poisoned, exclusive) }
    }
}

impl Drop for Rewriter {
    fn drop(&mut self) {
        if self.is_poisoned.get() {
            return;
        }
        for &operation in &*self.replaced.get_mut() {
            // SAFETY: it is in no block and is listed once. Handles borrow us, so none is left.
            unsafe { bridge::mlirHsacoErase(operation) }
        }
    }
}
