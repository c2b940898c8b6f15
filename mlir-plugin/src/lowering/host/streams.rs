//! Gives each operation on the device one token to depend on and one to give, which is all that
//! MLIR's conversion takes.

use super::tokens::{TOKEN, is_token};
use crate::lowering::snippet::{Outcome, Snippet, Val, list, types_of};

pub fn rewrite<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let op = s.op;
    if !matches!(
        op.name(),
        "gpu.alloc" | "gpu.dealloc" | "gpu.memcpy" | "gpu.memset" | "gpu.launch_func"
    ) {
        return Outcome::Keep;
    }
    let mut operands = s.operands();
    let count = operands.iter().take_while(|it| is_token(it.ty)).count();
    let dependencies: Vec<_> = operands.drain(..count).collect();
    let mut types = op.result_types();
    let is_async = types.pop_if(|ty| is_token(*ty)).is_some();
    let is_host_shared = op.has_attribute("hostShared");
    let is_ready = is_async && count == 1 && !is_host_shared;
    if is_ready || !is_async && count == 0 && (is_host_shared || op.name() == "gpu.launch_func") {
        return Outcome::Keep;
    }

    let repeat = |tokens: &[Val<'e>]| {
        let mut changes = Vec::new();
        if let [_, others @ ..] = &op.integers("operandSegmentSizes")[..] {
            changes.push((
                "operandSegmentSizes",
                format!("array<i32: {}, {}>", tokens.len(), list(others)),
            ));
        }
        let types = [&types[..], &types_of(tokens)].concat();
        s.repeat_with(op, &[tokens, &operands].concat(), &types, &changes)
    };
    let joined = match dependencies[..] {
        [only] => only,
        _ => s.emit(
            s.ty(TOKEN),
            format!("gpu.wait async [{}]", list(dependencies)),
        ),
    };
    // Memory that the host shares is there at once, on no stream.
    let mut results = if is_host_shared {
        [repeat(&[]), vec![joined]].concat()
    } else {
        repeat(&[joined])
    };
    if !is_async {
        s.run(format!("gpu.wait [{}]", list(results.pop())));
    }
    Outcome::Replace(results)
}
