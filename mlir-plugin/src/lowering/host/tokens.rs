//! Async tokens as streams.
//!
//! A token is a stream on which all the work that it stands for is ordered. An operation on the
//! device passes on the stream of the token that it depends on, and `gpu.wait async` starts a new
//! one. MLIR's own conversion destroys a stream at its first wait, and takes a token that it cannot
//! trace for an event.
//!
//! A stream is made only if its last use is known, and is destroyed after that. Tokens that go
//! round a loop, through a call or to another block get the null stream, which always exists.

use crate::{
    lowering::{
        run::Lowering,
        snippet::{Outcome, Snippet, Val},
    },
    mlir::{Op, Type, Value},
};
use mlir_hsaco_core::internal::reachable;
use std::collections::HashSet;

pub const TOKEN: &str = "!gpu.async.token";
const POINTER: &str = "!llvm.ptr";

pub fn is_token(ty: Type) -> bool {
    ty.text() == TOKEN
}

/// Replaces each `gpu.wait` with calls of the runtime.
pub fn lower_waits(lowering: &Lowering) {
    let operations = lowering.editor().root().nested();
    let waits: Vec<_> = operations
        .iter()
        .copied()
        .filter(|it| it.name() == "gpu.wait")
        .collect();
    let mut on_own_stream = HashSet::new();
    for root in waits.iter().flat_map(|it| it.results()) {
        let tokens = reachable([root], |it| it.users().into_iter().filter_map(passed_on));
        if let Some(last) = last_use(root, &tokens) {
            call_after(lowering, last, "mgpuStreamDestroy", root);
            on_own_stream.extend(tokens);
        }
    }

    // Each device has its own null stream, and an event belongs to one device.
    let changes_device = operations
        .iter()
        .any(|it| it.name() == "gpu.set_default_device");
    if changes_device {
        for &op in operations.iter().filter(|it| it.dialect() == "gpu") {
            for token in op.results() {
                if is_token(token.ty()) && !on_own_stream.contains(&token) {
                    call_after(lowering, op, "mgpuStreamSynchronize", token);
                }
            }
        }
    }

    for wait in waits {
        let results = match wait.results().first() {
            Some(token) => start_stream(
                lowering,
                wait,
                on_own_stream.contains(token),
                changes_device,
            ),
            None => lowering.insert(wait, |s| {
                for token in s.operands() {
                    s.call("mgpuStreamSynchronize", &[stream(s, token)], &[]);
                }
                Vec::new()
            }),
        };
        lowering.editor().replace(wait, &results);
    }
}

/// The token in which an operation on the device passes on its stream. So does the choice between
/// two forms of a kernel, which is a branch that gives only that token.
fn passed_on(op: Op) -> Option<Value> {
    if op.name() == "scf.yield" && op.operands().len() == 1 {
        let branch = op.parent().filter(|it| it.name() == "scf.if")?;
        let launches = branch
            .exits()
            .into_iter()
            .map(|it| it.operand(0).definition());
        let launches = launches.map(|it| it.filter(|it| it.name() == "gpu.launch_func"));
        let dependencies: Vec<_> = launches.map(|it| Some(it?.operand(0))).collect();
        let is_one_stream = dependencies[0].is_some() && dependencies[0] == dependencies[1];
        return branch.results().pop().filter(|_| is_one_stream);
    }
    if op.dialect() != "gpu" || op.name() == "gpu.wait" {
        return None;
    }
    op.results().pop().filter(|it| is_token(it.ty()))
}

/// The operation, in the block of `root`, after which none of the tokens is used.
fn last_use<'e>(root: Value<'e>, tokens: &[Value<'e>]) -> Option<Op<'e>> {
    let mut last = root.definition()?;
    let mut unseen = HashSet::new();
    for user in tokens.iter().flat_map(|it| it.users()) {
        if user.name() != "gpu.wait" && passed_on(user).is_none() {
            return None;
        }
        unseen.insert(user.ancestor_beside(last)?);
    }
    while !unseen.is_empty() {
        last = last.next()?;
        unseen.remove(&last);
    }
    Some(last)
}

/// Inserts a stream that waits for the dependencies of `wait`, and gives its token.
fn start_stream<'e>(
    lowering: &'e Lowering,
    wait: Op<'e>,
    is_own: bool,
    changes_device: bool,
) -> Vec<Value<'e>> {
    let mut events = Vec::new();
    for token in wait.operands() {
        // Recorded at once, an event does not wait for what its stream is given later.
        let definition = token
            .definition()
            .filter(|it| it.ancestor_beside(wait) == Some(*it));
        let after_definition = definition.and_then(Op::next);
        events.extend(lowering.insert(after_definition.unwrap_or(wait), |s| {
            let stream = stream(s, s.input(token));
            if changes_device && definition.and_then(passed_on).is_none() {
                s.call("mgpuStreamSynchronize", &[stream], &[]);
                return Vec::new();
            }
            let event = s.call("mgpuEventCreate", &[], &[stream.ty])[0];
            s.call("mgpuEventRecord", &[event, stream], &[]);
            vec![event]
        }));
    }
    lowering.insert(wait, |s| {
        let stream = if is_own {
            s.call("mgpuStreamCreate", &[], &[s.ty(POINTER)])[0]
        } else {
            s.emit(s.ty(POINTER), format!("llvm.mlir.zero : {POINTER}"))
        };
        for event in s.inputs(&events) {
            s.call("mgpuStreamWaitEvent", &[stream, event], &[]);
            s.call("mgpuEventDestroy", &[event], &[]);
        }
        vec![s.unrealized_cast(stream, s.ty(TOKEN))]
    })
}

fn call_after<'e>(lowering: &'e Lowering, op: Op<'e>, function: &str, token: Value<'e>) {
    let place = op.next().expect("a block ends with a terminator");
    lowering.insert(place, |s| {
        s.call(function, &[stream(s, s.input(token))], &[])
    });
}

fn stream<'e>(s: &Snippet<'e>, token: Val<'e>) -> Val<'e> {
    s.unrealized_cast(token, s.ty(POINTER))
}

/// MLIR's conversion of `memref.alloca_scope` cannot give a token.
pub fn open_scope<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let types = s.op.result_types();
    if s.op.name() != "memref.alloca_scope" || !types.iter().copied().any(is_token) {
        return Outcome::Keep;
    }
    let stack = s.emit(s.ty(POINTER), format!("llvm.intr.stacksave : {POINTER}"));
    let results = s.run_body(&[], &types);
    s.run(format!("llvm.intr.stackrestore {stack} : {POINTER}"));
    Outcome::Replace(results)
}

/// The `async` dialect's conversion cannot store a token.
pub fn store_as_pointers<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let op = s.op;
    let holds_token = |ty: &Type| ty.text() == format!("!async.value<{TOKEN}>");
    if op.dialect() != "async" || !op.types().iter().any(holds_token) {
        return Outcome::Keep;
    }
    let storage = s.ty(format!("!async.value<{POINTER}>"));
    let cast_storage = |index| s.unrealized_cast(s.operand(index), storage);
    let results = match op.name() {
        "async.runtime.create" => s.repeat(op, &[], &[storage]),
        "async.runtime.load" => s.repeat(op, &[cast_storage(0)], &[s.ty(POINTER)]),
        "async.runtime.store" => s.repeat(op, &[stream(s, s.operand(0)), cast_storage(1)], &[]),
        _ => return Outcome::Keep,
    };
    Outcome::Replace(
        results
            .into_iter()
            .map(|it| s.unrealized_cast(it, op.ty()))
            .collect(),
    )
}
