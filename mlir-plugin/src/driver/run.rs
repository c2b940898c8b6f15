//! Runs the steps side by side, and gathers their diagnostics in order.

use crate::{compile::Outcome, mlir::Located};
use mlir_hsaco_core::{CodeObject, Diagnostic, Severity, internal::without_repeats};
use std::{
    hash::Hash,
    mem,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
};

/// Gets the number of objects that are done, and of all.
pub type Progress<'a> = Option<&'a (dyn Fn(usize, usize) + Sync)>;

/// Calls a function once with each index below a count, and returns when all of the calls have.
pub type Threads<'a> = &'a dyn Fn(usize, &(dyn Fn(usize) + Sync));

/// A diagnostic with its place, in MLIR or in a file.
pub trait Placed: Clone + Eq + Hash + Send + Sync {
    fn to_diagnostic(&self) -> Diagnostic;
}

impl Placed for Diagnostic {
    fn to_diagnostic(&self) -> Diagnostic {
        self.clone()
    }
}

impl Placed for Located<'_> {
    fn to_diagnostic(&self) -> Diagnostic {
        self.detach()
    }
}

pub enum Step<'a, D> {
    /// What planning has found.
    Report(Vec<D>),
    /// Makes one code object, and does not panic.
    Compile(Box<dyn Fn() -> Outcome<D> + Sync + 'a>),
}

pub struct Outcomes<D> {
    /// Module by module, and for each chip by chip. Each has all of its own warnings.
    pub objects: Vec<CodeObject>,
    /// In the same order. One that several chips share is there once.
    pub diagnostics: Vec<D>,
    pub has_failed: bool,
}

/// No step's failure stops another.
pub fn run<D: Placed>(steps: Vec<Step<D>>, threads: Threads, progress: Progress) -> Outcomes<D> {
    let mut tasks = Vec::new();
    for step in &steps {
        if let Step::Compile(compile) = step {
            tasks.push((compile, OnceLock::new()));
        }
    }
    let done = AtomicUsize::new(0);
    threads(tasks.len(), &|index| {
        let (compile, outcome) = &tasks[index];
        outcome.get_or_init(compile);
        if let Some(progress) = progress {
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, tasks.len());
        }
    });

    let mut outcomes = tasks.into_iter().filter_map(|(_, it)| it.into_inner());
    let (mut objects, mut diagnostics, mut unclaimed) = (Vec::new(), Vec::new(), Vec::new());
    let mut has_failed = false;
    for step in &steps {
        let (object, own) = match step {
            Step::Report(own) => (None, own.clone()),
            Step::Compile(..) => {
                let outcome = outcomes.next().expect("each task has run");
                (outcome.object, outcome.diagnostics)
            }
        };
        for diagnostic in own.iter().map(D::to_diagnostic) {
            has_failed |= diagnostic.severity() == Severity::Error;
            unclaimed.push(diagnostic);
        }
        diagnostics.extend(own);
        // A warning about the options goes with the next object.
        if let Some(mut object) = object {
            *object.warnings_mut() = mem::take(&mut unclaimed);
            objects.push(object);
        }
    }
    Outcomes {
        objects,
        diagnostics: without_repeats(diagnostics),
        has_failed,
    }
}
