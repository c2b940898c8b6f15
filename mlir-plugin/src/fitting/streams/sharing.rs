//! Which operations go on the shared stream, and which functions need the queue.

use crate::{
    analysis::{Symbols, is_plain_flow},
    lowering::{fills_directly, is_token},
    mlir::Op,
};
use mlir_hsaco_core::internal::reachable;
use std::collections::HashSet;

pub struct Sharing<'e> {
    /// Operations on the device that were synchronous.
    pub deferred: Vec<Op<'e>>,
    pub functions: Vec<Op<'e>>,
    borrowers: HashSet<Op<'e>>,
    /// The deferred operations, the calls of borrowers, and all that is around either.
    involved: HashSet<Op<'e>>,
}

impl<'e> Sharing<'e> {
    pub fn of(root: Op<'e>, symbols: &Symbols<'e>) -> Self {
        let functions = root.body().into_iter().filter(|it| it.is_function());
        let mut deferred: Vec<_> = functions.flat_map(Op::nested).collect();
        deferred.retain(|&it| is_synchronous(it) && runs_in_order(it, root));

        let (mut borrowers, mut uses) = (HashSet::new(), deferred.clone());
        let functions = reachable(deferred.iter().filter_map(|it| it.function()), |function| {
            let mut calls = symbols.calls(function);
            if symbols.has_unknown_callers(function)
                || !calls.iter().all(|&it| runs_in_order(it, root))
            {
                calls.clear();
            } else {
                borrowers.insert(function);
            }
            uses.extend(&calls);
            calls.into_iter().filter_map(Op::function)
        });
        let involved = reachable(uses, Op::parent).into_iter().collect();
        Self {
            deferred,
            functions,
            borrowers,
            involved,
        }
    }

    /// Whether it uses its caller's queue, and so may return with work pending.
    pub fn borrows_queue(&self, function: Op<'e>) -> bool {
        self.borrowers.contains(&function)
    }

    /// Whether it may add work to the stream.
    pub fn involves(&self, op: Op<'e>) -> bool {
        self.involved.contains(&op)
    }
}

fn is_synchronous(op: Op) -> bool {
    let may_defer = match op.name() {
        // Its last operand is a stream of the program's own.
        "gpu.launch_func" => op.operand_groups().last().is_some_and(Vec::is_empty),
        "gpu.alloc" => !op.has_attribute("hostShared"),
        "gpu.memset" => op.types().last().is_some_and(|&it| fills_directly(it)),
        "gpu.memcpy" | "gpu.dealloc" => true,
        _ => false,
    };
    may_defer && !op.types().into_iter().any(is_token)
}

/// Whether its function runs it on its own thread, and not in a task or a parallel loop.
fn runs_in_order(op: Op, root: Op) -> bool {
    match op.parent() {
        Some(outer) if outer.is_function() => outer.parent() == Some(root),
        Some(outer) => is_plain_flow(outer) && runs_in_order(outer, root),
        None => false,
    }
}
