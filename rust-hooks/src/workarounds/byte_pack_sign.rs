//! To build `v_perm_b32`, LLVM traces each byte of a packed word to its source. It takes the sign
//! bytes of an arithmetic shift for zeros, or for bytes of the next word.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "byte-pack-sign",
    reports: &[198708],
    versions: &[22],
    chips: &["gfx8*", "gfx9*", "gfx1*"],
    remedy: Remedy::hide(
        &["ashr", "sext", "sdiv", "llvm.amdgcn.sbfe"],
        hide_sign_bytes,
    ),
};

fn hide_sign_bytes<'m>(source: Instruction<'m>, context: &Context<'m>) {
    if !may_shift_by_bytes(source) {
        return;
    }
    let users = users_of(*source, passes_bytes_on);
    if users.into_iter().any(|it| packs_bytes(it, context)) {
        wrap_result(source, hidden);
    }
}

/// Whether selection may see an arithmetic shift by whole bytes in it.
fn may_shift_by_bytes(source: Instruction) -> bool {
    let input = source.operand(0);
    match source.op() {
        Some(LLVMAShr) => {
            let amount = source.operand(1);
            let merges = amount.is_constant() && input.op() == Some(LLVMAShr);
            merges || has_constant_lane(amount, |bits| bits % 8 == 0)
        }
        Some(LLVMSDiv) => has_constant_lane(source.operand(1), is_power_of_256),
        // The top byte or half of a word is extended by a shift.
        Some(LLVMSExt) => matches!(input.ty().lane_bits(), 8 | 16 | 24),
        _ => true,
    }
}

fn is_power_of_256(number: u64) -> bool {
    number.is_power_of_two() && number.trailing_zeros().is_multiple_of(8)
}

fn passes_bytes_on(user: Instruction) -> bool {
    match user.op() {
        Some(LLVMAnd | LLVMShl | LLVMLShr | LLVMAShr) => user.operand(1).is_constant(),
        Some(LLVMMul | LLVMUDiv | LLVMURem) => has_constant_lane(user.operand(1), is_power_of_256),
        _ => is_resize(*user) || is_move(*user),
    }
}

fn packs_bytes<'m>(user: Instruction<'m>, context: &Context<'m>) -> bool {
    let is_narrow = |value: Value| value.ty().lane_bits() < 32;
    match user.op() {
        Some(LLVMOr) => !user.operand(1).is_constant(),
        // Either becomes an `or` if its operands share no bit.
        Some(LLVMAdd | LLVMXor) if !user.operand(1).is_constant() => {
            let (left, right) = (context.bits(user, 0), context.bits(user, 1));
            (left.zeros | right.zeros).trailing_ones() >= left.width.min(32)
        }
        // Narrow lanes are packed into words, and so are neighbouring stores.
        Some(LLVMInsertElement | LLVMShuffleVector) => is_narrow(*user),
        Some(LLVMTrunc) => is_narrow(*user) && user.ty().lanes().is_some(),
        Some(LLVMStore) => is_narrow(user.operand(0)),
        _ => is_kind(*user, &["llvm.fshl", "llvm.fshr", "llvm.bswap"]),
    }
}
