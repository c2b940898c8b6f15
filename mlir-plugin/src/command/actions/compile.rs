//! The main command.

use crate::{
    command::{
        arguments::{Compile, Emit},
        display::{diagnostics, progress, table, terminal},
        output::{self, OutputFile},
        source::Source,
    },
    document::{Compiled, Language, Request},
    driver::Embedding,
};
use mlir_hsaco_core::{Compiler, Diagnostic, Result};

pub fn run(command: &Compile, source: &Source) -> Result<()> {
    output::check_destination(command, source)?;
    let compiled = compile(command, source)?;
    diagnostics::show(&compiled.warnings, Some(source));
    diagnostics::show(&without_kernels(&compiled, source), Some(source));

    let files = output::plan(command, source, &compiled)?;
    for file in &files {
        file.write()?;
    }
    for file in &files {
        show_tables(command, file)?;
    }
    Ok(())
}

fn compile(command: &Compile, source: &Source) -> Result<Compiled> {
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
            language: None,
            allows_unregistered_dialects: command.allows_unregistered_dialects,
            embedding,
            progress: Some(progress),
        };
        request.compile(&compiler, &source.name, &source.bytes)
    })
}

/// A warning for each module that has no kernel.
fn without_kernels(compiled: &Compiled, source: &Source) -> Vec<Diagnostic> {
    let mark = match compiled.language {
        Language::Mlir => "kernel",
        Language::Llvm => "amdgpu_kernel",
        Language::Isa => ".amdhsa_kernel",
    };
    let mut warnings = Vec::new();
    for object in &compiled.objects {
        if object.kernel_names().next().is_none() {
            let module = object.module_name();
            let warning = Diagnostic::warning(format!(
                "'{module}' has no kernel. Mark a function `{mark}`"
            ));
            warnings.push(output::at_module(warning, object, compiled, source));
        }
    }
    warnings.dedup();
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
