//! The verifier and the optimiser. Each runs under the guard.

use super::{
    Function, Machine, Module, Value,
    bridge::{self, Buffer},
};
use crate::{
    host::{Failure, Guard, Interrupt, function_in},
    support::{
        abridge,
        ffi::{Str, strings},
    },
};
use llvm_sys::prelude::*;
use std::ptr;

/// What the verifier refuses.
pub struct Invalid<'m> {
    pub complaint: String,
    /// The instruction or function that it is about.
    pub culprit: Option<Value<'m>>,
}

/// Drops a position like `<unknown>:0:0: ` or `<inline asm>:1:2: `, which is in no file.
fn without_position(message: &str) -> &str {
    let is_position = |letter: char| letter.is_ascii_digit() || letter == ':' || letter == ' ';
    match message.split_once(">:") {
        Some((_, rest)) if message.starts_with('<') => rest.trim_start_matches(is_position),
        _ => message,
    }
}

impl Module {
    /// Makes a bridge call under the guard. It fails with LLVM's first error diagnostic, which
    /// tells more than a crash that follows it.
    ///
    /// # Safety
    /// The call is sound, and frees no value that a handle is left on.
    pub(super) unsafe fn guarded<T>(
        &self,
        function: unsafe extern "C" fn(*mut T),
        request: *mut T,
    ) -> Result<(), Failure> {
        // SAFETY: the caller's promise.
        unsafe { self.guarded_until(&Interrupt::default(), function, request) }
    }

    /// The same, for a call that can end early. It fails if it may have.
    ///
    /// # Safety
    /// As for [`guarded`](Self::guarded).
    pub(super) unsafe fn guarded_until<T>(
        &self,
        interrupt: &Interrupt,
        function: unsafe extern "C" fn(*mut T),
        request: *mut T,
    ) -> Result<(), Failure> {
        let check = || {
            interrupt
                .check()
                .map_err(|it| Failure::new(it.diagnostics[0].message()))
        };
        check()?;
        if self.is_poisoned() {
            return Err(Failure::new(
                "an earlier failure in LLVM destroyed the module",
            ));
        }
        // SAFETY: the caller's promise, and no bridge function of this kind calls Rust.
        let outcome = unsafe { self.guard.run_until(interrupt, function, request) };
        self.poisoned.set(outcome.is_err());
        // SAFETY: the context has the handler that the bridge made it with.
        let diagnostics =
            strings(|sink| unsafe { bridge::mlirHsacoTakeDiagnostics(self.context, sink) });
        check()?;
        for [severity, function, message, activity] in diagnostics.as_chunks().0 {
            let mut diagnostic = Failure::new(without_position(message.trim_end()));
            if !function.is_empty() {
                diagnostic.function = Some(function.clone());
            }
            if severity == "error" {
                diagnostic.function = diagnostic.function.or_else(|| function_in(activity));
                return Err(diagnostic);
            }
            self.warnings.borrow_mut().push(diagnostic);
        }
        outcome
    }

    /// The warnings that LLVM gave since the last call.
    pub(crate) fn take_warnings(&self) -> Vec<Failure> {
        self.warnings.take()
    }

    pub(crate) fn verify(&mut self) -> Result<(), Invalid<'_>> {
        self.sweep();
        let mut request = bridge::Verify {
            module: self.raw,
            error: Buffer::default(),
            culprit: ptr::null_mut(),
        };
        // SAFETY: the verifier takes any module, and changes nothing.
        let outcome = unsafe { self.guarded(bridge::mlirHsacoVerify, &mut request) };
        let (complaint, culprit) = match (outcome, request.error.take_text()) {
            (Ok(()), None) => return Ok(()),
            (Ok(()), Some(complaint)) => (complaint, self.optional(request.culprit)),
            (Err(failure), _) => (failure.reason, None),
        };
        Err(Invalid { complaint, culprit })
    }

    /// Runs pipeline text, as `opt -passes=` takes it, on a module that is valid.
    pub(crate) fn run_passes(
        &mut self,
        pipeline: &str,
        machine: &mut Machine,
    ) -> Result<(), Failure> {
        self.run(&[], pipeline, machine).map_err(|failure| Failure {
            reason: abridge(&failure.reason),
            ..failure
        })
    }

    /// Runs a function pipeline on the definitions that `is_wanted` picks.
    pub(crate) fn run_function_passes(
        &mut self,
        is_wanted: impl Fn(Function) -> bool,
        pipeline: &str,
        machine: &mut Machine,
    ) -> Result<(), Failure> {
        self.sweep();
        let wanted = self.definitions().filter(|&function| is_wanted(function));
        let functions: Vec<_> = wanted.map(|function| function.raw).collect();
        if functions.is_empty() {
            return Ok(());
        }
        self.run(&functions, pipeline, machine)
    }

    /// Parses pipeline text without running it.
    pub(crate) fn check_pipeline(
        pipeline: &str,
        machine: &mut Machine,
        guard: Guard,
    ) -> Result<(), Failure> {
        Self::vacant(guard).run(&[], pipeline, machine)
    }

    fn run(
        &mut self,
        functions: &[LLVMValueRef],
        pipeline: &str,
        machine: &mut Machine,
    ) -> Result<(), Failure> {
        self.sweep();
        let mut request = bridge::RunPasses {
            module: self.raw,
            machine: machine.raw,
            pipeline: Str::new(pipeline),
            functions: functions.as_ptr(),
            function_count: functions.len(),
            error: Buffer::default(),
        };
        // SAFETY: the module and the machine are borrowed exclusively, so no handle is left.
        let outcome = unsafe {
            self.guarded_until(&machine.interrupt, bridge::mlirHsacoRunPasses, &mut request)
        };
        outcome.inspect_err(|_| machine.retire())?;
        match request.error.take_text() {
            Some(message) => Err(Failure::new(message)),
            None => Ok(()),
        }
    }
}
