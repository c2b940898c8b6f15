//! The main command.

use crate::{
    arguments::{Compile, Emit},
    display::{diagnostics, progress, table, terminal},
    output::{self, OutputFile},
    source::{Language, Source},
};
use mlir_hsaco::{
    CodeObject, Compiler, Diagnostic, Input, Options, Result,
    internal::{Compiled, Embedding, Request, check_limits},
};

pub fn run(command: &Compile, source: &Source) -> Result<()> {
    let language = source.language()?;
    output::check_destination(command, source)?;
    let compiled = compile(command, source, language)?;
    for object in &compiled.objects {
        show_warnings(object, source, language);
    }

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
    let compiler = Compiler::new(command.options.clone());
    let embedding = match command.emit {
        Emit::Mlir => Some(Embedding::Attribute),
        Emit::GpuBinary => Some(Embedding::Binary),
        Emit::Hsaco | Emit::Isa | Emit::Llvm => None,
    };
    progress::show_during(&source.name, !command.is_quiet, |progress| {
        let request = Request {
            wants_listings: matches!(command.emit, Emit::Isa | Emit::Llvm),
            allows_unregistered_dialects: command.allows_unregistered_dialects,
            embedding,
            progress: Some(progress),
        };
        match language {
            Language::Mlir => request.compile(&compiler, &source.name, &source.bytes),
            Language::Llvm => compile_llvm(&request, &compiler, source),
        }
    })
}

fn compile_llvm(request: &Request, compiler: &Compiler, source: &Source) -> Result<Compiled> {
    if request.embedding.is_some() {
        return Err(format!("'{}' is LLVM IR, so there is no MLIR to write", source.name).into());
    }
    check_limits(&source.name, &source.bytes)?;
    let mut input = Input::llvm(&source.stem(), &source.bytes);
    if request.wants_listings {
        input = input.with_listings();
    }
    let configurations = compiler.configurations(&Options::new())?;
    let mut objects = Vec::new();
    for configuration in configurations.iter() {
        let mut object = compiler.compile(configuration, &input)?;
        *object.warnings_mut() = [configuration.warnings(), object.warnings()].concat();
        objects.push(object);
        request.report_progress(objects.len(), configurations.len());
    }
    Ok(Compiled {
        objects,
        mlir: None,
    })
}

fn show_warnings(object: &CodeObject, source: &Source, language: Language) {
    diagnostics::show(object.warnings(), Some(source));
    if object.kernel_names().next().is_none() {
        let mark = match language {
            Language::Mlir => "kernel",
            Language::Llvm => "amdgpu_kernel",
        };
        let module = object.module_name();
        let message = format!("'{module}' has no kernel. Mark a function `{mark}`");
        diagnostics::show(&[Diagnostic::warning(message)], None);
    }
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
