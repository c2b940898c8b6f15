//! Buffers that are used where they cannot be reached, or after they are freed.

use super::{
    Finding,
    scope::{Frame, Instance, Scope},
    walk::Visit,
    witness::find_witness,
};
use crate::{
    analysis::{Analyses, KernelEffects, LaunchSite, Origin, is_plain_flow},
    mlir::{Op, TypeKind, Value},
};
use std::{cell::OnceCell, collections::HashSet, iter::successors};

pub struct Buffers<'e> {
    root: Op<'e>,
    /// By now, on the way that the walk has come. Each has its `gpu.dealloc`.
    pub freed: Vec<(Instance<'e>, Op<'e>)>,
    /// The operations of a kernel that the latest launch does not run.
    pub dead: HashSet<Op<'e>>,
    may_be_registered: OnceCell<HashSet<Origin<'e>>>,
}

impl<'e> Buffers<'e> {
    pub fn new(root: Op<'e>) -> Self {
        Self {
            root,
            freed: Vec::new(),
            dead: HashSet::new(),
            may_be_registered: OnceCell::new(),
        }
    }

    /// Only a kernel's own code counts, since a function may run in another call.
    pub fn never_run(&mut self, op: Op<'e>) {
        if op.is_kernel() || op.function().is_some_and(Op::is_kernel) {
            self.dead.extend(op.nested().into_iter().chain([op]));
        }
    }

    /// Of what a loop has freed, forgets the buffers that each turn has anew. The first `earlier`
    /// were freed before it. Returns whether any are left.
    pub fn keep_outer(&mut self, earlier: usize, the_loop: Op<'e>, frame: Frame) -> bool {
        let mut own = self.freed.split_off(earlier);
        own.retain(|&((its_frame, buffer), _)| {
            let is_outside = match buffer.definition() {
                Some(maker) => !successors(Some(maker), |it| it.parent()).any(|it| it == the_loop),
                None => buffer.as_parameter().is_some(),
            };
            its_frame <= frame && is_outside
        });
        self.freed.extend(&own);
        !own.is_empty()
    }

    /// For an operation of the host's code.
    pub fn check(&mut self, scope: &Scope<'_, 'e>, visit: &Visit<'_, 'e>) -> Option<Finding<'e>> {
        let op = visit.op;
        let mut operands = op.operands();
        operands.retain(|it| matches!(it.ty().kind(), TypeKind::MemRef | TypeKind::UnrankedMemRef));
        let mut found = None;
        for operand in operands {
            let buffer = scope.buffer((visit.frame, operand));
            let finding = self.mistake(scope.analyses, op, operand, buffer);
            found = found
                .or(finding.filter(|_| uses_contents(op, operand, scope.analyses, &self.dead)));
            if op.name() == "gpu.dealloc" {
                self.freed.push((buffer, op));
            }
        }
        found.filter(|_| find_witness(&scope.expressions, visit.guards).is_some())
    }

    /// What is wrong if `op` reads or writes the operand.
    fn mistake(
        &self,
        analyses: &Analyses<'e>,
        op: Op<'e>,
        operand: Value<'e>,
        buffer: Instance<'e>,
    ) -> Option<Finding<'e>> {
        let ty = operand.ty();
        let finding = |message, other, note: &str| {
            Some(Finding {
                op,
                message,
                notes: vec![(other, note.into())],
            })
        };
        if let Some(&(_, dealloc)) = self.freed.iter().find(|it| it.0 == buffer) {
            let message = format!(
                "this {ty} is used after gpu.dealloc has freed it. Free it after its last use"
            );
            return finding(message, dealloc, "freed here");
        }
        let maker = buffer.1.definition()?;
        let origin = match maker.name() {
            "gpu.alloc" if !maker.has_attribute("hostShared") && op.dialect() != "gpu" => {
                let message = format!(
                    "the host accesses this {ty}, which is device memory. Copy it with gpu.memcpy, or \
                     allocate it with gpu.alloc host_shared"
                );
                return finding(message, maker, "allocated here");
            }
            // A launch is refused memory of another space.
            _ if op.name() != "gpu.launch_func" || ty.memory_space().is_some() => return None,
            "memref.alloc" | "memref.alloca" => Origin::Allocation(maker),
            "memref.get_global" => Origin::Global(
                analyses
                    .symbols
                    .target(maker)
                    .filter(|it| it.is_private())?,
            ),
            _ => return None,
        };
        if self
            .may_be_registered
            .get_or_init(|| may_be_registered(self.root, analyses))
            .contains(&origin)
        {
            return None;
        }
        let message = format!(
            "this launch passes {ty}, which is host memory that is neither registered nor shared. Most \
             systems fault on it. Use gpu.alloc or gpu.host_register"
        );
        finding(message, maker, "the memory comes from here")
    }
}

fn uses_contents<'e>(
    op: Op<'e>,
    operand: Value<'e>,
    analyses: &Analyses<'e>,
    dead: &HashSet<Op<'e>>,
) -> bool {
    match op.name() {
        "gpu.launch_func" if operand.ty().is_memref() && operand.ty().shape().contains(&0) => false,
        "gpu.launch_func" => analyses
            .symbols
            .target(op)
            .filter(|it| it.name() == "gpu.func")
            .is_some_and(|kernel| {
                let effects = KernelEffects::without(dead, kernel, analyses);
                let mut pairs = kernel
                    .parameters()
                    .into_iter()
                    .zip(LaunchSite::of(op).arguments);
                pairs.any(|(parameter, it)| {
                    it == operand && effects.accessed.contains(&Origin::Argument(parameter))
                })
            }),
        // MLIR's runner has these.
        "func.call" => op.string("callee").starts_with("printMemref"),
        _ => op
            .accesses()
            .is_some_and(|accesses| accesses.iter().any(|it| it.0 == operand)),
    }
}

/// What the program registers, or hands to code that may.
fn may_be_registered<'e>(root: Op<'e>, analyses: &Analyses<'e>) -> HashSet<Origin<'e>> {
    let mut origins = HashSet::new();
    let functions = root.body().into_iter().filter(|it| it.is_function());
    for op in functions.flat_map(Op::nested) {
        let operands = match op.name() {
            "memref.extract_aligned_pointer_as_index" | "builtin.unrealized_conversion_cast" => {
                op.operands()
            }
            "memref.store" | "affine.store" => vec![op.operand(0)],
            "gpu.launch_func" => continue,
            "func.call" if op.string("callee").starts_with("printMemref") => continue,
            _ if is_plain_flow(op)
                || analyses.symbols.callee(op).is_some()
                || op.accesses().is_some() =>
            {
                continue;
            }
            _ => op.operands(),
        };
        for operand in operands {
            origins.extend(analyses.origins.of(operand).iter());
        }
    }
    origins
}
