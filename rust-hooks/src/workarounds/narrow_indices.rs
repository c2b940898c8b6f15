//! `separate-const-offset-from-gep` takes the index of an `inbounds` GEP to be non-negative, and so
//! splits `sext(x + C)` into `sext(x) + C` even if the sum may wrap. Sums of 8 and 16 bits do wrap in
//! real programs.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "narrow-indices",
    reports: &[183402],
    versions: &[22],
    chips: ALL_CHIPS,
    remedy: Remedy::Instructions {
        stages: &[Stage::AddressPasses, Stage::BackEnd],
        kinds: &["getelementptr"],
        rewrite: drop_flags,
    },
};

fn drop_flags<'m>(address: Instruction<'m>, _: &Context<'m>) {
    if address.operands().skip(1).any(may_wrap) {
        address.drop_no_wrap_flags();
    }
}

fn may_wrap(mut index: Value) -> bool {
    while index.op() == Some(LLVMSExt) {
        index = index.operand(0);
    }
    index.ty().size() < 4
        && index
            .as_instruction()
            .is_some_and(|it| it.is_wrapping_sum())
}
