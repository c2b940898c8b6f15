//! Names the back end's scheduling strategy, for kernels that state none.

use crate::{
    config::Schedule,
    llvm::{Function, Module},
};

const STRATEGY: &str = "amdgpu-sched-strategy";
/// LLVM's, which has no name there.
const DEFAULT: Schedule = Schedule::MaxOccupancy;

pub fn run(module: &Module, schedule: Schedule) {
    for kernel in module.kernels() {
        if kernel.attribute(STRATEGY).is_none() {
            set(kernel, schedule);
        }
    }
}

pub fn set(kernel: Function, schedule: Schedule) {
    if schedule == DEFAULT {
        kernel.remove_attribute(STRATEGY);
    } else {
        kernel.set_attribute(STRATEGY, schedule.name());
    }
}

pub fn of(kernel: Function) -> String {
    kernel.attribute(STRATEGY).unwrap_or(DEFAULT.name().into())
}
