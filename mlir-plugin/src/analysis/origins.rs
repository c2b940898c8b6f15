//! The allocations that a memref can be a view of.

use super::{Symbols, sources_of, strip_views};
use crate::mlir::{Op, Value};
use mlir_hsaco_core::internal::reachable;
use std::{
    cell::RefCell,
    collections::{HashMap, HashSet},
    rc::Rc,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Origin<'e> {
    /// Any run of this operation since an unknown caller called the program.
    Allocation(Op<'e>),
    Global(Op<'e>),
    /// What an unknown caller passes. It is older than any `Allocation`.
    Argument(Value<'e>),
    /// Such as a memref that is loaded from memory.
    Unknown,
}

pub fn may_overlap<'e>(one: &HashSet<Origin<'e>>, other: &HashSet<Origin<'e>>) -> bool {
    if one.is_empty() || other.is_empty() {
        return false;
    }
    let is_foreign = |it: &Origin| !matches!(it, Origin::Allocation(_));
    let is_argument = |it: &Origin| matches!(it, Origin::Argument(_));
    let covers = |one: &HashSet<_>, other: &HashSet<_>| {
        one.contains(&Origin::Unknown)
            || one.iter().any(is_argument) && other.iter().any(is_foreign)
    };
    !one.is_disjoint(other) || covers(one, other) || covers(other, one)
}

pub struct Origins<'e> {
    symbols: Rc<Symbols<'e>>,
    answers: RefCell<HashMap<Value<'e>, Rc<HashSet<Origin<'e>>>>>,
}

impl<'e> Origins<'e> {
    pub fn new(symbols: Rc<Symbols<'e>>) -> Self {
        Self {
            symbols,
            answers: RefCell::default(),
        }
    }

    pub fn of(&self, memref: Value<'e>) -> Rc<HashSet<Origin<'e>>> {
        let mut answers = self.answers.borrow_mut();
        // All that only pass one value on share its answer. A chain of calls would be quadratic.
        let chain = reachable([strip_views(memref)], |value| {
            self.only_source(value)
                .filter(|_| !answers.contains_key(&value))
        });
        let last = *chain.last().expect("it has the memref");
        let search = || Rc::new(self.search(last));
        let answer = answers.entry(last).or_insert_with(search).clone();
        answers.extend(chain.into_iter().map(|value| (value, answer.clone())));
        answer
    }

    fn only_source(&self, value: Value<'e>) -> Option<Value<'e>> {
        let [source] = sources_of(value, &self.symbols)?[..] else {
            return None;
        };
        (!self.has_unknown_callers(value)).then(|| strip_views(source))
    }

    fn has_unknown_callers(&self, value: Value<'e>) -> bool {
        let parameter = value.as_parameter();
        parameter.is_some_and(|(function, _)| self.symbols.has_unknown_callers(function))
    }

    fn search(&self, buffer: Value<'e>) -> HashSet<Origin<'e>> {
        let mut origins = HashSet::new();
        reachable([buffer], |value| {
            let sources = sources_of(value, &self.symbols);
            if self.has_unknown_callers(value) {
                origins.insert(Origin::Argument(value));
            } else if sources.is_none() {
                origins.insert(self.made_here(value));
            }
            sources.unwrap_or_default().into_iter().map(strip_views)
        });
        origins
    }

    fn made_here(&self, buffer: Value<'e>) -> Origin<'e> {
        let Some(op) = buffer.definition() else {
            return Origin::Unknown;
        };
        match op.name() {
            "gpu.alloc" | "memref.alloc" | "memref.alloca" | "gpu.dynamic_shared_memory" => {
                Origin::Allocation(op)
            }
            // Two names that the program does not define may be one variable.
            "memref.get_global" => match self.symbols.target(op) {
                Some(global) if global.has_attribute("initial_value") => Origin::Global(global),
                _ => Origin::Unknown,
            },
            _ => Origin::Unknown,
        }
    }
}
