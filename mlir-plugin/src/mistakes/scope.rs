//! The values of the program as expressions, in one run of each function that the walk has entered.

use super::{
    expressions::{Expression, Expressions},
    intervals::Operator::{self, *},
};
use crate::{
    analysis::{Analyses, Extent, Field, LaunchSite, dynamic_size, viewed},
    mlir::{AffineTerm, Attribute, Op, Type, TypeKind, Value},
};
use std::collections::HashMap;

/// One run of a function or a kernel. One that starts later is greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Hash)]
pub struct Frame(usize);

/// A value in one frame.
pub type Instance<'e> = (Frame, Value<'e>);

/// What a kernel, and each function that it calls, knows of its launch. Each is for x, y and z.
#[derive(Clone, Copy)]
pub struct Device<'e> {
    pub launch: Option<Op<'e>>,
    pub item: [Expression; 3],
    pub group: [Expression; 3],
    pub group_size: [Option<Expression>; 3],
    pub grid_size: [Option<Expression>; 3],
    pub index_bits: u32,
}

struct FrameFacts<'e> {
    /// The call or the launch.
    caller: Option<(Frame, Op<'e>)>,
    device: Option<Device<'e>>,
}

/// A longer chain of operations counts as unknown, which bounds the stack.
const MAX_DEPTH: u32 = 100;

pub struct Scope<'a, 'e> {
    pub analyses: &'a Analyses<'e>,
    pub expressions: Expressions,
    frames: Vec<FrameFacts<'e>>,
    callees: HashMap<(Frame, Op<'e>), Frame>,
    known: HashMap<Instance<'e>, Option<Expression>>,
    depth: u32,
}

impl<'a, 'e> Scope<'a, 'e> {
    pub fn new(analyses: &'a Analyses<'e>) -> Self {
        Self {
            analyses,
            expressions: Expressions::default(),
            frames: Vec::new(),
            callees: HashMap::new(),
            known: HashMap::new(),
            depth: 0,
        }
    }

    pub fn enter(&mut self, caller: Option<(Frame, Op<'e>)>, device: Option<Device<'e>>) -> Frame {
        let frame = Frame(self.frames.len());
        self.frames.push(FrameFacts { caller, device });
        self.callees.extend(caller.map(|it| (it, frame)));
        frame
    }

    /// `None` on the host.
    pub fn device(&self, frame: Frame) -> Option<Device<'e>> {
        self.frames[frame.0].device
    }

    pub fn define(&mut self, instance: Instance<'e>, expression: Expression) {
        self.known.insert(instance, Some(expression));
    }

    /// The same value, where it is made: before any call that passes or returns it.
    pub fn resolve(&self, (mut frame, mut value): Instance<'e>) -> Instance<'e> {
        while let Some(earlier) = self
            .passed_for(frame, value)
            .or_else(|| self.returned_for(frame, value))
        {
            (frame, value) = earlier;
        }
        (frame, value)
    }

    fn passed_for(&self, frame: Frame, value: Value<'e>) -> Option<Instance<'e>> {
        let ((_, index), (outer, call)) = (value.as_parameter()?, self.frames[frame.0].caller?);
        let operands = match call.name() {
            "gpu.launch_func" => LaunchSite::of(call).arguments,
            _ => call.operands(),
        };
        operands
            .get(index)
            .filter(|it| it.ty() == value.ty())
            .map(|&it| (outer, it))
    }

    fn returned_for(&self, frame: Frame, value: Value<'e>) -> Option<Instance<'e>> {
        let call = value.definition()?;
        let inner = *self.callees.get(&(frame, call))?;
        let [exit] = self.analyses.symbols.callee(call)?.exits()[..] else {
            return None;
        };
        Some((
            inner,
            exit.operand(call.results().iter().position(|&it| it == value)?),
        ))
    }

    /// The buffer that a memref is a view of.
    pub fn buffer(&self, memref: Instance<'e>) -> Instance<'e> {
        let (mut frame, mut value) = self.resolve(memref);
        while let Some(source) = viewed(value) {
            (frame, value) = self.resolve((frame, source));
        }
        (frame, value)
    }

    pub fn size(
        &mut self,
        (mut frame, mut memref): Instance<'e>,
        dimension: usize,
    ) -> Option<Expression> {
        loop {
            if let Some(size) = Field::Size(dimension).in_type(memref.ty()) {
                return Some(self.expressions.constant(size.into()));
            }
            (frame, memref) = self.resolve((frame, memref));
            match memref.definition() {
                Some(op) if op.name() == "memref.cast" => memref = op.operand(0),
                _ => break,
            }
        }
        match memref
            .definition()
            .and_then(|op| dynamic_size(op, dimension))
        {
            Some(size) => self.extent(frame, size),
            None => {
                let size = self
                    .analyses
                    .constants
                    .field(memref, Field::Size(dimension))?;
                Some(self.expressions.constant(size.into()))
            }
        }
    }

    pub fn extent(&mut self, frame: Frame, extent: Extent<'e>) -> Option<Expression> {
        match extent {
            Extent::Static(number) => Some(self.expressions.constant(number.into())),
            Extent::Dynamic(value) => self.integer((frame, value)),
        }
    }

    /// As a signed number, but an `i1` is 0 or 1. `None` if it depends on anything unknown.
    pub fn integer(&mut self, instance: Instance<'e>) -> Option<Expression> {
        if let Some(&known) = self.known.get(&instance) {
            return known;
        }
        let (frame, value) = instance;
        let bits = self
            .bits(frame, value.ty())
            .filter(|_| self.depth < MAX_DEPTH)?;
        self.depth += 1;
        let exact = match self.resolve(instance) {
            earlier if earlier != instance => self.integer(earlier),
            _ => self.translate(frame, value),
        };
        self.depth -= 1;
        let expression = exact.map(|it| self.expressions.wrap(it, bits, bits > 1));
        self.known.insert(instance, expression);
        expression
    }

    /// The results of an affine map.
    pub fn map(
        &mut self,
        frame: Frame,
        map: Attribute,
        operands: &[Value<'e>],
    ) -> Vec<Option<Expression>> {
        map.evaluate(|term: AffineTerm<Option<Expression>>| match term {
            AffineTerm::Operand(index) => self.integer((frame, operands[index])),
            AffineTerm::Constant(number) => Some(self.expressions.constant(number.into())),
            AffineTerm::Add(left, right) => self.in_index(Add, left?, right?),
            AffineTerm::Multiply(left, right) => self.in_index(Multiply, left?, right?),
            AffineTerm::Floor(left, right) => self.in_index(FloorDivide, left?, right?),
            AffineTerm::Ceiling(left, right) => self.in_index(CeilingDivide, left?, right?),
            AffineTerm::Modulo(left, right) => {
                Some(self.expressions.remainder(FloorDivide, left?, right?))
            }
        })
    }

    pub(super) fn in_index(
        &mut self,
        operator: Operator,
        left: Expression,
        right: Expression,
    ) -> Option<Expression> {
        let exact = self.expressions.binary(operator, left, right);
        Some(self.expressions.wrap(exact, 64, true))
    }

    /// The least or the greatest of them.
    pub fn extreme(
        &mut self,
        operator: Operator,
        values: Vec<Option<Expression>>,
    ) -> Option<Expression> {
        let values: Option<Vec<_>> = values.into_iter().collect();
        values?
            .into_iter()
            .reduce(|one, other| self.expressions.binary(operator, one, other))
    }

    pub(super) fn bits(&self, frame: Frame, ty: Type) -> Option<u32> {
        match ty.kind() {
            TypeKind::Index => Some(self.device(frame).map_or(64, |it| it.index_bits)),
            TypeKind::Integer => Some(ty.bits()).filter(|it| (1..=64).contains(it)),
            _ => None,
        }
    }
}
