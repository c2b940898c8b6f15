//! Follows the work that may be pending through the program, to find where the host must wait.

use super::{
    footprint::{EffectFinder, Footprint, MAX_DEPTH},
    is_freed_at_once,
    sharing::Sharing,
};
use crate::{
    analysis::{Analyses, Origin, is_plain_flow},
    mlir::Op,
};
use std::collections::{HashMap, HashSet, VecDeque};

#[derive(Clone, Copy, PartialEq)]
pub enum Wait {
    ForWork,
    /// Unknown code may choose another device, and the stream belongs to this one.
    AndClose,
}

/// What may hold at a point of the program.
#[derive(Clone, Default)]
struct State<'e> {
    has_stream: bool,
    has_work: bool,
    work: Footprint<'e>,
}

impl State<'_> {
    /// Returns whether it has grown.
    fn join(&mut self, other: &Self) -> bool {
        let before = (self.has_stream, self.has_work);
        self.has_stream |= other.has_stream;
        self.has_work |= other.has_work;
        self.work.add(&other.work) || before != (self.has_stream, self.has_work)
    }
}

/// Where states meet.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Point<'e> {
    /// The block is named by its terminator.
    StartOf(Op<'e>),
    /// The ends of a function's or a loop's regions.
    ExitOf(Op<'e>),
}

struct Search<'a, 'e> {
    sharing: &'a Sharing<'e>,
    analyses: &'a Analyses<'e>,
    finder: EffectFinder<'a, 'e>,
    states: HashMap<Point<'e>, State<'e>>,
    /// The functions to visit, since a state that they start from has grown.
    due: VecDeque<Op<'e>>,
    is_due: HashSet<Op<'e>>,
    /// By the latest visit of each operation.
    waits: HashMap<Op<'e>, Wait>,
    /// The functions that are being visited.
    calls: Vec<Op<'e>>,
}

/// The operations that need a wait before them.
pub fn find_waits<'e>(sharing: &Sharing<'e>, analyses: &Analyses<'e>) -> HashMap<Op<'e>, Wait> {
    let mut search = Search {
        sharing,
        analyses,
        finder: EffectFinder::new(analyses),
        states: HashMap::new(),
        // Callers were found last, and tell their callees most.
        due: sharing.functions.iter().rev().copied().collect(),
        is_due: sharing.functions.iter().copied().collect(),
        waits: HashMap::new(),
        calls: Vec::new(),
    };
    while let Some(function) = search.due.pop_front() {
        search.is_due.remove(&function);
        search.visit_blocks(function);
    }
    search.waits
}

impl<'e> Search<'_, 'e> {
    fn state_at(&self, point: Point<'e>) -> State<'e> {
        self.states.get(&point).cloned().unwrap_or_default()
    }

    /// Returns whether that is news.
    fn reach(&mut self, point: Point<'e>, state: &State<'e>) -> bool {
        let is_first = !self.states.contains_key(&point);
        let has_grown = self.states.entry(point).or_default().join(state);
        if has_grown {
            self.revisit_readers_of(point);
        }
        is_first || has_grown
    }

    fn revisit_readers_of(&mut self, point: Point<'e>) {
        let readers = match point {
            // Only a function that borrows the queue returns anything to its callers.
            Point::ExitOf(op) if op.is_function() && !self.sharing.borrows_queue(op) => Vec::new(),
            Point::ExitOf(op) if op.is_function() => self.analyses.symbols.calls(op),
            Point::StartOf(op) | Point::ExitOf(op) => vec![op],
        };
        for function in readers.into_iter().filter_map(Op::function) {
            if self.is_due.insert(function) {
                self.due.push_back(function);
            }
        }
    }

    fn enter(&mut self, op: Op<'e>, state: &State<'e>) -> bool {
        let mut is_news = false;
        for start in op
            .block_starts()
            .into_iter()
            .filter(|it| it.is_in_entry_block())
        {
            is_news |= self.reach(Point::StartOf(start.terminator()), state);
        }
        is_news
    }

    /// The callee is visited at once, or each call of a long row would take a round of its own.
    fn visit_call(&mut self, callee: Op<'e>, state: &mut State<'e>) {
        if self.enter(callee, state)
            && self.calls.len() < MAX_DEPTH
            && !self.calls.contains(&callee)
        {
            self.calls.push(callee);
            self.visit_blocks(callee);
            self.calls.pop();
        }
        *state = self.state_at(Point::ExitOf(callee));
    }

    fn visit_blocks(&mut self, outer: Op<'e>) {
        for start in outer.block_starts() {
            let end = start.terminator();
            let mut state = self.state_at(Point::StartOf(end));
            for op in std::iter::successors(Some(start), |it| it.next()) {
                self.visit(op, &mut state);
            }
            for next in end.successors() {
                self.reach(Point::StartOf(next), &state);
            }
            if end.successors().is_empty() {
                self.leave(outer, end, &mut state);
                self.reach(Point::ExitOf(outer), &state);
            }
        }
    }

    fn visit(&mut self, op: Op<'e>, state: &mut State<'e>) {
        self.waits.remove(&op);
        let is_involved = self.sharing.involves(op);
        let is_loop = matches!(op.name(), "scf.for" | "affine.for" | "scf.while");
        // A loop that adds no work gets one wait before it, and not a test at each turn.
        if is_plain_flow(op) && (is_involved || !is_loop) {
            if is_loop {
                state.join(&self.state_at(Point::ExitOf(op)));
            }
            self.enter(op, state);
            self.visit_blocks(op);
            let may_skip = is_loop || op.name().ends_with(".if") && op.block_starts().len() == 1;
            if !may_skip {
                *state = State::default();
            }
            state.join(&self.state_at(Point::ExitOf(op)));
        } else if !is_involved {
            self.visit_on_host(op, state);
        } else if let Some(callee) = self.analyses.symbols.callee(op) {
            self.visit_call(callee, state);
        } else {
            self.visit_deferred(op, state);
        }
    }

    fn visit_deferred(&mut self, op: Op<'e>, state: &mut State<'e>) {
        if op.name() == "gpu.dealloc" {
            // Without a memory pool, HIP frees at once.
            self.visit_on_host(op, state);
            if is_freed_at_once(op, self.analyses) {
                return;
            }
        } else {
            state
                .work
                .add(&self.finder.effects(op).footprint(self.analyses));
        }
        (state.has_stream, state.has_work) = (true, true);
    }

    fn visit_on_host(&mut self, op: Op<'e>, state: &mut State<'e>) {
        if !state.has_stream {
            return;
        }
        let effects = self.finder.effects(op);
        if effects.runs_unknown_code {
            self.wait(op, Wait::AndClose, state);
        } else if state.has_work
            && (effects.prints || effects.footprint(self.analyses).conflicts_with(&state.work))
        {
            self.wait(op, Wait::ForWork, state);
        }
    }

    /// `end` leaves a region of `outer`.
    fn leave(&mut self, outer: Op<'e>, end: Op<'e>, state: &mut State<'e>) {
        if outer.is_function() && !self.sharing.borrows_queue(outer) {
            if state.has_stream {
                self.wait(end, Wait::AndClose, state);
            }
        } else if state.has_work && (outer.is_function() || outer.name() == "memref.alloca_scope") {
            let locals = outer
                .nested()
                .into_iter()
                .filter(|it| it.name().ends_with(".alloca"));
            let origin = |it: Op<'e>| {
                if it.dialect() == "llvm" {
                    Origin::Unknown
                } else {
                    Origin::Allocation(it)
                }
            };
            if Footprint::of_writes(locals.map(origin)).conflicts_with(&state.work) {
                self.wait(end, Wait::ForWork, state);
            }
        }
    }

    fn wait(&mut self, op: Op<'e>, wait: Wait, state: &mut State<'e>) {
        self.waits.insert(op, wait);
        *state = State {
            has_stream: wait == Wait::ForWork,
            ..State::default()
        };
    }
}
