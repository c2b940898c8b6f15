//! Builds code that computes, before a nest, which values an expression takes within it.
//!
//! The arithmetic has no flags and its inputs are frozen, so it means the same on any input. It can
//! wrap round only where a factor is large, and each factor is required to be small.

use crate::llvm::{
    Builder, Expression, ExpressionKind, Instruction, Loop, Module, Op, Predicate, Value,
};

/// A small number is below 2 to this power. So the product of two has 60 bits at most...
const SMALL_BITS: u64 = 30;
/// ...and a range may add up this many, so that the sum of two spans still fits in 64.
const MOST_PRODUCTS: u32 = 7;
/// A value that is known only by its type's range, such as a loaded byte, is of use up to this.
const MOST_UNKNOWN_VALUES: i64 = 1 << 16;

/// From `low` to `low + span`, where the sum wraps round as the expression itself does.
#[derive(Clone, Copy)]
pub struct Range<'m> {
    /// An integer as wide as the expression.
    pub low: Value<'m>,
    /// It has 64 bits, and is exact if the conditions hold.
    pub span: Value<'m>,
    products: u32,
}

pub struct Ranges<'a, 'm> {
    pub builder: Builder<'m>,
    module: &'m Module,
    nest: Loop<'a, 'm>,
    place: Instruction<'m>,
    /// What the ranges rely on.
    conditions: Vec<Value<'m>>,
    must_be_small: Vec<Value<'m>>,
    known: Vec<(Expression<'a, 'm>, Range<'m>)>,
}

impl<'a, 'm> Ranges<'a, 'm> {
    /// `place` is in the nest's preheader.
    pub fn new(module: &'m Module, nest: Loop<'a, 'm>, place: Instruction<'m>) -> Self {
        Self {
            builder: Builder::before(place),
            module,
            nest,
            place,
            conditions: Vec::new(),
            must_be_small: Vec::new(),
            known: Vec::new(),
        }
    }

    pub fn number(&self, value: u64) -> Value<'m> {
        self.module.integer_type(64).integer(value)
    }

    /// With another width. `extension` says how to make it wider.
    pub fn resize(&self, value: Value<'m>, bits: u32, extension: Op) -> Value<'m> {
        let is_wider = value.ty().integer_bits() > Some(bits);
        let op = if is_wider { Op::LLVMTrunc } else { extension };
        self.builder.cast(op, value, self.module.integer_type(bits))
    }

    pub fn add(&self, left: Value<'m>, right: Value<'m>) -> Value<'m> {
        self.builder.arithmetic(Op::LLVMAdd, left, right)
    }

    pub fn subtract(&self, left: Value<'m>, right: Value<'m>) -> Value<'m> {
        self.builder.arithmetic(Op::LLVMSub, left, right)
    }

    pub fn require(&mut self, predicate: Predicate, left: Value<'m>, right: Value<'m>) {
        self.conditions
            .push(self.builder.compare(predicate, left, right));
    }

    /// Whether all that has been required holds.
    pub fn into_test(mut self) -> Value<'m> {
        let combine = |op, values: &[Value<'m>], builder: &Builder<'m>| {
            values
                .iter()
                .copied()
                .reduce(|all, next| builder.arithmetic(op, all, next))
        };
        if let Some(bits) = combine(Op::LLVMOr, &self.must_be_small, &self.builder) {
            self.require(Predicate::LLVMIntULT, bits, self.number(1 << SMALL_BITS));
        }
        let test = combine(Op::LLVMAnd, &self.conditions, &self.builder);
        test.unwrap_or(self.module.integer_type(1).integer(1))
    }

    /// Requires that of a 64-bit number, and gives it in 32 bits, which are cheaper.
    fn small(&mut self, value: Value<'m>) -> Value<'m> {
        self.must_be_small.push(value);
        self.resize(value, 32, Op::LLVMZExt)
    }

    fn widen(&self, value: Value<'m>) -> Value<'m> {
        self.resize(value, 64, Op::LLVMZExt)
    }

    pub fn of(&mut self, expression: Expression<'a, 'm>) -> Option<Range<'m>> {
        if let Some((_, range)) = self.known.iter().find(|(it, _)| *it == expression) {
            return Some(*range);
        }
        let range = self
            .compute(expression)
            .filter(|it| it.products <= MOST_PRODUCTS)?;
        self.known.push((expression, range));
        Some(range)
    }

    fn compute(&mut self, expression: Expression<'a, 'm>) -> Option<Range<'m>> {
        let bits = expression.bits();
        if bits > 64 {
            return None;
        }
        if expression.is_invariant_in(self.nest) {
            let value = expression.expand_before(self.place)?;
            let integer =
                self.builder
                    .cast(Op::LLVMPtrToInt, value, self.module.integer_type(bits));
            return Some(self.starting_at(self.builder.freeze(integer), 0));
        }
        match (expression.kind(), &expression.operands()[..]) {
            (ExpressionKind::Recurrence, &[start, step]) => {
                let (start, step) = (self.of(start)?, self.invariant(step)?);
                let count = self.most_back_edges(expression.stepping_loop()?)?;
                Some(self.stepped(start, step, count))
            }
            (ExpressionKind::Sum, terms) => self.sum(terms),
            (ExpressionKind::Product, factors) => self.product(factors),
            (ExpressionKind::SignExtension, &[narrow]) => self.extended(narrow, bits, Op::LLVMSExt),
            (ExpressionKind::ZeroExtension, &[narrow]) => self.extended(narrow, bits, Op::LLVMZExt),
            (ExpressionKind::Truncation, &[wide]) => {
                let range = self.of(wide)?;
                let low = self.resize(range.low, bits, Op::LLVMZExt);
                Some(Range { low, ..range })
            }
            _ => {
                let (least, most) = expression.signed_range()?;
                let span = most
                    .checked_sub(least)
                    .filter(|&it| it < MOST_UNKNOWN_VALUES)?;
                let low = self.resize(self.number(least as u64), bits, Op::LLVMZExt);
                Some(self.starting_at(low, span as u64))
            }
        }
    }

    fn starting_at(&self, low: Value<'m>, span: u64) -> Range<'m> {
        let span = self.number(span);
        Range {
            low,
            span,
            products: 0,
        }
    }

    pub fn invariant(&mut self, expression: Expression<'a, 'm>) -> Option<Value<'m>> {
        if !expression.is_invariant_in(self.nest) {
            return None;
        }
        Some(self.of(expression)?.low)
    }

    /// The range, after up to `count` steps of either sign.
    fn stepped(&mut self, range: Range<'m>, step: Value<'m>, count: Value<'m>) -> Range<'m> {
        let (step, zero) = (self.resize(step, 64, Op::LLVMSExt), self.number(0));
        let is_backwards = self.builder.compare(Predicate::LLVMIntSLT, step, zero);
        let length = self
            .builder
            .select(is_backwards, self.subtract(zero, step), step);
        let [length, count] = [length, count].map(|it| self.small(it));
        let extent = self
            .builder
            .arithmetic(Op::LLVMMul, self.widen(length), self.widen(count));
        let below = self.builder.select(is_backwards, extent, zero);
        let bits = range.low.ty().integer_bits().expect("it is an integer");
        Range {
            low: self.subtract(range.low, self.resize(below, bits, Op::LLVMZExt)),
            span: self.add(range.span, extent),
            products: range.products + 1,
        }
    }

    fn sum(&mut self, terms: &[Expression<'a, 'm>]) -> Option<Range<'m>> {
        let mut sum = self.of(terms[0])?;
        for &term in &terms[1..] {
            let range = self.of(term)?;
            sum = Range {
                low: self.add(sum.low, range.low),
                span: self.add(sum.span, range.span),
                products: sum.products + range.products,
            };
        }
        Some(sum)
    }

    /// Just one factor may vary.
    fn product(&mut self, factors: &[Expression<'a, 'm>]) -> Option<Range<'m>> {
        let varying = factors
            .iter()
            .position(|it| !it.is_invariant_in(self.nest))?;
        let range = self.of(factors[varying])?;
        let mut scale = range.low.ty().integer(1);
        for &factor in factors[..varying].iter().chain(&factors[varying + 1..]) {
            let factor = self.invariant(factor)?;
            scale = self.builder.arithmetic(Op::LLVMMul, scale, factor);
        }
        let first = self.builder.arithmetic(Op::LLVMMul, range.low, scale);
        Some(self.stepped(self.starting_at(first, 0), scale, range.span))
    }

    /// Extension keeps a range in one piece only if the narrow values do not wrap round.
    fn extended(&mut self, narrow: Expression<'a, 'm>, bits: u32, op: Op) -> Option<Range<'m>> {
        let range = self.of(narrow)?;
        let value_bits = narrow.bits() - u32::from(op == Op::LLVMSExt);
        let largest = self.number((1 << value_bits) - 1);
        let room = self.subtract(largest, self.resize(range.low, 64, op));
        self.require(Predicate::LLVMIntULE, range.span, room);
        let low = self.resize(range.low, bits, op);
        Some(Range { low, ..range })
    }

    /// In 64 bits.
    fn most_back_edges(&mut self, inner: Loop<'a, 'm>) -> Option<Value<'m>> {
        let Some(count) = inner.back_edge_count() else {
            return self.count_steps_to_bound(inner);
        };
        // It varies in a triangular nest.
        let range = self.of(count)?;
        let low = self.widen(range.low);
        let most = self.add(low, range.span);
        // The least is -1 if the first row is empty. No loop that ends has that as its exact count
        // in 64 bits. In fewer bits it can, and with an early exit -1 means that there is no limit.
        let may_be_empty = count.bits() == 64 && inner.has_exact_count();
        self.must_be_small
            .push(if may_be_empty { most } else { low });
        Some(most)
    }

    /// For a loop that goes on while `next < bound`. LLVM gives no count if `next` might wrap round,
    /// as with a step that is known only at run time. It cannot if all three are small.
    fn count_steps_to_bound(&mut self, inner: Loop<'a, 'm>) -> Option<Value<'m>> {
        use Predicate::*;
        let (condition, [if_true, _]) = inner.latch()?.condition()?;
        let comparison = condition.as_instruction()?;
        match (comparison.predicate()?, if_true == inner.header()) {
            (LLVMIntSLT | LLVMIntULT, true) | (LLVMIntSGE | LLVMIntUGE, false) => {}
            _ => return None,
        }
        comparison
            .operand(0)
            .ty()
            .integer_bits()
            .filter(|&bits| bits >= 32)?;
        let [next, bound] = [0, 1].map(|it| inner.analyses().expression_of(comparison.operand(it)));
        let (&[first, step], true) = (&next.operands()[..], next.stepping_loop() == Some(inner))
        else {
            return None;
        };
        let [first, step, bound] = [
            self.invariant(first)?,
            self.invariant(step)?,
            self.invariant(bound)?,
        ];
        let [first, step, bound] = [first, step, bound].map(|it| self.small(self.widen(it)));
        let [zero, one] = [0, 1].map(|it| step.ty().integer(it));
        self.require(LLVMIntNE, step, zero);
        // The division is done even if the conditions fail.
        let divisor = self
            .builder
            .select(self.builder.compare(LLVMIntEQ, step, zero), one, step);
        let distance = self.subtract(self.subtract(bound, first), one);
        let count = self.add(
            self.builder.arithmetic(Op::LLVMUDiv, distance, divisor),
            one,
        );
        let goes_on = self.builder.compare(LLVMIntULT, first, bound);
        Some(self.widen(self.builder.select(goes_on, count, zero)))
    }
}
