//! Pointers to MLIR's objects, as the bridge takes and returns them.
//!
//! A handle proves what it points to, and that this lives for `'c`, as does its context. Only the
//! bridge and the `unsafe` function here make one. Only an `Editor` hands out a handle on an operation
//! inside a `gpu.module`, so passes may run on a module while handles exist.

use std::{ffi::c_void, marker::PhantomData, ptr::NonNull};

#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pointer<'c> {
    address: NonNull<c_void>,
    lifetime: PhantomData<&'c ()>,
}

// SAFETY: MLIR lets threads read the same IR, and make attributes in a context that has threads.
// We share handles only through `Context::parallel_for`, which blocks its caller, uses one thread
// if the context has no more, and whose tasks cannot capture a `Rewriter`. They change only their own
// `ModuleCopy`.
unsafe impl Send for Pointer<'_> {}
// SAFETY: a shared pointer allows nothing that a sent copy of it does not.
unsafe impl Sync for Pointer<'_> {}

/// An `mlir::MLIRContext`.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
pub struct Context<'c>(Pointer<'c>);

/// An `mlir::Location`.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Location<'c>(Pointer<'c>);

/// An attribute of a `gpu.module`'s `targets`, of any vendor.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct TargetAttribute<'c>(Pointer<'c>);

/// A `#gpu.object`.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct ObjectAttribute<'c>(Pointer<'c>);

/// A `#gpu.kernel_table`.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct KernelTable<'c>(Pointer<'c>);

/// A lowered function's type and its arguments' attributes, as one attribute.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Signature<'c>(Pointer<'c>);

/// An `mlir::Operation` of any kind.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Operation<'c>(Pointer<'c>);

/// A `gpu.module`.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GpuModule<'c>(Operation<'c>);

/// A `gpu.launch_func`.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct LaunchOperation<'c>(Operation<'c>);

/// An operation that an `Editor` has lent. Unlike the others, it may be inside a `gpu.module`.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Op<'e>(Operation<'e>);

/// An `mlir::Value` that an `Editor` has lent.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value<'e>(Pointer<'e>);

/// An `mlir::Type`.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
pub struct Type<'c>(Pointer<'c>);

/// An `mlir::Attribute` of any kind.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
pub struct Attribute<'c>(Pointer<'c>);

impl Pointer<'_> {
    /// # Safety
    /// What it points to is not used after it is freed, and its context lives for `'any`.
    unsafe fn with_any_lifetime<'any>(self) -> Pointer<'any> {
        Pointer {
            address: self.address,
            lifetime: PhantomData,
        }
    }
}

impl Location<'_> {
    /// # Safety
    /// Its context lives for `'any`.
    pub(super) unsafe fn with_any_lifetime<'any>(self) -> Location<'any> {
        // SAFETY: a location lives as long as its context.
        Location(unsafe { self.0.with_any_lifetime() })
    }
}

impl<'c> Signature<'c> {
    pub fn attribute(self) -> Attribute<'c> {
        Attribute(self.0)
    }
}

impl Operation<'_> {
    /// `None` for null.
    ///
    /// # Safety
    /// `raw` is null, or an `mlir::Operation` that nothing else changes or frees while the handle
    /// lives.
    pub unsafe fn from_raw(raw: *mut c_void) -> Option<Self> {
        Some(Self(Pointer {
            address: NonNull::new(raw)?,
            lifetime: PhantomData,
        }))
    }

    /// # Safety
    /// It is not used after it is freed, and its context lives for `'any`.
    pub(super) unsafe fn with_any_lifetime<'any>(self) -> Operation<'any> {
        // SAFETY: the caller's promise.
        Operation(unsafe { self.0.with_any_lifetime() })
    }

    /// Tells it from other operations, and may outlive it.
    pub fn address(self) -> usize {
        self.0.address.as_ptr().addr()
    }
}

impl<'c> GpuModule<'c> {
    pub fn operation(self) -> Operation<'c> {
        self.0
    }
}

impl<'c> LaunchOperation<'c> {
    pub fn operation(self) -> Operation<'c> {
        self.0
    }
}

impl<'e> Op<'e> {
    pub(super) fn lend(operation: Operation<'e>) -> Self {
        Self(operation)
    }

    pub fn operation(self) -> Operation<'e> {
        self.0
    }
}
