//! Changes to the operations under one operation.

use crate::mlir::{
    bridge::{self, Sink, StockRequest, Text, collect},
    diagnostic::Located,
    handles::{Location, Op, Operation, Type, Value},
};
use mlir_hsaco_core::internal::Guard;
use std::{
    cell::{Cell, RefCell, RefMut},
    collections::HashMap,
};

/// The only way to the operations under its root.
///
/// Their handles borrow it. What it replaces is freed only once it is borrowed exclusively, as it
/// is to run MLIR's passes, so no handle dangles.
pub struct Editor<'c> {
    root: Operation<'c>,
    guard: Guard,
    unlinked: RefCell<Vec<Operation<'c>>>,
    /// By their text. Most come again, and copying one is quicker than parsing it.
    snippets: RefCell<HashMap<String, Operation<'c>>>,
    /// Set if a pass stops half way, so that the IR must be leaked.
    is_poisoned: &'c Cell<bool>,
    _exclusive: RefMut<'c, ()>,
}

/// What is known of an operation after it is gone.
#[derive(Clone)]
pub struct Summary<'c> {
    pub name: &'c str,
    pub location: Location<'c>,
    pub operands: Vec<Type<'c>>,
    pub results: Vec<Type<'c>>,
}

impl<'c> Editor<'c> {
    /// # Safety
    /// Nothing else uses the operations under `root`, or frees those around it, during `'c`.
    pub(in crate::mlir) unsafe fn new(
        root: Operation<'c>,
        guard: Guard,
        is_poisoned: &'c Cell<bool>,
        exclusive: RefMut<'c, ()>,
    ) -> Self {
        Self {
            root,
            guard,
            unlinked: RefCell::default(),
            snippets: RefCell::default(),
            is_poisoned,
            _exclusive: exclusive,
        }
    }

    pub fn root(&self) -> Op<'_> {
        assert!(!self.is_poisoned(), "a pass stopped half way");
        Op::lend(self.root)
    }

    pub fn location(&self) -> Location<'c> {
        self.root.location()
    }

    /// The root, for the questions that need no editor.
    pub fn operation(&self) -> Operation<'c> {
        self.root
    }

    /// Whether a pass has crashed, so that the IR cannot be read.
    pub fn is_poisoned(&self) -> bool {
        self.is_poisoned.get()
    }

    /// The same operation, without the borrow. It must not be used once it is freed.
    fn own(&self, op: Op) -> Operation<'c> {
        assert!(
            self.root.contains(op.operation()),
            "it is not this editor's"
        );
        // SAFETY: it is under our root, so it lives until we free it, and is in the root's context.
        unsafe { op.operation().with_any_lifetime() }
    }

    pub fn summarize(&self, op: Op) -> Summary<'c> {
        let location = self.own(op).location();
        // SAFETY: the values are alive, and their types live as long as the root's context.
        let type_of = |value| unsafe { bridge::mlirHsacoTypeOfValue(value) };
        Summary {
            // SAFETY: the operation is alive, and its name lives as long as the root's context.
            name: unsafe { bridge::mlirHsacoNameOf(op) }.into_str(),
            location,
            operands: op.operands().into_iter().map(type_of).collect(),
            results: op.results().into_iter().map(type_of).collect(),
        }
    }

    /// Inserts the body of the function `text` before `place`, with `inputs` for its arguments,
    /// and gives what it returns. The new operations have the location of `origin`, and each
    /// `scf.execute_region` that is marked `body` gets a copy of its region.
    pub fn splice<'e>(
        &'e self,
        place: Op<'e>,
        origin: Op<'e>,
        text: &str,
        inputs: &[Value<'e>],
    ) -> Result<Vec<Value<'e>>, String> {
        assert!(self.own(place) != self.root, "the root has no place here");
        let (snippet, mut fits) = (self.parse_snippet(text)?, false);
        let query = |sink: Sink<_>| {
            let (inputs, count) = (inputs.as_ptr(), inputs.len());
            // SAFETY: `place` is in a block of ours, the snippet is alive until we are dropped, and
            // the pointer and the count are one slice's.
            fits = unsafe { bridge::mlirHsacoSplice(place, origin, snippet, inputs, count, sink) };
        };
        let outputs = collect(query, |&it| it);
        assert!(fits, "each argument of a snippet needs an input");
        Ok(outputs)
    }

    fn parse_snippet(&self, text: &str) -> Result<Operation<'c>, String> {
        if let Some(&known) = self.snippets.borrow().get(text) {
            return Ok(known);
        }
        let context = self.root.context();
        // SAFETY: the parser takes any text, and the capture keeps diagnostics from Rust's handlers.
        let parse = || unsafe { bridge::mlirHsacoParseSnippet(context, Text::new(text)) };
        let (parsed, diagnostics) = context.capture_diagnostics(parse);
        let Some(snippet) = parsed else {
            let reason = diagnostics.first().map(|it| it.diagnostic.message());
            return Err(reason.unwrap_or("MLIR cannot parse its replacement").into());
        };
        self.snippets.borrow_mut().insert(text.into(), snippet);
        Ok(snippet)
    }

    /// Replaces `op`, which has no region, by one with other operands and further results. `groups`
    /// has as many as [`Op::operand_groups`] gives, or else one.
    pub fn change_operands<'e>(
        &'e self,
        op: Op<'e>,
        groups: &[Vec<Value<'e>>],
        further_results: &[Type<'e>],
    ) {
        assert!(self.own(op) != self.root && op.block_starts().is_empty());
        let mut sizes: Vec<_> = groups.iter().map(|it| it.len() as i32).collect();
        let count = op.integers("operandSegmentSizes").len();
        assert!(sizes.len() == count.max(1), "each group needs its operands");
        sizes.truncate(count);
        let (operands, types) = (
            groups.concat(),
            [&op.result_types(), further_results].concat(),
        );
        // SAFETY: it is in a block of ours, and each pointer and its count are one vector's.
        let new = unsafe {
            bridge::mlirHsacoRepeat(
                op,
                operands.as_ptr(),
                operands.len(),
                sizes.as_ptr(),
                sizes.len(),
                types.as_ptr(),
                types.len(),
            )
        };
        self.replace(op, &new.results()[..types.len() - further_results.len()]);
    }

    /// Takes `op` out, and gives its users `values` instead.
    pub fn replace(&self, op: Op, values: &[Value]) {
        let results = op.results();
        assert!(results.len() == values.len(), "each result needs a value");
        for (result, &value) in results.into_iter().zip(values) {
            self.replace_uses(result, value);
        }
        self.erase(op);
    }

    pub fn replace_uses(&self, old: Value, new: Value) {
        // SAFETY: both are alive. Only this editor lends values, so their users are ours.
        unsafe { bridge::mlirHsacoReplaceUses(old, new) }
    }

    /// Takes out an operation whose results nothing uses.
    pub fn erase(&self, op: Op) {
        let operation = self.own(op);
        assert!(operation != self.root, "the root must stay");
        assert!(!op.results().into_iter().any(Value::has_users));
        // SAFETY: it is in a block of ours, and is not freed.
        unsafe { bridge::mlirHsacoUnlink(op) };
        self.unlinked.borrow_mut().push(operation);
    }

    /// Puts a copy after it.
    pub fn copy<'e>(&'e self, op: Op<'e>) -> Op<'e> {
        assert!(self.own(op) != self.root, "the root has no place here");
        // SAFETY: it is in a block of ours, which then owns the copy.
        unsafe { bridge::mlirHsacoCloneAfter(op) }
    }

    /// Adds a last one, with the attributes of the parameter `like` and the unit attributes `flags`.
    pub fn add_parameter<'e>(
        &'e self,
        function: Op<'e>,
        ty: Type,
        like: Option<usize>,
        flags: &[&str],
    ) -> Value<'e> {
        self.own(function);
        assert!(function.is_function() && !function.block_starts().is_empty());
        let (like, flags) = (like.unwrap_or(usize::MAX), flags.join(" "));
        // SAFETY: it is a function of ours with a body, and the bridge checks `like`.
        let parameter =
            unsafe { bridge::mlirHsacoAddParameter(function, ty, like, Text::new(&flags)) };
        parameter.expect("a function takes any type")
    }

    /// Drops the first ones, which nothing uses. The others become new values.
    pub fn drop_parameters(&self, function: Op, count: usize) {
        assert!(function.is_function() && !function.block_starts().is_empty());
        assert!(
            !function.parameters()[..count]
                .iter()
                .any(|it| it.has_users())
        );
        // SAFETY: as checked. The old values stay alive in the holder, which we free last.
        let holder = unsafe { bridge::mlirHsacoDropParameters(self.own(function), count) };
        self.unlinked.borrow_mut().push(holder);
    }

    /// For a call.
    pub fn add_operand(&self, call: Op, value: Value) {
        // SAFETY: the operation is ours to change, and the value is alive.
        unsafe { bridge::mlirHsacoAddOperand(self.own(call), value) }
    }

    /// `text` must spell an attribute of the kind that the operation takes.
    pub fn set_attribute(&self, op: Op, name: &str, text: &str) {
        // SAFETY: the operation is ours to change, and the parser takes any text.
        let is_parsed = unsafe {
            bridge::mlirHsacoSetAttribute(self.own(op), Text::new(name), Text::new(text))
        };
        assert!(is_parsed, "'{text}' is not an attribute");
    }

    /// One that the operation can do without.
    pub fn remove_attribute(&self, op: Op, name: &str) {
        // SAFETY: the operation is ours to change.
        unsafe { bridge::mlirHsacoRemoveAttribute(self.own(op), Text::new(name)) }
    }

    pub fn set_string(&self, op: Op, name: &str, text: &str) {
        // SAFETY: the operation is ours to change. The name and the text are copied.
        unsafe { bridge::mlirHsacoSetBytes(self.own(op), Text::new(name), Text::new(text)) }
    }

    fn free_unlinked(&mut self) {
        for operation in self.unlinked.take() {
            // SAFETY: it is in no block and has no users. Handles borrow us, so none is left.
            unsafe { bridge::mlirHsacoErase(operation) }
        }
    }

    /// Runs one of the passes that `bridge/Stock.cpp` lists.
    pub fn run_pass(&mut self, name: &str, options: &str) -> (bool, Vec<Located<'c>>) {
        self.call(bridge::mlirHsacoRunStockPass, name, options)
    }

    /// Applies one of the sets of patterns that `bridge/Stock.cpp` lists.
    pub fn apply_patterns(&mut self, name: &str) -> (bool, Vec<Located<'c>>) {
        self.call(bridge::mlirHsacoApplyStockPatterns, name, "")
    }

    pub fn verify(&mut self) -> (bool, Vec<Located<'c>>) {
        self.call(bridge::mlirHsacoVerifyOperation, "", "")
    }

    /// Gives whether it succeeded, and its diagnostics.
    fn call(
        &mut self,
        function: unsafe extern "C" fn(*mut StockRequest),
        name: &str,
        options: &str,
    ) -> (bool, Vec<Located<'c>>) {
        self.free_unlinked();
        let location = self.location();
        let mut request = StockRequest {
            operation: self.root,
            name: Text::new(name),
            options: Text::new(options),
            succeeded: false,
        };
        // SAFETY: `&mut self` proves that no handle is left on what the passes free. They are
        // MLIR's own, and the capture keeps diagnostics from any handler in Rust.
        let run = || unsafe { self.guard.run(function, &mut request) };
        let (outcome, mut diagnostics) = self.root.context().capture_diagnostics(run);
        if let Err(failure) = outcome {
            self.is_poisoned.set(true);
            diagnostics.push(location.error(format!("MLIR's {name} failed: {failure}")));
        }
        (request.succeeded, diagnostics)
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        if !self.is_poisoned.get() {
            self.unlinked
                .get_mut()
                .extend(self.snippets.get_mut().values());
            self.free_unlinked();
        }
    }
}
