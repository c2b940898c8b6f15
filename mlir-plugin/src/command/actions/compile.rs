//! The main command.

use crate::{
    command::{
        arguments::{Compile, Emit},
        display::{diagnostics, progress, table, terminal},
        output::{self, OutputFile},
        source::Source,
    },
    document::{Compiled, Embedding, Language, Request},
};
use mlir_hsaco_core::{CodeObject, Compiler, Diagnostic, Result};

pub fn run(command: &Compile, source: &Source) -> Result<()> {
    let language = Language::detect(&source.name, &source.bytes)?;
    if language == Language::Isa && command.emit == Emit::Llvm {
        return Err(format!(
            "'{}' is assembly text, so there is no LLVM IR to write",
            source.name
        )
        .into());
    }
    output::check_destination(command, source)?;
    let compiled = compile(command, source, language)?;
    let warnings = compiled
        .objects
        .iter()
        .flat_map(|it| warnings_of(it, language));
    diagnostics::show(&warnings.collect::<Vec<_>>(), Some(source));

    let files = output::plan(command, source, &compiled)?;
    for file in &files {
        file.write()?;
    }
    for file in &files {
        show_tables(command, file)?;
    }
    Ok(())
}

fn compile(command: &Compile, source: &Source, language: Language) -> Result<Compiled> {
    let mut compiler = Compiler::new(command.options.clone());
    if matches!(command.emit, Emit::Isa | Emit::Llvm) {
        compiler = compiler.with_listings();
    }
    let embedding = match command.emit {
        Emit::Mlir => Some(Embedding::Attribute),
        Emit::GpuBinary => Some(Embedding::Binary),
        Emit::Hsaco | Emit::Isa | Emit::Llvm => None,
    };
    progress::show_during(&source.name, !command.is_quiet, |progress| {
        let request = Request {
            allows_unregistered_dialects: command.allows_unregistered_dialects,
            embedding,
            progress: Some(progress),
        };
        request.compile_as(language, &compiler, &source.name, &source.bytes)
    })
}

fn warnings_of(object: &CodeObject, language: Language) -> Vec<Diagnostic> {
    let mut warnings = object.warnings().to_vec();
    if object.kernel_names().next().is_none() {
        let mark = match language {
            Language::Mlir => "kernel",
            Language::Llvm => "amdgpu_kernel",
            Language::Isa => ".amdhsa_kernel",
        };
        let module = object.module_name();
        let message = format!("'{module}' has no kernel. Mark a function `{mark}`");
        warnings.push(Diagnostic::warning(message));
    }
    warnings
}

fn show_tables(command: &Compile, file: &OutputFile) -> Result<()> {
    let shows_resources = command.emit == Emit::Hsaco && !command.is_quiet;
    if !shows_resources && !command.shows_arguments {
        return Ok(());
    }
    let mut tables = String::new();
    for object in file.objects {
        let report = object.report()?;
        if shows_resources {
            tables += &table::render(&report, &file.name());
        }
        if command.shows_arguments {
            tables += &table::render_arguments(&report);
        }
    }
    if file.path.is_none() {
        // Standard output has the result.
        terminal::eprint(&tables);
        return Ok(());
    }
    terminal::print(tables.as_bytes())
}
