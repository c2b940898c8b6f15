//! Works round a fault of LLVM 22's `separate-const-offset-from-gep`, which the back end runs.
//!
//! That pass takes the index of an `inbounds` GEP to be non-negative, and so splits `sext(x + C)`
//! into `sext(x) + C` even if the sum may wrap. Sums of 8 and 16 bits do wrap in real programs.

use crate::llvm::{Module, Op, Value, version};

fn may_wrap(mut index: Value) -> bool {
    while index.op() == Some(Op::LLVMSExt) {
        index = index.operand(0);
    }
    index.ty().size() < 4
        && index
            .as_instruction()
            .is_some_and(|it| it.is_wrapping_sum())
}

pub fn run(module: &Module) {
    if !version::SPLITS_WRAPPING_INDICES {
        return;
    }
    for address in module
        .instructions()
        .filter(|it| it.is_a(Op::LLVMGetElementPtr))
    {
        if address.operands().skip(1).any(may_wrap) {
            address.drop_no_wrap_flags();
        }
    }
}
