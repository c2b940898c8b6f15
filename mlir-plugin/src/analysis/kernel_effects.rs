//! What a kernel and the functions that it calls do to memory.

use super::{Analyses, Origin, is_plain_flow};
use crate::mlir::{LDS, Op, Value};
use std::collections::HashSet;

/// How a work-item may come to see what others write, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Synchronization {
    None,
    /// With others of its work-group, as by a barrier.
    InGroup,
    /// With other kernels and the host too, as by an atomic or a fence.
    Global,
}

pub struct KernelEffects<'e> {
    /// The kernel's own arguments are `Origin::Argument`s.
    pub accessed: HashSet<Origin<'e>>,
    pub written: HashSet<Origin<'e>>,
    pub synchronization: Synchronization,
    /// Whether it may print or trap.
    pub has_output: bool,
}

impl<'e> KernelEffects<'e> {
    pub fn of(kernel: Op<'e>, analyses: &Analyses<'e>) -> Self {
        Self::without(&HashSet::new(), kernel, analyses)
    }

    /// The same, where some operations do not run.
    pub fn without(dead: &HashSet<Op<'e>>, kernel: Op<'e>, analyses: &Analyses<'e>) -> Self {
        let mut effects = Self {
            accessed: HashSet::new(),
            written: HashSet::new(),
            synchronization: Synchronization::None,
            has_output: false,
        };
        for op in analyses.symbols.operations_from(kernel) {
            if !dead.contains(&op) {
                effects.add(op, analyses);
            }
        }
        effects
    }

    /// Whether it may reach memory in a way that cannot be followed.
    pub fn is_opaque(&self) -> bool {
        self.accessed.contains(&Origin::Unknown)
    }

    pub fn accesses(&self, argument: Value<'e>) -> bool {
        self.is_opaque() || self.accessed.contains(&Origin::Argument(argument))
    }

    pub fn writes(&self, argument: Value<'e>) -> bool {
        self.is_opaque() || self.written.contains(&Origin::Argument(argument))
    }

    fn add(&mut self, op: Op<'e>, analyses: &Analyses<'e>) {
        let name = op.name();
        if matches!(
            name,
            "gpu.printf" | "vector.print" | "cf.assert" | "llvm.intr.trap"
        ) {
            self.has_output = true;
            return;
        }
        if is_between_items(name) {
            self.synchronization = self.synchronization.max(Synchronization::InGroup);
            return;
        }
        if is_plain_flow(op) || name == "vector.mask" || analyses.symbols.callee(op).is_some() {
            return;
        }
        // Assembly may reach memory whatever it says of itself.
        let Some(accesses) = op.accesses().filter(|_| name != "llvm.inline_asm") else {
            self.accessed.insert(Origin::Unknown);
            return;
        };
        let is_atomic = op.dialect() == "llvm" || name.contains("atomic");
        for (buffer, is_write) in accesses {
            let origins = analyses.origins.of(buffer);
            self.accessed.extend(origins.iter());
            if is_write {
                self.written.extend(origins.iter());
            }
            if is_atomic && buffer.ty().address_space() == LDS {
                self.synchronization = self.synchronization.max(Synchronization::InGroup);
            } else if is_atomic {
                self.synchronization = Synchronization::Global;
            }
        }
    }
}

fn is_between_items(name: &str) -> bool {
    matches!(
        name,
        "gpu.barrier"
            | "gpu.all_reduce"
            | "gpu.subgroup_reduce"
            | "gpu.shuffle"
            | "gpu.rotate"
            | "amdgpu.lds_barrier"
            | "rocdl.barrier"
            | "rocdl.s.barrier"
    )
}
