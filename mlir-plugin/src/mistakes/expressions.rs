//! Integer expressions of ids and loop counters, apart from the IR, so that they are quick to evaluate.

use super::intervals::{Interval, Operator};
use mlir_hsaco_core::internal::reachable;
use std::collections::HashMap;

/// An expression comes after its operands.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Expression(usize);

#[derive(Clone, Copy)]
enum Node {
    Constant(i128),
    Variable {
        count: i128,
        is_item_id: bool,
    },
    Binary(Operator, Expression, Expression),
    Select(Expression, Expression, Expression),
    Wrap {
        value: Expression,
        bits: u32,
        is_signed: bool,
    },
}

/// A range for each variable.
pub type Ranges = HashMap<Expression, Interval>;

#[derive(Default)]
pub struct Expressions {
    /// Each with its range over all values of its variables.
    nodes: Vec<(Node, Interval)>,
}

impl Expressions {
    fn add(&mut self, node: Node) -> Expression {
        let range = Self::compute(node, |it| self.range(it));
        let node = range.as_point().map_or(node, Node::Constant);
        self.nodes.push((node, range));
        Expression(self.nodes.len() - 1)
    }

    pub fn constant(&mut self, value: i128) -> Expression {
        self.add(Node::Constant(value))
    }

    /// It takes each value from 0 to `count - 1`.
    pub fn variable(&mut self, count: i128, is_item_id: bool) -> Expression {
        self.add(Node::Variable { count, is_item_id })
    }

    pub fn binary(
        &mut self,
        operator: Operator,
        left: Expression,
        right: Expression,
    ) -> Expression {
        self.add(Node::Binary(operator, left, right))
    }

    pub fn select(
        &mut self,
        condition: Expression,
        then: Expression,
        other: Expression,
    ) -> Expression {
        self.add(Node::Select(condition, then, other))
    }

    pub fn wrap(&mut self, value: Expression, bits: u32, is_signed: bool) -> Expression {
        if self.range(value).wrap(bits, is_signed) == self.range(value) {
            return value;
        }
        self.add(Node::Wrap {
            value,
            bits,
            is_signed,
        })
    }

    /// Of a condition, which is 0 or 1.
    pub fn not(&mut self, condition: Expression) -> Expression {
        let one = self.constant(1);
        self.binary(Operator::Subtract, one, condition)
    }

    /// What is left by a division with this rounding.
    pub fn remainder(
        &mut self,
        division: Operator,
        left: Expression,
        right: Expression,
    ) -> Expression {
        let quotient = self.binary(division, left, right);
        let whole = self.binary(Operator::Multiply, quotient, right);
        let remainder = self.binary(Operator::Subtract, left, whole);
        if self.range(right).low <= 0 || division == Operator::Divide && self.range(left).low < 0 {
            return remainder;
        }
        // The ranges of a difference do not show these limits.
        let (zero, one) = (self.constant(0), self.constant(1));
        let most = self.binary(Operator::Subtract, right, one);
        let capped = self.binary(Operator::Minimum, remainder, most);
        self.binary(Operator::Maximum, capped, zero)
    }

    pub fn range(&self, expression: Expression) -> Interval {
        self.nodes[expression.0].1
    }

    /// The roots and all that they are made of, operands first.
    pub fn parts(&self, roots: &[Expression]) -> Vec<Expression> {
        let mut parts = reachable(roots.iter().copied(), |it| match self.nodes[it.0].0 {
            Node::Constant(_) | Node::Variable { .. } => Vec::new(),
            Node::Binary(_, left, right) => vec![left, right],
            Node::Select(condition, then, other) => vec![condition, then, other],
            Node::Wrap { value, .. } => vec![value],
        });
        parts.sort();
        parts
    }

    /// For a variable, whether it is a work-item's id in its group.
    pub fn as_variable(&self, expression: Expression) -> Option<bool> {
        match self.nodes[expression.0].0 {
            Node::Variable { is_item_id, .. } => Some(is_item_id),
            _ => None,
        }
    }

    /// The range of each of `parts`. A variable that `variables` lacks is 0.
    pub fn evaluate(
        &self,
        parts: &[Expression],
        variables: &Ranges,
    ) -> impl Fn(Expression) -> Interval {
        let place = |it| parts.binary_search(&it).expect("it is one of the parts");
        let mut values = Vec::with_capacity(parts.len());
        for part in parts {
            values.push(match self.nodes[part.0].0 {
                Node::Variable { .. } => variables.get(part).copied().unwrap_or(Interval::point(0)),
                node => Self::compute(node, |it| values[place(it)]),
            });
        }
        move |it| values[place(it)]
    }

    pub fn value_at(&self, expression: Expression, point: &Ranges) -> i128 {
        self.evaluate(&self.parts(&[expression]), point)(expression).low
    }

    /// The same expression, with other variables for some.
    pub fn substitute(
        &mut self,
        root: Expression,
        mut new: HashMap<Expression, Expression>,
    ) -> Expression {
        for part in self.parts(&[root]) {
            let of = |it| new.get(&it).copied().unwrap_or(it);
            let node = match self.nodes[part.0].0 {
                Node::Constant(_) | Node::Variable { .. } => continue,
                Node::Binary(operator, left, right) => Node::Binary(operator, of(left), of(right)),
                Node::Select(condition, then, other) => {
                    Node::Select(of(condition), of(then), of(other))
                }
                Node::Wrap {
                    value,
                    bits,
                    is_signed,
                } => Node::Wrap {
                    value: of(value),
                    bits,
                    is_signed,
                },
            };
            new.insert(part, self.add(node));
        }
        new.get(&root).copied().unwrap_or(root)
    }

    fn compute(node: Node, range: impl Fn(Expression) -> Interval) -> Interval {
        match node {
            Node::Constant(value) => Interval::point(value),
            Node::Variable { count, .. } => Interval::new(0, count - 1),
            Node::Binary(operator, left, right) => range(left).apply(operator, range(right)),
            Node::Select(condition, then, other) => match range(condition).as_point() {
                Some(0) => range(other),
                Some(_) => range(then),
                None => range(then).union(range(other)),
            },
            Node::Wrap {
                value,
                bits,
                is_signed,
            } => range(value).wrap(bits, is_signed),
        }
    }
}
