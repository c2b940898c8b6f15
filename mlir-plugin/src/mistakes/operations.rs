//! What each integer operation means, as an expression.

use super::{
    expressions::Expression,
    intervals::Operator::*,
    scope::{Device, Frame, Scope},
};
use crate::{
    analysis::{axis_of, basis_of},
    mlir::{Op, Value},
};

/// Those of `arith.cmpi`, by their numbers.
const PREDICATES: [&str; 10] = [
    "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge",
];

impl<'e> Scope<'_, 'e> {
    fn operand(
        &mut self,
        frame: Frame,
        op: Op<'e>,
        index: usize,
        is_signed: bool,
    ) -> Option<Expression> {
        let value = op.operand(index);
        let (number, bits) = (self.integer((frame, value))?, self.bits(frame, value.ty())?);
        Some(self.expressions.wrap(number, bits, is_signed))
    }

    /// Before it wraps round.
    pub(super) fn translate(&mut self, frame: Frame, value: Value<'e>) -> Option<Expression> {
        if let Some(number) = value.constant() {
            return Some(self.expressions.constant(number.into()));
        }
        let op = value.definition()?;
        match op.name().split_once('.')? {
            ("gpu", name) => self.query(self.device(frame)?, name, op),
            ("memref", "dim") => {
                let dimension = usize::try_from(op.operand(1).constant()?).ok()?;
                self.size((frame, op.operand(0)), dimension)
            }
            ("affine", "delinearize_index") => self.coordinate(frame, op, value),
            ("affine", name @ ("apply" | "min" | "max")) => {
                let results = self.map(frame, op.attribute("map")?, &op.operands());
                self.extreme(if name == "min" { Minimum } else { Maximum }, results)
            }
            ("arith" | "index", name) => self.arithmetic(frame, op, name),
            _ => None,
        }
    }

    fn query(&mut self, device: Device, name: &str, op: Op) -> Option<Expression> {
        match name {
            "thread_id" => Some(device.item[axis_of(op)]),
            "block_id" => Some(device.group[axis_of(op)]),
            "block_dim" => device.group_size[axis_of(op)],
            "grid_dim" => device.grid_size[axis_of(op)],
            "global_id" => {
                let axis = axis_of(op);
                let first =
                    self.expressions
                        .binary(Multiply, device.group[axis], device.group_size[axis]?);
                Some(self.expressions.binary(Add, first, device.item[axis]))
            }
            _ => None,
        }
    }

    fn coordinate(&mut self, frame: Frame, op: Op<'e>, wanted: Value<'e>) -> Option<Expression> {
        let mut rest = self.integer((frame, op.operand(0)))?;
        for (size, result) in basis_of(op)
            .into_iter()
            .rev()
            .zip(op.results().into_iter().rev())
        {
            let size = self.extent(frame, size)?;
            if result == wanted {
                return Some(self.expressions.remainder(FloorDivide, rest, size));
            }
            rest = self.in_index(FloorDivide, rest, size)?;
        }
        Some(rest)
    }

    fn arithmetic(&mut self, frame: Frame, op: Op<'e>, name: &str) -> Option<Expression> {
        let is_signed = !name.ends_with("ui") && !name.ends_with('u');
        match name {
            "extsi" | "extui" | "trunci" | "index_cast" | "index_castui" | "casts" | "castu" => {
                return self.operand(frame, op, 0, is_signed);
            }
            "cmpi" => return self.comparison(frame, op),
            "select" => {
                let [condition, then, other] =
                    [0, 1, 2].map(|it| self.integer((frame, op.operand(it))));
                return Some(self.expressions.select(condition?, then?, other?));
            }
            _ if op.operands().len() != 2 || op.results().len() != 1 => return None,
            _ => {}
        }
        let is_logic = op.ty().bits() == 1 && matches!(name, "andi" | "ori" | "xori");
        let left = self.operand(frame, op, 0, is_signed && !is_logic)?;
        let mut right = self.operand(frame, op, 1, is_signed && !is_logic)?;
        let stem = name.trim_end_matches(['s', 'u', 'i']);
        if matches!(stem, "shl" | "shr") {
            let bits = self.bits(frame, op.ty())?.into();
            let amount = self
                .expressions
                .range(right)
                .as_point()
                .filter(|it| (0..bits).contains(it))?;
            right = self.expressions.constant(1 << amount);
        }
        let operator = match stem {
            "and" if is_logic => Minimum,
            "or" if is_logic => Maximum,
            "add" => Add,
            "sub" => Subtract,
            "mul" | "shl" => Multiply,
            "div" => Divide,
            "floordiv" | "shr" => FloorDivide,
            "ceildiv" => CeilingDivide,
            "min" => Minimum,
            "max" => Maximum,
            "and" => And,
            "or" => Or,
            "xor" => Xor,
            "rem" => return Some(self.expressions.remainder(Divide, left, right)),
            _ => return None,
        };
        Some(self.expressions.binary(operator, left, right))
    }

    fn comparison(&mut self, frame: Frame, op: Op<'e>) -> Option<Expression> {
        let predicate = *PREDICATES.get(op.integer("predicate")? as usize)?;
        let is_signed = predicate.starts_with('s');
        let [left, right] = [0, 1].map(|it| self.operand(frame, op, it, is_signed));
        let (operator, left, right, is_negated) = match predicate.trim_start_matches(['s', 'u']) {
            "eq" => (Equal, left, right, false),
            "ne" => (Equal, left, right, true),
            "lt" => (Less, left, right, false),
            "ge" => (Less, left, right, true),
            "gt" => (Less, right, left, false),
            "le" => (Less, right, left, true),
            _ => return None,
        };
        let holds = self.expressions.binary(operator, left?, right?);
        Some(if is_negated {
            self.expressions.not(holds)
        } else {
            holds
        })
    }
}
