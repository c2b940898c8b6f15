//! Names the back end's scheduling strategy, for kernels that state none.

use crate::{
    config::Schedule,
    llvm::{Function, Module},
};

const STRATEGY: &str = "amdgpu-sched-strategy";

pub fn run(module: &Module, schedule: Schedule) {
    // That one is LLVM's default.
    if schedule == Schedule::MaxOccupancy {
        return;
    }
    for kernel in module.kernels().filter(|&it| !states_one(it)) {
        kernel.set_attribute(STRATEGY, schedule.name());
    }
}

fn states_one(kernel: Function) -> bool {
    kernel.attribute(STRATEGY).is_some()
}
