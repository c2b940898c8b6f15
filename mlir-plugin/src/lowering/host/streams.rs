//! Gives each operation on the device one stream, which is all that MLIR's conversion takes.

use crate::{
    lowering::snippet::{Outcome, Snippet, list},
    mlir::Type,
};

const TOKEN: &str = "!gpu.async.token";

pub fn rewrite<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let op = s.op;
    let needs_stream = match op.name() {
        "gpu.alloc" => !op.has_attribute("hostShared"),
        "gpu.dealloc" | "gpu.memcpy" | "gpu.memset" => true,
        "gpu.launch_func" => false,
        _ => return Outcome::Keep,
    };
    let is_token = |ty: Type| ty.text() == TOKEN;
    let mut operands = s.operands();
    let count = operands.iter().take_while(|it| is_token(it.ty)).count();
    let mut types = op.result_types();
    let is_async = types.iter().any(|&ty| is_token(ty));
    if is_async && count == 1 || !needs_stream && count == 0 {
        return Outcome::Keep;
    }

    let dependencies = list(operands.drain(..count));
    let stream = s.emit(s.ty(TOKEN), format!("gpu.wait async [{dependencies}]"));
    operands.insert(0, stream);
    if !is_async {
        types.push(stream.ty);
    }
    let mut changes = Vec::new();
    if let [_, others @ ..] = &op.integers("operandSegmentSizes")[..] {
        changes.push((
            "operandSegmentSizes",
            format!("array<i32: 1, {}>", list(others)),
        ));
    }
    let mut results = s.repeat_with(op, &operands, &types, &changes);
    if !is_async {
        s.run(format!("gpu.wait [{}]", list(results.pop())));
    }
    Outcome::Replace(results)
}
