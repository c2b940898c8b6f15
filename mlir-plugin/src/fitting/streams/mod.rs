//! Puts synchronous launches, copies and allocations on one stream, and makes the host wait only
//! where it must.
//!
//! A function that unknown code may call keeps a queue on its stack: a stream that is made at its
//! first use, and whether work is pending. Its private callees get the queue as one more argument.

mod footprint;
mod pending;
mod queue;
mod sharing;

use crate::{
    analysis::{Analyses, Origin},
    lowering::Lowering,
    mlir::{Op, Value},
};
use queue::Queue;
use sharing::Sharing;
use std::collections::HashMap;

pub fn share(lowering: &Lowering) {
    let (editor, root) = (lowering.editor(), lowering.editor().root());
    let analyses = Analyses::of(root);
    let sharing = Sharing::of(root, &analyses.symbols);
    let Some(&first) = sharing.functions.first() else {
        return;
    };
    let waits = pending::find_waits(&sharing, &analyses);
    let frees_at_once: Vec<_> = sharing
        .deferred
        .iter()
        .map(|&it| is_freed_at_once(it, &analyses))
        .collect();

    let queue = Queue::define(lowering, first);
    let mut queues = HashMap::new();
    for &function in &sharing.functions {
        let own = if sharing.borrows_queue(function) {
            editor.add_parameter(function, function.parse_type("!llvm.ptr"), None, &[])
        } else {
            lowering.insert(function.first_operation(), |s| vec![Queue::allocate(s)])[0]
        };
        queues.insert(function, own);
    }
    let queue_at = |op: Op| queues[&op.function().expect("it is in a function")];

    for (op, wait) in waits {
        lowering.insert(op, |s| {
            queue.wait(s, s.input(queue_at(op)), wait);
            Vec::new()
        });
    }
    for &function in sharing
        .functions
        .iter()
        .filter(|&&it| sharing.borrows_queue(it))
    {
        for call in analyses.symbols.calls(function) {
            editor.add_operand(call, queue_at(call));
        }
    }
    for (&op, is_immediate) in sharing.deferred.iter().zip(frees_at_once) {
        defer(lowering, op, &queue, (!is_immediate).then(|| queue_at(op)));
    }
}

/// Memory that the host shares is freed on no stream.
fn is_freed_at_once<'e>(op: Op<'e>, analyses: &Analyses<'e>) -> bool {
    let is_shared =
        |it: &Origin| matches!(it, Origin::Allocation(op) if op.has_attribute("hostShared"));
    op.name() == "gpu.dealloc" && analyses.origins.of(op.operand(0)).iter().all(is_shared)
}

/// Makes it asynchronous, on the queue's stream.
fn defer<'e>(lowering: &'e Lowering, op: Op<'e>, queue: &Queue, own: Option<Value<'e>>) {
    let token = lowering.insert(op, |s| vec![queue.token(s, own.map(|it| s.input(it)))])[0];
    let mut groups = op.operand_groups();
    if groups.is_empty() {
        groups.push(op.operands());
    }
    // The first operands are the dependencies, of which it has had none.
    groups[0].insert(0, token);
    lowering
        .editor()
        .change_operands(op, &groups, &[token.ty()]);
}
