//! What the stages pass from one to the next.

use super::{Dump, Snapshot};
use crate::{
    checks,
    config::{Options, Schedule, Target},
    host::Interrupt,
    libraries::{Libraries, Linker},
    llvm::{Machine, Module, tables::C_TRIPLE},
    passes::data_layout,
    support::{Diagnostic, Result, abridge, without_repeats},
    values::ModuleInfo,
    workarounds::{self, Stage},
};
use std::{cell::Cell, collections::BTreeMap, mem, sync::Arc, time::Instant};

/// All that the stages know besides the module.
#[derive(Hash)]
pub struct Settings {
    /// From [`Options::for_compilation`].
    pub options: Options,
    /// Whether the user has set `max-work-group-size`, so that no kernel gets a lower limit.
    pub is_limit_given: bool,
    /// Whether `on-spill` is `retry`.
    pub retries_spills: bool,
    pub target: Target,
    pub libraries: Libraries,
}

/// How a second try at a unit differs from the first.
#[derive(Clone, Default)]
pub struct Variation {
    /// The kernels whose loops `version-loops` is to leave alone.
    pub unversioned_kernels: Vec<String>,
    /// The kernels that are to have their lower work-group limit.
    pub narrowed_kernels: Vec<String>,
    /// The kernels that are to have another scheduling strategy.
    pub schedules: BTreeMap<String, Schedule>,
}

/// A module, or a part of one, on its way to an object file.
pub struct Unit {
    pub module: Module,
    pub machine: Machine,
    pub settings: Arc<Settings>,
    pub info: ModuleInfo,
    /// Whether code that is not ours may have changed the module. It stays set, since a hook may
    /// keep a raw handle.
    pub is_touched: Cell<bool>,
    pub(super) variation: Variation,
    pub(super) linker: Linker,
    pub(super) dump: Dump,
    pub(super) started: Instant,
}

impl Unit {
    pub fn new(module: Module, settings: Arc<Settings>, dump: Dump, interrupt: Interrupt) -> Self {
        let _span = tracing::info_span!("set_up").entered();
        let started = Instant::now();
        let mut info = ModuleInfo::default();
        for kernel in module.kernels() {
            info.kernel_mut(&kernel.name());
        }
        let mut machine = settings.target.machine(settings.options.level());
        machine.interrupt = interrupt;
        Self {
            machine,
            module,
            settings,
            info,
            is_touched: Cell::new(false),
            variation: Variation::default(),
            linker: Linker::default(),
            dump,
            started,
        }
    }

    /// Gives the module the target's triple, data layout and code object version.
    pub(super) fn set_target(&self) {
        self.module.set_triple(C_TRIPLE);
        self.module.set_data_layout(&self.machine.data_layout());
        self.module
            .set_code_object_version(self.settings.target.code_object_version);
    }

    /// Applies the workarounds that are due. The module must be valid.
    pub(super) fn work_round(&mut self, stage: Stage) {
        let _span = tracing::info_span!("workarounds").entered();
        let target = &self.settings.target;
        workarounds::apply(stage, &mut self.module, target, &self.machine);
    }

    /// Ends a step. The IR is dumped even if it failed, and the error gets the warnings so far.
    pub fn end_step(
        mut self,
        outcome: Result<()>,
        snapshot: impl Into<Option<Snapshot>>,
    ) -> Result<Self> {
        let dumped = match snapshot.into() {
            Some(snapshot) => self.dump.module(snapshot, &mut self.module),
            None => Ok(()),
        };
        // A step that was stopped fails in whatever words it has for a failure of LLVM.
        match self.machine.interrupt.check().and(outcome).and(dumped) {
            Ok(()) => Ok(self),
            Err(error) => Err(error.after(&self.take_warnings())),
        }
    }

    /// Ours and the hooks', then LLVM's.
    pub(super) fn take_warnings(&mut self) -> Vec<Diagnostic> {
        let mut warnings = mem::take(&mut self.info.warnings);
        for from_llvm in self.module.take_warnings() {
            // This is about an exported function's copy that no kernel reaches, so nothing runs it.
            if from_llvm.reason.contains("used by non-kernel function") {
                continue;
            }
            let mut warning = Diagnostic::warning(abridge(&from_llvm.reason));
            warning.symbol = from_llvm.function;
            warnings.push(warning);
        }
        without_repeats(warnings)
    }

    /// Passes may crash on broken IR, or hide it.
    pub fn verify_if_touched(&mut self) -> Result<()> {
        if self.is_touched.get() || self.module.is_poisoned() {
            checks::verifier::check(&mut self.module)?;
        }
        Ok(())
    }

    /// Goes on with a module of the user's, in place of this one.
    pub fn replace_module(&mut self, mut module: Module) -> Result<()> {
        data_layout::run(&mut module, &self.machine.data_layout())?;
        self.module.replace_with(module);
        self.is_touched.set(true);
        self.set_target();
        Ok(())
    }

    /// Runs pipeline text that the user wrote, whose passes we know nothing of.
    pub fn run_user_passes(&mut self, pipeline: &str) -> Result<()> {
        self.verify_if_touched()?;
        self.is_touched.set(true);
        self.run_passes(pipeline)
    }

    pub(super) fn run_passes(&mut self, pipeline: &str) -> Result<()> {
        Ok(self.module.run_passes(pipeline, &mut self.machine)?)
    }
}
