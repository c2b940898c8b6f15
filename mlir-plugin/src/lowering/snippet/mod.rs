//! The MLIR text that replaces an operation, written one operation at a time.
//!
//! Whatever comes from the input enters the text as MLIR prints it, and so escaped.

mod control;
mod memory;
mod scalars;
mod vectors;

pub use vectors::positions;

use crate::mlir::{Op, Type, Value};
use std::{
    cell::{Cell, RefCell},
    fmt::{self, Display},
};

/// What a rule makes of an operation.
pub enum Outcome<'e> {
    Keep,
    /// The snippet takes its place, with a value for each result.
    Replace(Vec<Val<'e>>),
    /// The snippet goes before it.
    Precede,
    /// Why it cannot be compiled, and what to do.
    Refuse(String),
}

/// A value of a snippet.
#[derive(Clone, Copy)]
pub struct Val<'e> {
    number: u32,
    pub ty: Type<'e>,
}

impl Display for Val<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "%v{}", self.number)
    }
}

pub struct Snippet<'e> {
    /// The operation to replace.
    pub op: Op<'e>,
    pub index_bits: u32,
    /// No other snippet of the module has the same.
    pub serial: u32,
    body: RefCell<String>,
    inputs: RefCell<Vec<(Value<'e>, Val<'e>)>>,
    symbols: RefCell<String>,
    is_hoisted: Cell<bool>,
    value_count: Cell<u32>,
}

/// A finished snippet, as functions whose bodies are to be spliced in.
pub struct Replacement<'e> {
    pub function: String,
    pub inputs: Vec<Value<'e>>,
    /// What the module must declare for it.
    pub symbols: Option<String>,
    /// Whether it goes at the start of the operation's function.
    pub is_hoisted: bool,
}

/// The items, with commas between them.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let texts: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    texts.join(", ")
}

pub fn types_of<'e>(values: &[Val<'e>]) -> Vec<Type<'e>> {
    values.iter().map(|value| value.ty).collect()
}

/// `%a, %b : i32, f32`, or nothing for no values.
fn typed_list(values: &[Val]) -> String {
    if values.is_empty() {
        return String::new();
    }
    format!("{} : {}", list(values), list(types_of(values)))
}

/// `%a: i32, %b: f32`.
fn parameters(values: &[Val]) -> String {
    list(values.iter().map(|value| format!("{value}: {}", value.ty)))
}

impl<'e> Snippet<'e> {
    pub fn new(op: Op<'e>, index_bits: u32, serial: u32) -> Self {
        Self {
            op,
            index_bits,
            serial,
            body: RefCell::default(),
            inputs: RefCell::default(),
            symbols: RefCell::default(),
            is_hoisted: Cell::new(false),
            value_count: Cell::new(0),
        }
    }

    pub fn ty(&self, text: impl Display) -> Type<'e> {
        self.op.parse_type(&text.to_string())
    }

    fn new_value(&self, ty: Type<'e>) -> Val<'e> {
        let number = self.value_count.replace(self.value_count.get() + 1);
        Val { number, ty }
    }

    fn new_values(&self, types: &[Type<'e>]) -> Vec<Val<'e>> {
        types.iter().map(|&ty| self.new_value(ty)).collect()
    }

    /// Makes a value of the IR usable in the snippet.
    pub fn input(&self, value: Value<'e>) -> Val<'e> {
        let val = self.new_value(value.ty());
        self.inputs.borrow_mut().push((value, val));
        val
    }

    pub fn inputs(&self, values: &[Value<'e>]) -> Vec<Val<'e>> {
        values.iter().map(|&value| self.input(value)).collect()
    }

    pub fn operand(&self, index: usize) -> Val<'e> {
        self.input(self.op.operand(index))
    }

    pub fn operands(&self) -> Vec<Val<'e>> {
        self.inputs(&self.op.operands())
    }

    /// Adds an operation with no result.
    pub fn run(&self, text: impl Display) {
        self.body.borrow_mut().push_str(&format!("{text}\n"));
    }

    /// Adds an operation with one result.
    pub fn emit(&self, ty: Type<'e>, text: impl Display) -> Val<'e> {
        self.emit_all(&[ty], text)[0]
    }

    pub fn emit_all(&self, types: &[Type<'e>], text: impl Display) -> Vec<Val<'e>> {
        let results = self.new_values(types);
        if results.is_empty() {
            self.run(text);
        } else {
            self.run(format!("{} = {text}", list(&results)));
        }
        results
    }

    /// Adds an operation like `op`, which has no region, with other operands and result types.
    pub fn repeat(&self, op: Op, operands: &[Val<'e>], results: &[Type<'e>]) -> Vec<Val<'e>> {
        self.repeat_with(op, operands, results, &[])
    }

    /// The same, and sets some attributes.
    pub fn repeat_with(
        &self,
        op: Op,
        operands: &[Val<'e>],
        results: &[Type<'e>],
        changes: &[(&str, String)],
    ) -> Vec<Val<'e>> {
        self.generic(
            op.name(),
            operands,
            results,
            &self.attributes_of(op, changes),
        )
    }

    /// The entries of an operation's attribute dictionary, with some set anew.
    pub fn attributes_of(&self, op: Op, changes: &[(&str, String)]) -> String {
        let mut attributes = Vec::new();
        for (name, value) in changes {
            attributes.push(format!("{name} = {value}"));
        }
        for name in op.attribute_names() {
            let is_changed = changes.iter().any(|change| change.0 == name.string());
            if !is_changed && let Some(value) = op.attribute(name.string()) {
                attributes.push(format!("{} = {}", name.text(), value.text()));
            }
        }
        list(attributes)
    }

    /// Adds an operation in MLIR's generic form.
    pub fn generic(
        &self,
        name: &str,
        operands: &[Val<'e>],
        results: &[Type<'e>],
        attributes: &str,
    ) -> Vec<Val<'e>> {
        let signature = format!("({}) -> ({})", list(types_of(operands)), list(results));
        let operands = list(operands);
        self.emit_all(
            results,
            format!("\"{name}\"({operands}) {{{attributes}}} : {signature}"),
        )
    }

    /// Calls a C function, which is declared if the module lacks it.
    pub fn call(&self, name: &str, arguments: &[Val<'e>], results: &[Type<'e>]) -> Vec<Val<'e>> {
        let signature = format!("({}) -> ({})", list(types_of(arguments)), list(results));
        let declaration = format!("llvm.func @{name}{signature}\n");
        if self.op.look_up(name).is_none() && !self.symbols.borrow().contains(&declaration) {
            *self.symbols.borrow_mut() += &declaration;
        }
        self.emit_all(
            results,
            format!("llvm.call @{name}({}) : {signature}", list(arguments)),
        )
    }

    /// Puts the snippet at the start of the function. It must have no inputs.
    pub fn hoist(&self) {
        self.is_hoisted.set(true);
    }

    pub fn finish(&self, results: &[Val<'e>]) -> Replacement<'e> {
        let (inputs, arguments): (Vec<_>, Vec<_>) = self.inputs.take().into_iter().unzip();
        let function = |arguments: &[Val], body: String, results: &[Val]| {
            let (arguments, results) = (parameters(arguments), typed_list(results));
            format!("func.func @snippet({arguments}) {{\n{body}return {results}\n}}")
        };
        let symbols = self.symbols.take();
        Replacement {
            function: function(&arguments, self.body.take(), results),
            inputs,
            symbols: (!symbols.is_empty()).then(|| function(&[], symbols, &[])),
            is_hoisted: self.is_hoisted.get(),
        }
    }
}
