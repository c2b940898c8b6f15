//! The handle that a hook gets on its module.

use crate::{
    config::{Options, check_level},
    host::{catch_panic, without_fork},
    llvm::Module,
    stages::{self, Settings, Snapshot, Unit},
    support::{Diagnostic, Error, Result},
};
use llvm_sys::target_machine::LLVMTargetMachineRef;
use std::{
    cell::{Cell, OnceCell, RefCell},
    sync::Arc,
};

/// What a hook works on: the LLVM module and its target machine.
///
/// It does not tell the module's name or location, since modules that differ in nothing else share
/// one compilation.
pub struct Job {
    settings: Arc<Settings>,
    /// The unit, until a hook first uses it.
    unused: Cell<Option<Unit>>,
    unit: OnceCell<Unit>,
    /// Whether the default pipeline is to run before that first use. If there is none, the module's
    /// parts can be optimised side by side, as they are without hooks.
    owes_pipeline: bool,
    pipeline_error: OnceCell<Error>,
    emitted: RefCell<Vec<Diagnostic>>,
}

impl Job {
    /// The module, to walk and to change.
    ///
    /// # Panics
    /// If LLVM crashed in an earlier call, whose error the hook ignored.
    pub fn module(&self) -> &Module {
        assert!(
            !self.unit().module.is_poisoned(),
            "an earlier failure in LLVM destroyed the module"
        );
        self.unit().is_touched.set(true);
        &self.unit().module
    }

    /// The llvm-sys handle of the target machine, valid until the hook returns.
    pub fn raw_target_machine(&mut self) -> LLVMTargetMachineRef {
        self.unit_mut().machine.expose()
    }

    /// The options that shape the code. Those that do not, such as `report-dir`, are not set here;
    /// nor are the chip's, which have their own methods.
    pub fn options(&self) -> &Options {
        &self.settings.options
    }

    /// The processor, such as `gfx942`.
    pub fn chip(&self) -> &str {
        &self.settings.target.chip
    }

    /// 32 or 64.
    pub fn wave_size(&self) -> u32 {
        self.settings.target.wave_size()
    }

    /// Whether the target has an LLVM feature, such as `mai-insts`.
    pub fn has_feature(&self, feature: &str) -> bool {
        without_fork(|| self.settings.target.has(feature.trim_start_matches('+')))
    }

    /// The level of the default pipeline and of the back end.
    pub fn opt_level(&self) -> i32 {
        self.unit().machine.opt_level().into()
    }

    /// Sets that level, for what runs from here on.
    pub fn set_opt_level(&mut self, level: i32) -> Result<()> {
        self.unit_mut().machine.set_opt_level(check_level(level)?);
        Ok(())
    }

    /// Sets the target machine's level, and runs LLVM's `default<On>` with our AMDGPU passes around
    /// it, as the options ask.
    pub fn run_default_pipeline(&mut self) -> Result<()> {
        without_fork(|| stages::run_default_pipeline(self.unit_mut()))
    }

    /// Runs LLVM pipeline text, as `opt -passes=` takes it.
    pub fn run_passes(&mut self, pipeline: &str) -> Result<()> {
        without_fork(|| self.unit_mut().run_user_passes(pipeline))
    }

    /// Replaces the module with LLVM text or bitcode, such as an edit of `job.module().to_string()`.
    /// Raw handles on the old one become invalid.
    pub fn set_ir(&mut self, ir: impl AsRef<[u8]>) -> Result<()> {
        without_fork(|| {
            let module = self.parse("the new IR", ir.as_ref())?;
            self.unit_mut().replace_module(module)
        })
    }

    /// Links in LLVM text or bitcode, for what the [`Builder`](crate::llvm::Builder) cannot write.
    ///
    /// Its functions are not exported, and passes remove those that nothing calls, so add the calls
    /// first. A host can look up its variables by name, unless they are `internal`.
    ///
    /// ```
    /// # use mlir_hsaco_core::{Job, Result, llvm::Builder};
    /// fn count_work_items(job: &mut Job) -> Result<()> {
    ///     job.link_ir(
    ///         "@started = addrspace(1) global i64 0
    ///          define void @count() {
    ///            atomicrmw add ptr addrspace(1) @started, i64 1 monotonic
    ///            ret void
    ///          }",
    ///     )?;
    ///     let count = job.module().function("count").unwrap();
    ///     for kernel in job.module().kernels() {
    ///         Builder::before(kernel.instructions().next().unwrap()).call(count, &[]);
    ///     }
    ///     job.run_default_pipeline()
    /// }
    /// ```
    pub fn link_ir(&mut self, ir: impl AsRef<[u8]>) -> Result<()> {
        without_fork(|| {
            let snippet = self.parse("the snippet", ir.as_ref())?;
            stages::link_snippet(self.unit_mut(), snippet).map_err(|error| {
                let reason = error.diagnostics.iter().find(|it| it.is_error());
                let reason = reason.map_or("", Diagnostic::message);
                format!("cannot link the snippet: {reason}").into()
            })
        })
    }

    /// Has `edit` change a copy of the module through inkwell, and goes on with that copy.
    #[cfg(feature = "inkwell")]
    pub fn with_inkwell<T>(
        &mut self,
        edit: impl for<'c> FnOnce(
            &'c inkwell::context::Context,
            &inkwell::module::Module<'c>,
        ) -> Result<T>,
    ) -> Result<T> {
        without_fork(|| self.unit_mut().verify_if_touched())?;
        let (module, result) = self.unit_mut().module.edited_in_inkwell(edit)?;
        self.unit_mut().replace_module(module)?;
        Ok(result)
    }

    /// An error's position goes in its message, since it is none in the user's input.
    fn parse(&self, subject: &str, ir: &[u8]) -> Result<Module> {
        Module::parse(ir, self.unit().module.guard()).map_err(|error| {
            let first = &error.diagnostics[0];
            let place = match first.position() {
                Some((line, column)) => format!(" at line {line}, column {column}"),
                None => String::new(),
            };
            format!("cannot read {subject}{place}: {}", first.message()).into()
        })
    }

    /// Reports a warning or an error. An error fails the compilation when the hook returns.
    pub fn emit(&self, diagnostic: Diagnostic) {
        self.emitted.borrow_mut().push(diagnostic);
    }

    pub(super) fn new(unit: Unit) -> Self {
        Self {
            settings: unit.settings.clone(),
            unused: Cell::new(Some(unit)),
            unit: OnceCell::new(),
            owes_pipeline: false,
            pipeline_error: OnceCell::new(),
            emitted: RefCell::default(),
        }
    }

    /// Runs the default pipeline, or leaves it until a hook uses the result.
    pub(super) fn request_default_pipeline(&mut self) -> Result<()> {
        if self.owes_pipeline || self.unit.get().is_some() {
            return self.run_default_pipeline();
        }
        self.owes_pipeline = true;
        Ok(())
    }

    pub(super) fn is_pipeline_pending(&self) -> bool {
        self.owes_pipeline && self.unit.get().is_none()
    }

    fn unit(&self) -> &Unit {
        self.unit.get_or_init(|| {
            let mut unit = self.unused.take().expect("it is in one of the two");
            let optimize = || catch_panic(|| stages::optimize_in_place(&mut unit));
            if self.owes_pipeline
                && let Err(error) = without_fork(optimize)
            {
                _ = self.pipeline_error.set(error);
            }
            unit
        })
    }

    fn unit_mut(&mut self) -> &mut Unit {
        self.unit();
        self.unit.get_mut().expect("it has just been set")
    }

    /// Fails if the hook has emitted an error, or has broken the IR.
    pub(super) fn check(&mut self) -> Result<()> {
        let errors = self.emitted.get_mut().extract_if(.., |it| it.is_error());
        Error::check(errors.collect())?;
        self.unit.get_mut().map_or(Ok(()), Unit::verify_if_touched)
    }

    /// Ends a hook's step. A failure of the pipeline comes first, since the hook's may follow from it.
    pub(super) fn end(mut self, outcome: Result<()>, snapshot: Snapshot) -> Result<Unit> {
        if outcome.is_ok() {
            self.unit();
        }
        let outcome = self.pipeline_error.take().map_or(outcome, Err);
        self.into_unit().end_step(outcome, snapshot)
    }

    pub(super) fn into_unit(mut self) -> Unit {
        let unit = self.unit.take().or(self.unused.take());
        let mut unit = unit.expect("it is in one of the two");
        unit.info.warnings.append(self.emitted.get_mut());
        unit
    }
}
