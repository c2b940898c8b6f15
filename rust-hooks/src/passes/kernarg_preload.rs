//! Has the hardware load leading arguments into SGPRs before the kernel starts.

use crate::{
    config::Target,
    llvm::{Function, Module, Position::Parameter},
};

/// Of 16 user SGPRs, two hold the kernarg pointer. The back end loads what does not fit.
const PRELOAD_BYTES: u64 = 14 * 4;

pub fn run(module: &Module, target: &Target) {
    if !target.has("kernarg-preload") {
        return;
    }
    for kernel in module.kernels() {
        let mut indices = 0..kernel.parameters().count();
        // The front end has made its own choice.
        if indices.any(|index| kernel.has(Parameter(index), "inreg")) {
            continue;
        }
        for index in 0..preload_count(kernel) {
            kernel.add(Parameter(index), "inreg");
        }
    }
}

/// The leading scalars that fit, up to the last one that is used.
fn preload_count(kernel: Function) -> usize {
    let (mut count, mut end) = (0, 0u64);
    for (index, parameter) in kernel.parameters().enumerate() {
        let ty = parameter.ty();
        let is_scalar = ty.is_integer() || ty.is_float() || ty.address_space().is_some();
        end = end.next_multiple_of(ty.alignment().into()) + ty.size();
        let fits = ty.size() <= 8 && end <= PRELOAD_BYTES;
        if !is_scalar || !fits || kernel.has(Parameter(index), "byref") {
            break;
        }
        if parameter.users().next().is_some() {
            count = index + 1;
        }
    }
    count
}
