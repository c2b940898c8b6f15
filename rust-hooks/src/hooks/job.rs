//! The handle that a hook gets on its module.

use crate::{
    config::{Options, check_level},
    host::without_fork,
    llvm::Module,
    stages::{self, Unit},
    support::{Diagnostic, Error, Result},
};
use llvm_sys::target_machine::LLVMTargetMachineRef;
use std::cell::RefCell;

/// What a hook works on: the LLVM module and its target machine.
///
/// It does not tell the module's name or location, since modules that differ in nothing else share
/// one compilation.
pub struct Job {
    unit: Unit,

    emitted: RefCell<Vec<Diagnostic>>,
}

impl Job {
    /// The module, to walk and to change.
    ///
    /// # Panics
    /// If LLVM crashed in an earlier call, whose error the hook ignored.
    pub fn module(&self) -> &Module {
        assert!(
            !self.unit.module.is_poisoned(),
            "an earlier failure in LLVM destroyed the module"
        );
        self.unit.is_touched.set(true);
        &self.unit.module
    }

    /// The llvm-sys handle of the target machine, valid until the hook returns.
    pub fn raw_target_machine(&mut self) -> LLVMTargetMachineRef {
        self.unit.machine.expose()
    }

    /// The options that shape the code. Those that do not, such as `report-dir`, are not set here;
    /// nor are the chip's, which have their own methods.
    pub fn options(&self) -> &Options {
        &self.unit.settings.options
    }

    /// The processor, such as `gfx942`.
    pub fn chip(&self) -> &str {
        &self.unit.settings.target.chip
    }

    /// 32 or 64.
    pub fn wave_size(&self) -> u32 {
        self.unit.settings.target.wave_size()
    }

    /// Whether the target has an LLVM feature, such as `mai-insts`.
    pub fn has_feature(&self, feature: &str) -> bool {
        without_fork(|| self.unit.settings.target.has(feature))
    }

    /// The level of the default pipeline and of the back end.
    pub fn opt_level(&self) -> i32 {
        self.unit.machine.opt_level().into()
    }

    /// Sets that level, for what runs from here on.
    pub fn set_opt_level(&mut self, level: i32) -> Result<()> {
        self.unit.machine.set_opt_level(check_level(level)?);
        Ok(())
    }

    /// Sets the target machine's level, and runs LLVM's `default<On>` with our AMDGPU passes around
    /// it, as the options ask.
    pub fn run_default_pipeline(&mut self) -> Result<()> {
        without_fork(|| stages::run_default_pipeline(&mut self.unit))
    }

    /// Runs LLVM pipeline text, as `opt -passes=` takes it.
    pub fn run_passes(&mut self, pipeline: &str) -> Result<()> {
        without_fork(|| self.unit.run_user_passes(pipeline))
    }

    /// Reports a warning or an error. An error fails the compilation when the hook returns.
    pub fn emit(&self, diagnostic: Diagnostic) {
        self.emitted.borrow_mut().push(diagnostic);
    }

    pub(super) fn new(unit: Unit) -> Self {
        Self {
            unit,
            emitted: RefCell::default(),
        }
    }

    /// Fails if the hook has emitted an error, or has broken the IR.
    pub(super) fn check(&mut self) -> Result<()> {
        let errors = self.emitted.get_mut().extract_if(.., |it| it.is_error());
        Error::check(errors.collect())?;
        self.unit.verify_if_touched()
    }

    pub(super) fn into_unit(mut self) -> Unit {
        self.unit.info.warnings.append(self.emitted.get_mut());
        self.unit
    }
}
