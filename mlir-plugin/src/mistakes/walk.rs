//! Visits the operations that are sure to run, each with the conditions under which it does.

use super::{
    Finding,
    barriers::Barriers,
    bounds,
    buffers::Buffers,
    exits::{is_exit, may_exit},
    expressions::Expression,
    intervals::Operator::*,
    scope::{Device, Frame, Scope},
};
use crate::{
    analysis::{Analyses, LaunchSite},
    mlir::Op,
};
use mlir_hsaco_core::Options;
use std::iter::successors;

/// These bound the walk, which enters a function once for each path of calls to it.
const MAX_NESTING: u32 = 50;
const MAX_OPERATIONS: u32 = 200_000;

/// An operation that runs wherever all of its guards hold.
pub struct Visit<'a, 'e> {
    pub op: Op<'e>,
    pub frame: Frame,
    pub guards: &'a [Expression],
}

struct Walk<'a, 'e> {
    options: &'a Options,
    scope: Scope<'a, 'e>,
    guards: Vec<Expression>,
    buffers: Buffers<'e>,
    barriers: Barriers<'e>,
    findings: Vec<Finding<'e>>,
    has_exits: bool,
    nesting: u32,
    operations: u32,
}

pub fn walk_program<'e>(
    root: Op<'e>,
    analyses: &Analyses<'e>,
    options: &Options,
) -> Vec<Finding<'e>> {
    let mut walk = Walk {
        options,
        scope: Scope::new(analyses),
        guards: Vec::new(),
        buffers: Buffers::new(root),
        barriers: Barriers::default(),
        findings: Vec::new(),
        has_exits: root.nested().into_iter().any(is_exit),
        nesting: 0,
        operations: 0,
    };
    for op in root.body() {
        if op.name() == "func.func" && analyses.symbols.has_unknown_callers(op) {
            let frame = walk.scope.enter(None, None);
            walk.region(op, 0, frame, None);
        } else if op.name() == "gpu.module" {
            for kernel in op
                .body()
                .into_iter()
                .filter(|it| it.name() == "gpu.func" && it.is_kernel())
            {
                if analyses.symbols.users(kernel).is_some_and(<[_]>::is_empty) {
                    walk.kernel(kernel, None);
                }
            }
        }
    }
    walk.findings
}

impl<'e> Walk<'_, 'e> {
    /// For a region that may not run. What it frees is not surely freed after it.
    fn region(&mut self, outer: Op<'e>, index: usize, frame: Frame, guard: Option<Expression>) {
        if let Some(start) = outer.region_start(index) {
            self.branch(start, frame, guard);
        }
    }

    fn branch(&mut self, start: Op<'e>, frame: Frame, guard: Option<Expression>) {
        let truth = guard.map(|it| self.scope.expressions.range(it));
        if truth.is_some_and(|it| it.high == 0) {
            return successors(Some(start), |it| it.next())
                .for_each(|it| self.buffers.never_run(it));
        }
        let (guards, freed) = (self.guards.len(), self.buffers.freed.len());
        self.guards.extend(guard);
        self.block(start, frame);
        self.guards.truncate(guards);
        if truth.is_none_or(|it| it.low == 0) {
            self.buffers.freed.truncate(freed);
        }
    }

    fn block(&mut self, start: Op<'e>, frame: Frame) {
        if self.nesting == MAX_NESTING {
            return;
        }
        self.nesting += 1;
        let mut next = Some(start);
        while let Some(op) = next.filter(|_| self.operations < MAX_OPERATIONS) {
            self.operations += 1;
            self.operation(op, frame);
            next = op.next().filter(|_| self.passes(op, frame));
        }
        self.nesting -= 1;
    }

    /// Whether it is known when the code after it runs. On the host, an assertion is taken to hold.
    fn passes(&mut self, op: Op<'e>, frame: Frame) -> bool {
        if op.name() != "cf.assert" {
            return !self.has_exits || self.avoids_exits(op, frame);
        }
        let condition = self.scope.integer((frame, op.operand(0)));
        self.guards.extend(condition);
        condition.is_some() || self.scope.device(frame).is_none()
    }

    /// The code after an `scf.if` runs at least where the side that may exit does not.
    fn avoids_exits(&mut self, op: Op<'e>, frame: Frame) -> bool {
        let symbols = &self.scope.analyses.symbols;
        if op.name() != "scf.if" {
            return !may_exit(op, symbols);
        }
        for side in [0, 1] {
            if !successors(op.region_start(side), |it| it.next()).any(|it| may_exit(it, symbols)) {
                continue;
            }
            let Some(condition) = self.scope.integer((frame, op.operand(0))) else {
                return self.scope.device(frame).is_none();
            };
            let other_sides = [self.scope.expressions.not(condition), condition];
            self.guards.push(other_sides[side]);
        }
        true
    }

    fn operation(&mut self, op: Op<'e>, frame: Frame) {
        match op.name() {
            "scf.if" | "cf.cond_br" | "cf.br" => self.choice(op, frame),
            "scf.for" | "affine.for" => self.counted_loop(op, frame),
            "scf.execute_region" | "memref.alloca_scope" => self.region(op, 0, frame, None),
            "scf.while" => {
                self.region(op, 0, frame, None);
                if self.scope.device(frame).is_none() {
                    self.region(op, 1, frame, None);
                }
            }
            _ if op.dialect() == "arith" => {}
            _ => self.leaf(op, frame),
        }
    }

    fn leaf(&mut self, op: Op<'e>, frame: Frame) {
        let (symbols, device) = (&self.scope.analyses.symbols, self.scope.device(frame));
        if let Some(callee) = symbols.callee(op) {
            let inner = self.scope.enter(Some((frame, op)), device);
            return self.block(callee.first_operation(), inner);
        }
        let visit = Visit {
            op,
            frame,
            guards: &self.guards,
        };
        self.findings.extend(bounds::check(&mut self.scope, &visit));
        if device.is_some() {
            self.barriers.note(&mut self.scope, &visit);
            return;
        }
        self.buffers.dead.clear();
        if op.name() == "gpu.launch_func"
            && let Some(kernel) = symbols.target(op).filter(|it| it.name() == "gpu.func")
        {
            self.kernel(kernel, Some((frame, op)));
        }
        // Only now is it known which of a kernel's code this launch leaves out.
        let visit = Visit {
            op,
            frame,
            guards: &self.guards,
        };
        self.findings
            .extend(self.buffers.check(&self.scope, &visit));
    }

    fn choice(&mut self, op: Op<'e>, frame: Frame) {
        let mut guards = [None, None];
        if op.name() != "cf.br" {
            let Some(condition) = self.scope.integer((frame, op.operand(0))) else {
                return;
            };
            guards = [Some(condition), Some(self.scope.expressions.not(condition))];
        }
        for (index, guard) in guards.into_iter().enumerate() {
            self.region(op, index, frame, guard);
        }
        // Where ways meet, the conditions are not followed.
        for (block, guard) in op.successors().into_iter().zip(guards) {
            if block.predecessors().len() == 1 {
                self.branch(block.block_start(), frame, guard);
            }
        }
    }

    fn counted_loop(&mut self, op: Op<'e>, frame: Frame) {
        let Some([start, end, step]) = self.bounds_of(op, frame) else {
            // A loop round launches is there to run.
            if self.scope.device(frame).is_none() {
                self.region(op, 0, frame, None);
            }
            return;
        };
        let expressions = &mut self.scope.expressions;
        let (distance, least_step) = (
            expressions.range(end).high - expressions.range(start).low,
            expressions.range(step).low,
        );
        if distance <= 0 {
            return self.buffers.never_run(op);
        }
        if least_step <= 0 {
            return;
        }
        let least_distance = expressions.range(end).low - expressions.range(start).high;
        let turns_twice = least_distance > expressions.range(step).high;
        let turn = expressions.variable((distance - 1) / least_step + 1, false);
        let done = expressions.binary(Multiply, turn, step);
        let counter = expressions.binary(Add, start, done);
        let runs = expressions.binary(Less, counter, end);
        // Wherever the loop runs, this changes nothing.
        let counter = expressions.wrap(counter, 64, true);
        self.scope.define((frame, op.body_arguments()[0]), counter);
        let earlier = self.buffers.freed.len();
        self.region(op, 0, frame, Some(runs));
        if self.buffers.keep_outer(earlier, op, frame) && turns_twice {
            self.region(op, 0, frame, Some(runs));
            self.buffers.keep_outer(earlier, op, frame);
        }
    }

    fn bounds_of(&mut self, op: Op<'e>, frame: Frame) -> Option<[Expression; 3]> {
        if op.name() == "scf.for" {
            let [start, end, step] =
                [0, 1, 2].map(|it| self.scope.integer((frame, op.operand(it))));
            return Some([start?, end?, step?]).filter(|_| !op.has_attribute("unsignedCmp"));
        }
        let groups = op.operand_groups();
        let starts = self
            .scope
            .map(frame, op.attribute("lowerBoundMap")?, &groups[0]);
        let ends = self
            .scope
            .map(frame, op.attribute("upperBoundMap")?, &groups[1]);
        let step = self.scope.expressions.constant(op.integer("step")?.into());
        Some([
            self.scope.extreme(Maximum, starts)?,
            self.scope.extreme(Minimum, ends)?,
            step,
        ])
    }

    fn kernel(&mut self, kernel: Op<'e>, caller: Option<(Frame, Op<'e>)>) {
        let [group_size, grid_size] = match caller {
            Some((frame, launch)) => {
                let launch = LaunchSite::of(launch);
                [launch.block, launch.grid]
                    .map(|sizes| sizes.map(|it| self.scope.integer((frame, it))))
            }
            None => ["known_block_size", "known_grid_size"].map(|name| {
                let sizes = kernel.known_sizes(name);
                [0, 1, 2]
                    .map(|axis| Some(self.scope.expressions.constant((*sizes.get(axis)?).into())))
            }),
        };
        let guards = self.guards.len();
        let group = grid_size.map(|size| self.id_below(size, false));
        let item = group_size.map(|size| self.id_below(size, true));
        let module = kernel
            .parent()
            .expect("a kernel is in a module")
            .operation();
        let index_bits = module.index_bits(self.options).min(64);
        let launch = caller.map(|it| it.1);
        let device = Device {
            launch,
            item,
            group,
            group_size,
            grid_size,
            index_bits,
        };

        let mut sizes = group_size.into_iter().chain(grid_size).flatten();
        if sizes.any(|it| self.scope.expressions.range(it).high <= 0) {
            self.buffers.never_run(kernel);
        }
        let frame = self.scope.enter(caller, Some(device));
        self.region(kernel, 0, frame, None);
        self.guards.truncate(guards);
        self.findings
            .extend(self.barriers.check(&mut self.scope, device));
    }

    /// Of a size that is unknown, only the first id is sure to exist.
    fn id_below(&mut self, size: Option<Expression>, is_item_id: bool) -> Expression {
        let expressions = &mut self.scope.expressions;
        let Some(size) = size else {
            return expressions.constant(0);
        };
        let id = expressions.variable(expressions.range(size).high.max(1), is_item_id);
        self.guards.push(expressions.binary(Less, id, size));
        id
    }
}
