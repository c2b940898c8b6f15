//! On gfx11 a trap is simulated by a few blocks of code. If it is the last instruction of a block
//! with no successor, LLVM then skips the pseudo-instructions of the blocks that follow.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "uniform-trap",
    reports: &[174774],
    versions: &[22],
    chips: &["gfx11*"],
    remedy: Remedy::hide(&["llvm.trap", "llvm.ubsantrap"], follow_with_nothing),
};

fn follow_with_nothing<'m>(trap: Instruction<'m>, _: &Context<'m>) {
    // It stays an instruction until the end, and has no code.
    Builder::after(trap).intrinsic("llvm.amdgcn.wave.barrier", &[], &[]);
}
