//! A module at the point where it may be divided, and how each part goes on from there.

use super::{Dump, Legal, Linked, Settings, Unit, Variation};
use crate::{
    host::Interrupt,
    libraries::Linker,
    llvm::{Global, Module},
    passes::{schedule, waves_per_eu, work_group_size},
    values::{KernelInfo, ModuleInfo},
};
use std::{collections::BTreeMap, mem, sync::Arc, time::Instant};

/// No hook on the IR runs after either.
pub enum Front {
    /// The optimiser and the back end are left.
    Linked(Linked),
    /// The back end is left.
    Legal(Legal),
}

/// All that the stages so far have left for the later ones, besides the module.
#[derive(Clone, Hash)]
pub struct Progress {
    is_legal: bool,
    opt_level: u8,
    is_touched: bool,
    kernels: BTreeMap<String, KernelInfo>,
    linker: Linker,
}

impl Front {
    pub fn unit(&self) -> &Unit {
        let (Self::Linked(Linked(unit)) | Self::Legal(Legal(unit))) = self;
        unit
    }

    pub fn unit_mut(&mut self) -> &mut Unit {
        let (Self::Linked(Linked(unit)) | Self::Legal(Legal(unit))) = self;
        unit
    }

    /// Frees the target machine for a part to use.
    pub fn into_module(self) -> Module {
        let (Self::Linked(Linked(unit)) | Self::Legal(Legal(unit))) = self;
        unit.module
    }

    /// Takes what is known of the module as a whole, so that no part or try repeats it.
    pub fn take_info(&mut self) -> ModuleInfo {
        let unit = self.unit_mut();
        ModuleInfo {
            warnings: unit.take_warnings(),
            compile_time: mem::replace(&mut unit.started, Instant::now()).elapsed(),
            ..unit.info.clone()
        }
    }

    /// For the module itself.
    pub fn progress(&self) -> Progress {
        let unit = self.unit();
        Progress {
            kernels: unit.info.kernels.clone(),
            linker: unit.linker.clone(),
            ..self.progress_of_part(&[])
        }
    }

    /// It says nothing of other parts, so that an edit to one leaves the others' cache keys alone.
    pub fn progress_of_part(&self, members: &[Global]) -> Progress {
        let unit = self.unit();
        let mut kernels = BTreeMap::new();
        for name in members.iter().map(|member| member.name()) {
            if let Some(info) = unit.info.kernels.get(&name) {
                kernels.insert(name, info.clone());
            }
        }
        Progress {
            is_legal: matches!(self, Self::Legal(_)),
            opt_level: match self {
                Self::Linked(_) => unit.machine.opt_level(),
                Self::Legal(_) => unit.machine.back_end_level(),
            },
            is_touched: unit.is_touched.get(),
            kernels,
            linker: Linker::default(),
        }
    }
}

impl Progress {
    /// Whether the optimiser is behind it.
    pub fn is_legal(&self) -> bool {
        self.is_legal
    }

    pub fn resume(
        &self,
        module: Module,
        settings: Arc<Settings>,
        variation: Variation,
        dump: Dump,
        interrupt: Interrupt,
    ) -> Front {
        module.discard_new_value_names();
        let mut unit = Unit::new(module, settings, dump, interrupt);
        unit.machine.set_opt_level(self.opt_level);
        unit.is_touched.set(self.is_touched);
        unit.info.kernels.extend(self.kernels.clone());
        unit.linker = self.linker.clone();
        unit.variation = variation;
        narrow_kernels(&mut unit, self.is_legal);
        for (name, &strategy) in &unit.variation.schedules {
            if let Some(kernel) = unit.module.function(name) {
                schedule::set(kernel, strategy);
                unit.info.kernel_mut(name).schedule = Some(schedule::of(kernel));
            }
        }
        if self.is_legal {
            Front::Legal(Legal(unit))
        } else {
            Front::Linked(Linked(unit))
        }
    }
}

/// Gives the kernels of a second try their lower work-group limits.
fn narrow_kernels(unit: &mut Unit, is_optimized: bool) {
    let (module, target) = (&unit.module, &unit.settings.target);
    let mut has_forgotten = false;
    for name in &unit.variation.narrowed_kernels {
        if let Some(kernel) = module.function(name)
            && let Some(fallback) = unit.info.kernel_mut(name).fallback
            && let Some(warning) = work_group_size::narrow(kernel, fallback.limit)
        {
            unit.info.warnings.push(warning);
            if !fallback.states_waves {
                waves_per_eu::forget(kernel);
                has_forgotten = true;
            }
        }
    }
    if is_optimized && !unit.variation.narrowed_kernels.is_empty() {
        work_group_size::narrow_callees(module)
            .into_iter()
            .for_each(waves_per_eu::forget);
    }
    if has_forgotten && let Some(waves) = unit.settings.options.waves_per_eu() {
        waves_per_eu::annotate(module, target, waves);
        if is_optimized {
            waves_per_eu::derive(module, target, |it| unit.info.dynamic_lds_bytes(&it.name()));
        }
    }
}
