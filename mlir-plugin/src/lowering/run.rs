//! Runs the steps of a lowering on one module: MLIR's passes and patterns, and our rules.

use super::{
    explain::Origins,
    snippet::{Outcome, Snippet, Val},
    vector_limit::check_vectors,
};
use crate::mlir::{Editor, Located, Op, Summary, Value};
use std::{collections::HashSet, mem};

pub type Errors<'c> = Vec<Located<'c>>;

pub struct Lowering<'c> {
    editor: Editor<'c>,
    origins: Origins<'c>,
    index_bits: u32,
    snippet_count: u32,
    /// What MLIR said in steps that went on. It may be the reason for a later failure.
    remarks: Vec<Located<'c>>,
}

impl<'c> Lowering<'c> {
    /// `target` names the chip or the host, for errors.
    pub fn new(editor: Editor<'c>, target: &str, index_bits: u32) -> Self {
        let mut lowering = Self::for_edits(editor, target, index_bits);
        lowering.origins.operations = summarize(&lowering.editor);
        lowering
    }

    /// For work whose errors are about operations that are still as the user wrote them.
    pub fn for_edits(editor: Editor<'c>, target: &str, index_bits: u32) -> Self {
        let origins = Origins {
            operations: Vec::new(),
            target: target.into(),
        };
        Self {
            editor,
            origins,
            index_bits,
            snippet_count: 0,
            remarks: Vec::new(),
        }
    }

    pub fn editor(&self) -> &Editor<'c> {
        &self.editor
    }

    /// Whether any operation passes the test.
    pub fn any(&self, test: impl Fn(Op) -> bool) -> bool {
        self.editor.root().nested().into_iter().any(test)
    }

    /// Whether the name of any operation that is yet to be lowered starts so. A step is skipped if
    /// it has nothing to do.
    pub fn has(&self, prefixes: &[&str]) -> bool {
        let kinds = self.editor.root().operation().other_operations();
        kinds
            .iter()
            .any(|it| prefixes.iter().any(|prefix| it.name.starts_with(prefix)))
    }

    pub fn check_vectors(&self) -> Result<(), Errors<'c>> {
        check_vectors(self.editor.operation())
    }

    /// Gives each operation that passes the test an attribute that tells it from all others.
    pub fn mark(&self, name: &str, test: impl Fn(Op) -> bool) {
        for (number, op) in self.editor.root().nested().into_iter().enumerate() {
            if test(op) {
                self.editor.set_string(op, name, &number.to_string());
            }
        }
    }

    /// Inserts what `write` adds before `place`, and gives the values that it returns.
    pub fn insert<'e>(
        &'e self,
        place: Op<'e>,
        write: impl FnOnce(&Snippet<'e>) -> Vec<Val<'e>>,
    ) -> Vec<Value<'e>> {
        let snippet = Snippet::new(place, self.index_bits, self.snippet_count);
        let results = write(&snippet);
        splice(&self.editor, &snippet, &results).expect("the snippet is valid MLIR")
    }

    pub fn pass(&mut self, name: &str, options: &str) -> Result<(), Errors<'c>> {
        let outcome = self.editor.run_pass(name, options);
        self.note(outcome)
    }

    pub fn patterns(&mut self, name: &str) -> Result<(), Errors<'c>> {
        let outcome = self.editor.apply_patterns(name);
        self.note(outcome)
    }

    /// Shows the rule each operation once, inner ones first.
    pub fn rewrite(
        &mut self,
        rule: impl for<'e> Fn(&Snippet<'e>) -> Outcome<'e>,
    ) -> Result<(), Errors<'c>> {
        let mut refusals = Vec::new();
        for op in self.editor.root().nested() {
            let snippet = Snippet::new(op, self.index_bits, self.snippet_count);
            let result = match rule(&snippet) {
                Outcome::Keep => continue,
                Outcome::Replace(results) => splice(&self.editor, &snippet, &results)
                    .map(|values| self.editor.replace(op, &values)),
                Outcome::Precede => splice(&self.editor, &snippet, &[]).map(drop),
                Outcome::Refuse(reason) => Err(reason),
            };
            self.snippet_count += 1;
            if let Err(reason) = result {
                refusals.push((self.editor.summarize(op), reason));
            }
        }
        // One mistake often repeats, as a type does along its uses.
        let mut reasons = HashSet::new();
        refusals.retain(|(_, reason)| reasons.insert(reason.clone()));
        let explain = |(op, reason): &(_, String)| self.origins.refuse(op, reason);
        into_result(refusals.iter().map(explain).collect())
    }

    /// Checks that the result is valid, and has only operations that `is_lowered` accepts.
    pub fn finish(mut self, is_lowered: impl Fn(Op) -> bool) -> Result<(), Errors<'c>> {
        let mut left = self.editor.root().nested();
        left.retain(|&op| !is_lowered(op));
        // Casts are what any partial lowering leaves, so they are the cause only when alone.
        if left.iter().any(|op| op.dialect() != "builtin") {
            left.retain(|op| op.dialect() != "builtin");
        }
        let mut dialects = HashSet::new();
        left.retain(|op| dialects.insert(op.dialect()));
        let mut errors = Vec::new();
        for op in left {
            let op = self.editor.summarize(op);
            errors.push(
                match self.remarks.iter().find(|it| it.location == op.location) {
                    Some(remark) => self.origins.restate(remark, &[op]),
                    None => self.origins.left_over(&op),
                },
            );
        }
        into_result(errors)?;
        let outcome = self.editor.verify();
        self.note(outcome)
    }

    fn note(&mut self, (succeeded, diagnostics): (bool, Errors<'c>)) -> Result<(), Errors<'c>> {
        let mut errors = diagnostics;
        errors.retain(Located::is_error);
        if succeeded {
            self.remarks.extend(errors);
            return Ok(());
        }
        if self.editor.is_poisoned() {
            return Err(errors);
        }
        // "Failed to legalize" comes last, and says less than what came before it at that place.
        let mut places = Vec::new();
        let mut remarks = mem::take(&mut self.remarks);
        remarks.retain(|remark| errors.iter().any(|it| it.location == remark.location));
        let (current, mut restated) = (summarize(&self.editor), Vec::new());
        for error in remarks.iter().chain(&errors) {
            if !places.contains(&error.location) {
                places.push(error.location);
                restated.push(self.origins.restate(error, &current));
            }
        }
        into_result(restated)?;
        Err(vec![
            self.editor
                .location()
                .error("MLIR's passes cannot lower the module"),
        ])
    }
}

fn into_result(errors: Errors) -> Result<(), Errors> {
    if errors.is_empty() {
        Ok(())
    } else {
        Err(errors)
    }
}

fn summarize<'c>(editor: &Editor<'c>) -> Vec<Summary<'c>> {
    let operations = editor.root().nested().into_iter();
    operations.map(|op| editor.summarize(op)).collect()
}

fn splice<'e>(
    editor: &'e Editor,
    snippet: &Snippet<'e>,
    results: &[Val<'e>],
) -> Result<Vec<Value<'e>>, String> {
    let (op, replacement) = (snippet.op, snippet.finish(results));
    let function = op.function();
    if let Some(symbols) = &replacement.symbols {
        editor.splice(function.unwrap_or(op), op, symbols, &[])?;
    }
    let place = match function {
        Some(function) if replacement.is_hoisted => function.body()[0],
        _ => op,
    };
    editor.splice(place, op, &replacement.function, &replacement.inputs)
}
