//! LLVM leaves the success flag of a weak `cmpxchg` through a buffer pointer undefined. The
//! instruction is a strong one in any case.

use super::tools::*;
use crate::llvm::address_space::BUFFER_FAT_POINTER;

pub const WORKAROUND: Workaround = Workaround {
    name: "weak-buffer-exchange",
    reports: &[203033],
    versions: &[22],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(&["cmpxchg"], make_strong),
};

fn make_strong<'m>(exchange: Instruction<'m>, _: &Context<'m>) {
    if exchange.operand(0).address_space() == Some(BUFFER_FAT_POINTER) {
        exchange.make_strong();
    }
}
