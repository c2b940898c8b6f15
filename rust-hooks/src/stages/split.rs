//! Going on with the parts of a unit, as units of their own.

use super::{Dump, Legal, Linked, Settings, Unit};
use crate::{host::Interrupt, libraries::Linker, llvm::Module, values::ModuleInfo};
use std::{
    mem,
    sync::Arc,
    time::{Duration, Instant},
};

/// A stage's value whose parts are such values too.
pub trait Splittable {
    fn into_unit(self) -> Unit;
    fn from_unit(unit: Unit) -> Self;
}

impl Splittable for Linked {
    fn into_unit(self) -> Unit {
        self.0
    }

    fn from_unit(unit: Unit) -> Self {
        Self(unit)
    }
}

impl Splittable for Legal {
    fn into_unit(self) -> Unit {
        self.0
    }

    fn from_unit(unit: Unit) -> Self {
        Self(unit)
    }
}

/// All of a unit but its module and its machine.
pub struct Template {
    settings: Arc<Settings>,
    interrupt: Interrupt,
    info: ModuleInfo,
    /// The kernels that a hook has removed. They are an error, once the object is linked.
    lost_kernels: Vec<String>,
    spared_kernels: Vec<String>,
    linker: Linker,
    opt_level: u8,
    elapsed: Duration,
}

impl Unit {
    pub fn into_template(mut self) -> Template {
        self.info.warnings = self.take_warnings();
        let mut lost_kernels: Vec<_> = self.info.kernels.keys().cloned().collect();
        lost_kernels.retain(|name| {
            !self
                .module
                .global(name)
                .is_some_and(|it| it.is_kernel_definition())
        });
        Template {
            settings: self.settings,
            interrupt: self.interrupt,
            info: self.info,
            lost_kernels,
            spared_kernels: self.spared_kernels,
            linker: self.linker,
            opt_level: self.machine.opt_level(),
            elapsed: self.started.elapsed(),
        }
    }
}

impl Template {
    /// The first part gets what is known of the module as a whole.
    pub fn unit_for(&self, module: Module, dump: Dump, is_first: bool) -> Unit {
        module.discard_new_value_names();
        let mut unit = Unit::new(module, self.settings.clone(), dump, self.interrupt.clone());
        unit.machine.set_opt_level(self.opt_level);
        unit.spared_kernels.clone_from(&self.spared_kernels);
        unit.linker = self.linker.clone();
        unit.info.reads_files = self.info.reads_files;
        let mut names: Vec<_> = mem::take(&mut unit.info.kernels).into_keys().collect();
        if is_first {
            names.extend_from_slice(&self.lost_kernels);
            unit.info.warnings.clone_from(&self.info.warnings);
            unit.started = Instant::now() - self.elapsed;
        }
        for name in names {
            let info = self.info.kernels.get(&name).cloned();
            unit.info.kernels.insert(name, info.unwrap_or_default());
        }
        unit
    }
}
