//! The back end, and the changes that workarounds make to it. It runs under the guard.

use super::{
    Function, Machine, Module,
    bridge::{self, Buffer},
    loops::NO_STRENGTH_REDUCTION,
    version::PASSES_RUN_AGAIN,
};
use crate::{host::Failure, support::ffi::Str};
use std::{
    ffi::c_void,
    mem, ptr,
    sync::atomic::{AtomicBool, Ordering},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Object,
    Assembly,
}

/// Leaves a machine pass out for the functions that have a certain instruction when it is due.
#[derive(Clone, Copy, PartialEq)]
pub struct Veto {
    /// As `llc -stop-before` names it.
    pub pass: &'static str,
    /// The ways in which the instruction's opcode may start, with spaces between them.
    pub opcodes: &'static str,
    /// An extended regular expression. It is matched against a line for the instruction, and then
    /// one for each different user of its result, in sorted order. A line is like
    /// `S_AND_B32 %3 %1 0x40 dead:$scc`. A register that holds a constant is shown as that constant.
    pub pattern: &'static str,
}

/// After selection, has an instruction take each operand that is a part of a register from a copy of
/// that register in another class.
#[derive(Clone, Copy, PartialEq)]
pub struct Detour {
    /// How the instruction's opcode starts.
    pub opcode: &'static str,
    pub whole_class: &'static str,
    /// An operand of this class stays as it is.
    pub part_class: &'static str,
}

#[derive(Clone, Default, PartialEq)]
pub struct BackEndChanges {
    pub vetoes: Vec<Veto>,
    pub detours: Vec<Detour>,
}

/// The back end's list of passes, which takes a fifth as long to build as to run on a small kernel.
/// It must go before its machine does.
pub(super) struct Passes {
    raw: *mut c_void,
    /// Our changes to it, and whether it can be stopped.
    kind: (BackEndChanges, bool),
}

/// A crash leaks the passes, and ones that have run before hold twice the memory of new ones. So none
/// are kept once that has happened.
static HAS_LEAKED_PASSES: AtomicBool = AtomicBool::new(false);

impl Passes {
    fn into_raw(mut self) -> *mut c_void {
        mem::take(&mut self.raw)
    }
}

impl Drop for Passes {
    fn drop(&mut self) {
        // SAFETY: this is their one owner, unless it has given them up for null.
        unsafe { bridge::mlirHsacoDisposePasses(self.raw) }
    }
}

impl Module {
    /// Runs the back end, which leaves the module fit for nothing else.
    pub(crate) fn emit(
        &mut self,
        output: Output,
        machine: &mut Machine,
        changes: &BackEndChanges,
    ) -> Result<Vec<u8>, Failure> {
        Ok(self.run_back_end(output, machine, None, changes)?.0)
    }

    /// Gives the object file and its text, in one run. `twin` is a second machine like the first.
    pub(crate) fn emit_with_listing(
        &mut self,
        machine: &mut Machine,
        mut twin: Machine,
        changes: &BackEndChanges,
    ) -> Result<(Vec<u8>, Vec<u8>), Failure> {
        self.run_back_end(Output::Object, machine, Some(&mut twin), changes)
            .inspect_err(|_| twin.retire())
    }

    /// LLVM's passes are made to run on one module after another, as `llc -compile-twice` has them do.
    /// But the printer keeps the first module's target id, and counts on in inline assembly.
    fn leaves_passes_as_new(&self) -> bool {
        let has_own_features = |it: Function| {
            it.attribute("target-features")
                .is_some_and(|it| !it.is_empty())
        };
        !self.functions().any(has_own_features) && !self.has_assembly() && !self.has_debug_info()
    }

    fn run_back_end(
        &mut self,
        output: Output,
        machine: &mut Machine,
        twin: Option<&mut Machine>,
        changes: &BackEndChanges,
    ) -> Result<(Vec<u8>, Vec<u8>), Failure> {
        self.sweep();
        let vetoes = changes.vetoes.iter().map(|veto| bridge::Veto {
            pass: Str::new(veto.pass),
            opcodes: Str::new(veto.opcodes),
            pattern: Str::new(veto.pattern),
        });
        let detours = changes.detours.iter().map(|detour| bridge::Detour {
            opcode: Str::new(detour.opcode),
            whole_class: Str::new(detour.whole_class),
            part_class: Str::new(detour.part_class),
        });
        let (vetoes, detours) = (Vec::from_iter(vetoes), Vec::from_iter(detours));
        let keeps_passes = PASSES_RUN_AGAIN
            && output == Output::Object
            && twin.is_none()
            && machine.is_stock()
            && !HAS_LEAKED_PASSES.load(Ordering::Relaxed)
            && self.leaves_passes_as_new();
        let kind = (changes.clone(), machine.interrupt.can_stop());
        let kept = machine
            .passes
            .take_if(|_| keeps_passes)
            .filter(|it| it.kind == kind);
        let mut request = bridge::Emit {
            module: self.raw,
            machine: machine.raw,
            listing_machine: twin.map_or(ptr::null_mut(), |it| it.raw),
            assembly: output == Output::Assembly,
            vetoes: vetoes.as_ptr(),
            veto_count: vetoes.len(),
            detours: detours.as_ptr(),
            detour_count: detours.len(),
            reduced_hint: Str::new(NO_STRENGTH_REDUCTION.to_bytes()),
            keeps_passes,
            passes: kept.map_or(ptr::null_mut(), Passes::into_raw),
            output: Buffer::default(),
            listing: Buffer::default(),
        };
        // SAFETY: the module and the machines are borrowed exclusively, so no handle is left.
        let outcome =
            unsafe { self.guarded_until(&machine.interrupt, bridge::mlirHsacoEmit, &mut request) };
        let results = (request.output.take(), request.listing.take());
        if !request.passes.is_null() {
            let passes = Passes {
                raw: request.passes,
                kind,
            };
            // A failure or a stop may have left anything in them.
            machine.passes = outcome.is_ok().then_some(passes);
        } else if keeps_passes {
            HAS_LEAKED_PASSES.store(true, Ordering::Relaxed);
        }
        outcome.inspect_err(|_| machine.retire())?;
        Ok((results.0.unwrap_or_default(), results.1.unwrap_or_default()))
    }
}
