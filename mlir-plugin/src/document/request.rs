//! The steps from a document's bytes to its code objects.

use super::{Language, limits::check_limits};
use crate::{
    compile::{ArgumentSources, SourceText},
    driver::{Embedding, Program, Progress, compile_text},
    lowering,
    mistakes::{find_mistakes, find_unmapped_loop},
    mlir::{Document, Located},
};
use mlir_hsaco_core::{
    CodeObject, Compiler, Diagnostic, Error, Input, Result,
    internal::{catch_panic, without_fork},
};
use std::{collections::HashMap, path::Path};

/// What to make of a document besides its code objects.
#[derive(Default)]
pub struct Request<'a> {
    /// It is detected if it is not given.
    pub language: Option<Language>,
    /// Whether the input may have operations of dialects that MLIR does not know.
    pub allows_unregistered_dialects: bool,
    /// The MLIR text, with the code objects in it.
    pub embedding: Option<Embedding>,
    /// Whom to tell how many objects are done.
    pub progress: Progress<'a>,
}

/// What was made.
pub struct Compiled {
    /// The document's.
    pub language: Language,
    /// Module by module, and for each chip by chip.
    pub objects: Vec<CodeObject>,
    /// Those of all the objects, each once.
    pub warnings: Vec<Diagnostic>,
    /// If an embedding was asked for.
    pub mlir: Option<String>,
    /// The file, line and column of each `gpu.module` that has them, by its name.
    pub places: HashMap<String, (String, u32, u32)>,
}

impl Request<'_> {
    /// Compiles each module for each chip. `name` is the file name for locations.
    pub fn compile(&self, compiler: &Compiler, name: &str, bytes: &[u8]) -> Result<Compiled> {
        let compiler = &compiler.for_run();
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        let language = self
            .language
            .map_or_else(|| Language::detect(name, bytes), Ok)?;
        check_limits(name, bytes, language)?;
        let compile = || match language {
            Language::Mlir => self.compile_mlir(compiler, name, bytes),
            _ => self.compile_without_mlir(language, compiler, name, bytes),
        };
        without_fork(|| catch_panic(compile))
    }

    fn compile_mlir(&self, compiler: &Compiler, name: &str, bytes: &[u8]) -> Result<Compiled> {
        let (options, guard) = (compiler.options(), compiler.options().guard());
        // An operation whose location names no file is still in this one.
        let detach = |diagnostics: &[Located]| {
            let mut detached: Vec<_> = diagnostics.iter().map(Located::detach).collect();
            for diagnostic in detached.iter_mut().filter(|it| it.file().is_none()) {
                *diagnostic = diagnostic.clone().at_file(name, None);
            }
            detached
        };
        let mut document =
            Document::parse(name, bytes, self.allows_unregistered_dialects, compiler)?;
        let outlining = lowering::outline_launches(document.rewriter_mut(), guard);
        Error::check(detach(&outlining))?;
        let mut mistakes = detach(find_unmapped_loop(document.rewriter_mut(), options).as_slice());
        mistakes.extend(detach(&find_mistakes(document.rewriter_mut(), options)));
        let modules = document.rewriter().root().gpu_modules();
        if modules.is_empty() {
            let message = format!("'{name}' has no gpu.module, and no gpu.launch to make one of");
            mistakes.push(Diagnostic::error(message));
            Error::check(mistakes.clone())?;
        }
        let placed = modules
            .iter()
            .filter_map(|it| Some((it.name(), it.location().position()?)));
        let places = placed.collect();
        let text = SourceText::of_document(name, bytes);
        let names = ArgumentSources::find(document.rewriter().root(), options, text);
        let mut about_host = Vec::new();
        if self.embedding == Some(Embedding::Binary) {
            about_host = detach(&lowering::adapt_launches(document.rewriter_mut(), options));
        }

        let rewriter = document.rewriter();
        let mut program = Program::plan(compiler, rewriter.root(), names, self.embedding);
        program.allow_lowering();
        if program.lowers_side_by_side() {
            document.load_lowering();
        }
        // Only now, so that the guard has covered all of the parsing and the outlining.
        document.enable_threads();
        let mut outcomes = program.compile(self.progress);
        program.embed(rewriter, &mut outcomes);

        let warnings =
            Error::check([mistakes.clone(), about_host, detach(&outcomes.diagnostics)].concat())?;
        let Some(first) = outcomes.objects.first_mut() else {
            return Err(Program::NOTHING_TO_COMPILE.into());
        };
        first.warnings_mut().splice(..0, mistakes);
        Ok(Compiled {
            language: Language::Mlir,
            objects: outcomes.objects,
            warnings,
            mlir: self.embedding.map(|_| rewriter.root().to_text()),
            places,
        })
    }

    fn compile_without_mlir(
        &self,
        language: Language,
        compiler: &Compiler,
        name: &str,
        bytes: &[u8],
    ) -> Result<Compiled> {
        let (input, what) = match language {
            Language::Isa => (Input::isa(name, bytes), "assembly text"),
            _ => (Input::llvm(name, bytes), "LLVM IR"),
        };
        if self.embedding.is_some() {
            return Err(format!("'{name}' is {what}, so there is no MLIR to write").into());
        }
        let stem = Path::new(name).file_stem().unwrap_or_default();
        let input = input.with_module_name(stem.to_string_lossy().trim_matches(['<', '>']));
        let outcomes = compile_text(compiler, &input, (name, bytes), self.progress);
        Ok(Compiled {
            language,
            warnings: Error::check(outcomes.diagnostics)?,
            objects: outcomes.objects,
            mlir: None,
            places: HashMap::new(),
        })
    }
}
