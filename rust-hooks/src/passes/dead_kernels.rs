//! A kernel may have undefined behaviour for the constants that fitting has folded in, in a program
//! that is right because it never runs the kernel with them. That is no reason to refuse it.

use crate::{
    analysis::is_erased,
    llvm::{Builder, Module, Op},
};

/// The attribute of such a kernel.
pub const HAS_FOLDED_ARGUMENTS: &str = "mlir-hsaco-folded-arguments";

/// Makes those that the optimiser has erased trap.
pub fn run(module: &Module) {
    for kernel in module.kernels() {
        if kernel.attribute(HAS_FOLDED_ARGUMENTS).is_none() || !is_erased(kernel) {
            continue;
        }
        for end in kernel
            .instructions()
            .filter(|it| it.is_a(Op::LLVMUnreachable))
        {
            Builder::before(end).intrinsic("llvm.trap", &[], &[]);
        }
    }
}
