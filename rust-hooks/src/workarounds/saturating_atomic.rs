//! LLVM takes a 32-bit `atomicrmw usub_sat` for legal in all memory from gfx10.3 on. Before gfx12,
//! only global memory has the instruction.

use super::tools::*;
use crate::llvm::address_space::{FLAT, LDS};

pub const WORKAROUND: Workaround = Workaround {
    name: "saturating-atomic",
    reports: &[],
    versions: &[22, 23],
    chips: &["gfx103*", "gfx11*"],
    remedy: Remedy::expand(&["atomicrmw"], expand),
};

fn expand<'m>(update: Instruction<'m>, _: &Context<'m>) {
    if matches!(update.operand(0).address_space(), Some(FLAT | LDS))
        && update.ty().integer_bits() == Some(32)
        && update.atomic_operation().is_some_and(|it| it == "usub_sat")
    {
        update.expand_to_compare_and_swap();
    }
}
