//! Target machines, and the pool that keeps them between modules.

use super::{DataLayout, Function, Type, back_end::Passes, bridge, tables};
use crate::{
    host::{self, Interrupt, LlvmOptions},
    support::{ffi::Str, lock},
};
use llvm_sys::target_machine::*;
use std::{
    ffi::{CString, c_char},
    ptr,
    sync::Mutex,
};

#[derive(Clone, PartialEq)]
struct Kind {
    chip: CString,
    features: CString,
    opt_level: u8,
    /// A subtarget reads some of them when it is made.
    llvm_options: LlvmOptions,
}

struct Idle(Kind, LLVMTargetMachineRef, Option<Passes>);

// SAFETY: a machine and its passes are tied to no thread, and the pool hands them to one user at a time.
unsafe impl Send for Idle {}

/// A machine holds its subtarget's tables, which take longer to build than a small kernel does.
static POOL: Mutex<Vec<Idle>> = Mutex::new(Vec::new());
const POOL_LIMIT: usize = 64;
/// A list of passes holds about 5 MiB, so only the machines that were used last keep theirs.
const PASSES_LIMIT: usize = 8;

pub struct Machine {
    pub(super) raw: LLVMTargetMachineRef,
    /// Stops the passes that it runs.
    pub(crate) interrupt: Interrupt,
    /// Those that its back end last ran, if they can run again.
    pub(super) passes: Option<Passes>,
    /// As it was made.
    kind: Kind,
    opt_level: u8,
    reusable: bool,
    /// The hash of its settings when a hook first got the raw handle.
    exposed_settings: Option<u64>,
}

impl Machine {
    /// The chip and the features must be ones that LLVM knows.
    pub fn new(chip: &str, features: &str, opt_level: u8) -> Self {
        assert!(opt_level <= 3);
        let text = |text| CString::new(text).expect("known names have no NUL");
        let kind = Kind {
            chip: text(chip),
            features: text(features),
            opt_level,
            llvm_options: LlvmOptions::now(),
        };
        let (raw, passes) = take_idle(&kind).unwrap_or_else(|| (create(&kind), None));
        Self {
            interrupt: Interrupt::default(),
            exposed_settings: None,
            raw,
            passes,
            reusable: kind.llvm_options != LlvmOptions::Unknown,
            kind,
            opt_level,
        }
    }

    /// Keeps the machine out of the pool, since it may no longer be as it was made.
    pub fn retire(&mut self) {
        self.reusable = false;
    }

    pub fn expose(&mut self) -> LLVMTargetMachineRef {
        self.retire();
        self.exposed_settings = self.exposed_settings.or(Some(self.hash_settings()));
        self.raw
    }

    /// Whether a hook has set anything but the level through the raw handle.
    pub fn is_customized(&self) -> bool {
        self.exposed_settings
            .is_some_and(|earlier| earlier != self.hash_settings())
    }

    /// Whether it is as it was made, and none of LLVM's options has a say in it.
    pub(super) fn is_stock(&self) -> bool {
        self.reusable && self.kind.llvm_options.are_all_unset()
    }

    fn hash_settings(&self) -> u64 {
        // SAFETY: the machine is live, and no other thread has it.
        unsafe { bridge::mlirHsacoHashSettings(self.raw) }
    }

    pub fn opt_level(&self) -> u8 {
        self.opt_level
    }

    /// The same, unless a hook has set another through the raw handle.
    pub fn back_end_level(&self) -> u8 {
        // SAFETY: the machine is live.
        unsafe { bridge::mlirHsacoOptLevel(self.raw) }
    }

    pub fn set_opt_level(&mut self, level: u8) {
        assert!(level <= 3);
        self.opt_level = level;
        self.reusable &= level == self.kind.opt_level;
        // SAFETY: there is such a level, as checked.
        unsafe { bridge::mlirHsacoSetOptLevel(self.raw, level.into()) }
    }

    pub fn data_layout(&self) -> DataLayout {
        // SAFETY: the machine is live, and gives a new layout away.
        DataLayout(unsafe { LLVMCreateTargetDataLayout(self.raw) })
    }

    /// Whether the back end has code for `llvm.NAME` on a float type, when `user` calls it.
    pub fn lowers_math(&self, name: &str, scalar: Type, user: Function) -> bool {
        assert!(scalar.is_float());
        // SAFETY: the back end has a value type for each float type.
        unsafe { bridge::mlirHsacoLowersMath(self.raw, user.raw, Str::new(name), scalar.raw) }
    }
}

fn take_idle(kind: &Kind) -> Option<(LLVMTargetMachineRef, Option<Passes>)> {
    let mut pool = lock(&POOL);
    let index = pool.iter().rposition(|idle| idle.0 == *kind)?;
    let Idle(_, raw, passes) = pool.remove(index);
    Some((raw, passes))
}

fn create(kind: &Kind) -> LLVMTargetMachineRef {
    host::register_back_end();
    let mut target = ptr::null_mut();
    let triple: *const c_char = tables::C_TRIPLE.as_ptr();
    // SAFETY: the strings outlive the calls, and the back end is registered.
    unsafe {
        LLVMGetTargetFromTriple(triple, &mut target, ptr::null_mut());
        let machine = LLVMCreateTargetMachine(
            target,
            triple,
            kind.chip.as_ptr(),
            kind.features.as_ptr(),
            LLVMCodeGenOptLevel::LLVMCodeGenLevelDefault,
            LLVMRelocMode::LLVMRelocPIC,
            LLVMCodeModel::LLVMCodeModelDefault,
        );
        bridge::mlirHsacoUseInitArray(machine);
        bridge::mlirHsacoSetOptLevel(machine, kind.opt_level.into());
        machine
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        let mut unwanted = Some(Idle(self.kind.clone(), self.raw, self.passes.take()));
        if self.reusable {
            let mut pool = lock(&POOL);
            pool.extend(unwanted);
            if let Some(Idle(_, _, passes)) = pool.iter_mut().nth_back(PASSES_LIMIT) {
                *passes = None;
            }
            unwanted = (pool.len() > POOL_LIMIT).then(|| pool.remove(0));
        }
        if let Some(Idle(_, raw, passes)) = unwanted {
            drop(passes);
            // SAFETY: nothing else refers to it. Passes that were abandoned never run again.
            unsafe { LLVMDisposeTargetMachine(raw) };
        }
    }
}
