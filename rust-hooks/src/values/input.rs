//! What to compile.

use super::ArgumentNames;
use crate::{
    analysis::isa_text,
    config::{FALLBACK_CHIP, Options, stated_chip},
    host::{Guard, without_fork},
    llvm::{Module, text::Definitions},
    support::{Diagnostic, Digest, Result, file_stem},
};
use llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef};
use std::cell::LazyCell;

pub enum Body<'a> {
    /// Makes the module, anew each time.
    Ir(Box<dyn Fn(Guard) -> Result<Module> + Sync + 'a>),
    Isa(&'a [u8]),
}

/// What stands for a front end's module before it is LLVM IR.
pub struct SourceKey {
    /// Of all that the IR depends on, apart from those names.
    pub digest: Digest,
    /// The names of the kernels, in order, that the digest leaves out.
    pub kernels: Vec<String>,
}

/// What lets the cache answer for a front end without having it make the IR.
pub trait FrontEnd: Sync {
    /// `None` if no key can stand for the module.
    fn key(&self) -> Option<&SourceKey>;

    /// What it will want to know of a kernel on a hit. It has made the IR by now.
    fn describe(&self, kernel: &str) -> String;
}

/// One module for [`Compiler::compile`](crate::Compiler::compile).
pub struct Input<'a> {
    pub(crate) name: String,
    /// Its place among the inputs of one run that have the same name and chip, from 1.
    ordinal: usize,
    pub(crate) body: Body<'a>,
    /// The name and the contents of the file that it is, unless a front end locates its diagnostics.
    file: Option<(String, &'a [u8])>,
    pub(crate) front_end: Option<&'a dyn FrontEnd>,
    pub(crate) argument_names: ArgumentNames,
    pub(crate) thread_limit: Option<usize>,
}

impl<'a> Input<'a> {
    fn new(name: &str, body: Body<'a>, contents: Option<&'a [u8]>) -> Self {
        Self {
            name: name.into(),
            ordinal: 1,
            body,
            file: contents.map(|contents| (name.into(), contents)),
            front_end: None,
            argument_names: ArgumentNames::new(),
            thread_limit: None,
        }
    }

    /// LLVM text or bitcode. The name is for diagnostics, the log, and the files of `report-dir` and
    /// `dump-dir`.
    pub fn llvm(name: &str, bytes: &'a [u8]) -> Self {
        let parse = move |guard| Module::parse(bytes, guard);
        Self::new(name, Body::Ir(Box::new(parse)), Some(bytes))
    }

    /// Assembly text, such as [`CodeObject::isa`](crate::CodeObject::isa) gives. Of the hooks, only
    /// `on_code_object` runs on it.
    pub fn isa(name: &str, text: &'a [u8]) -> Self {
        Self::new(name, Body::Isa(text), Some(text))
    }

    /// A module that `create` makes in the context that it is given, anew each time.
    ///
    /// # Safety
    /// It must return a module of that context, which the context owns.
    #[doc(hidden)]
    pub unsafe fn from_front_end(
        name: &str,
        create: impl Fn(LLVMContextRef, Guard) -> Result<LLVMModuleRef> + Sync + 'a,
    ) -> Self {
        // SAFETY: the caller's promise.
        let load = move |guard| unsafe { Module::from_front_end(guard, |it| create(it, guard)) };
        Self::new(name, Body::Ir(Box::new(load)), None)
    }

    /// Names the module otherwise than its file.
    #[doc(hidden)]
    pub fn with_module_name(mut self, name: &str) -> Self {
        self.name = name.into();
        self
    }

    #[doc(hidden)]
    pub fn with_ordinal(mut self, ordinal: usize) -> Self {
        self.ordinal = ordinal;
        self
    }

    /// What its report and its dump are called.
    pub(crate) fn file_stem(&self, chip: &str) -> String {
        match self.ordinal {
            1 => file_stem(&self.name, chip),
            ordinal => format!("{}.{ordinal}", file_stem(&self.name, chip)),
        }
    }

    #[doc(hidden)]
    pub fn with_front_end(mut self, front_end: &'a dyn FrontEnd) -> Self {
        self.front_end = Some(front_end);
        self
    }

    /// For the report.
    #[doc(hidden)]
    pub fn with_argument_names(mut self, names: ArgumentNames) -> Self {
        self.argument_names = names;
        self
    }

    /// Its parts get threads of their own while fewer than so many threads compile. By default that
    /// is the number of cores.
    #[doc(hidden)]
    pub fn with_thread_limit(mut self, limit: usize) -> Self {
        self.thread_limit = Some(limit);
        self
    }

    /// What it says of the options, for those that `given` leaves open.
    #[doc(hidden)]
    pub fn own_options(&self, given: &Options) -> Options {
        let chip = match &self.body {
            Body::Isa(text) => isa_text::target_id(&String::from_utf8_lossy(text)),
            Body::Ir(_) if given.chip().is_some() => None,
            Body::Ir(load) => without_fork(|| match load(given.guard()) {
                Ok(module) => chip_of(&module),
                // The compilation will say so, whatever the chip. That none is known is beside the point.
                Err(_) => Some(FALLBACK_CHIP.into()),
            }),
        };
        chip.map_or(Options::new(), |chip| Options::new().with_chip(chip))
    }

    /// Gives each diagnostic the file, and in text its line and column. One about the whole module is
    /// at the text's start. Where the IR names its own source, the diagnostic goes there instead.
    pub(crate) fn locate(&self, diagnostics: &mut [Diagnostic], guard: Guard) {
        let Some((file, contents)) = self.file.as_ref().filter(|_| !diagnostics.is_empty()) else {
            return;
        };
        let is_text = !contents.contains(&0);
        let text = String::from_utf8_lossy(if is_text { contents } else { &[] });
        let definitions = Definitions::of(&text);
        let may_have_lines = !is_text || text.contains("!dbg");
        let module = LazyCell::new(|| match &self.body {
            Body::Ir(load) if may_have_lines => load(guard).ok(),
            _ => None,
        });
        for diagnostic in diagnostics {
            let found = diagnostic
                .position()
                .or(definitions.position_of(diagnostic));
            let position = found.or(is_text.then_some((1, 1)));
            *diagnostic = diagnostic.clone().at_file(file, position);
            if diagnostic.symbol().is_some()
                && let Some(module) = &*module
            {
                move_to_source(diagnostic, module);
            }
        }
    }
}

/// The place that it had in the IR's text becomes a note.
fn move_to_source(diagnostic: &mut Diagnostic, module: &Module) {
    let Some(function) = diagnostic.symbol().and_then(|it| module.function(it)) else {
        return;
    };
    let instruction = diagnostic
        .instruction()
        .and_then(|it| function.instructions().nth(it));
    let mut places = instruction.map_or(Vec::new(), |it| it.source_places());
    if places.is_empty() {
        places = function.source_places();
    }
    let Some(((file, position), callers)) = places.split_first() else {
        return;
    };
    let mut moved = diagnostic.clone().at_file(file, Some(*position));
    for (file, position) in callers {
        moved = moved.with_note("called from here".into(), file, *position);
    }
    if let Some((file, position)) = diagnostic.file().zip(diagnostic.position()) {
        moved = moved.with_note("in this LLVM IR".into(), file, position);
    }
    *diagnostic = moved;
}

fn chip_of(module: &Module) -> Option<String> {
    let marks = module
        .definitions()
        .filter_map(|it| it.attribute("target-cpu"));
    stated_chip(&[&module.triple()], &marks.collect::<Vec<_>>())
}
