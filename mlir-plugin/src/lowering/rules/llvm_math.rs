//! Math of the LLVM dialect, which `convert-gpu-to-rocdl` takes for something that it failed to lower.

use crate::lowering::snippet::{Outcome, Snippet, list, types_of};

const INTRINSICS: [&str; 10] = [
    "ceil", "cos", "exp", "exp2", "floor", "log", "log10", "log2", "pow", "sin",
];

pub fn rewrite<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    if s.op.name() == "llvm.frem" {
        return Outcome::Replace(vec![s.arith("remf", s.operand(0), s.operand(1))]);
    }
    let Some(name) =
        s.op.name()
            .strip_prefix("llvm.intr.")
            .filter(|it| INTRINSICS.contains(it))
    else {
        return Outcome::Keep;
    };
    let (operands, ty, attributes) = (s.operands(), s.op.ty(), s.attributes_of(s.op, &[]));
    let call = format!("llvm.call_intrinsic \"llvm.{name}\"({})", list(&operands));
    let signature = format!("({}) -> {ty}", list(types_of(&operands)));
    Outcome::Replace(vec![
        s.emit(ty, format!("{call} {{{attributes}}} : {signature}")),
    ])
}
