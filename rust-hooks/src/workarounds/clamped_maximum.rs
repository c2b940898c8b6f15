//! LLVM writes a clamp as the clamped maximum of a value and itself, and folds that into the value's
//! instruction. It overlooks that the two operands may differ in a modifier, as `x` and `|x|` do.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "clamped-maximum",
    reports: &[224517],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(EXTREMES, hide_modified_operands),
};

const EXTREMES: &[&str] = &["llvm.max*", "llvm.min*", "select"];

fn hide_modified_operands<'m>(maximum: Instruction<'m>, _: &Context<'m>) {
    if !maximum.ty().scalar().is_float() {
        return;
    }
    let indices = if maximum.is_a(LLVMSelect) {
        [1, 2]
    } else {
        [0, 1]
    };
    let [left, right] = indices.map(|index| strip(maximum.operand(index), is_modifier));
    if left != right || left.is_constant() {
        return;
    }
    let may_clamp = |user: Instruction| {
        let has_bound = user
            .operands()
            .filter_map(float_constant)
            .any(|it| it == 0.0 || it.abs() == 1.0);
        has_bound && (is_kind(*user, EXTREMES) || is_kind(*user, &["llvm.amdgcn.fmed3"]))
    };
    if users_of(*maximum, is_modifier).into_iter().any(may_clamp) {
        for index in indices
            .into_iter()
            .filter(|&it| maximum.operand(it) != left)
        {
            wrap_operand(maximum, index, hidden);
        }
    }
}

/// Whether an instruction's operand can do this to its first operand.
fn is_modifier(instruction: Instruction) -> bool {
    let sets_sign = is_kind(*instruction, &["and", "or", "xor", "llvm.copysign"]);
    is_kind(
        *instruction,
        &["fneg", "llvm.fabs", "shufflevector", "bitcast"],
    ) || sets_sign && instruction.operand(1).is_constant()
}
