//! The contexts that documents are read into.
//!
//! Making one takes a fifth of a small compilation's time, so a compiler keeps its last.

use super::{bridge, handles::Context};
use memchr::memmem;
use mlir_hsaco_core::{Compiler, internal::lock};

/// A context frees no attribute or location, so it is replaced once it has read so many bytes.
const MOST_BYTES: usize = 1 << 20;

/// It has our translations loaded, and its threads turned off.
pub(super) struct OwnContext {
    context: Context<'static>,
    bytes_read: usize,
    is_reusable: bool,
}

impl OwnContext {
    /// One to read `document` into.
    pub fn take(compiler: &Compiler, document: &[u8]) -> Self {
        let kept = lock(compiler.front_end_state()).take();
        let kept = kept.and_then(|it| it.downcast().ok());
        let mut own = kept.map_or_else(Self::new, |it| *it);
        own.bytes_read += document.len();
        own.is_reusable = own.bytes_read < MOST_BYTES && !may_define_names(document);
        own
    }

    fn new() -> Self {
        let context = bridge::mlirHsacoCreateMlirContext();
        // SAFETY: no other thread knows of the context.
        unsafe { context.load_translations() };
        Self {
            context,
            bytes_read: 0,
            is_reusable: true,
        }
    }

    /// # Safety
    /// The handle, and all that is made with it, is gone before we are dropped or given back.
    pub unsafe fn handle(&self) -> Context<'static> {
        self.context
    }

    pub fn give_back(self, compiler: &Compiler) {
        if self.is_reusable {
            // SAFETY: no handle is left. A forked child could not wait for the context's threads.
            unsafe { bridge::mlirHsacoSetThreading(self.context, false) };
            *lock(compiler.front_end_state()) = Some(Box::new(self));
        }
    }
}

impl Drop for OwnContext {
    fn drop(&mut self) {
        // SAFETY: it is ours, and `handle`'s callers have let go of it.
        unsafe { bridge::mlirHsacoDestroyMlirContext(self.context) }
    }
}

/// A context keeps its named structs and its resources, which would clash with the next document's.
fn may_define_names(document: &[u8]) -> bool {
    let is_named = |start: usize| !document[start..].starts_with(b"struct<(");
    let is_bytecode = document.contains(&0);
    is_bytecode
        || memmem::find_iter(document, "struct").any(is_named)
        || memmem::find(document, b"_resource").is_some()
}
