//! The main command.

use crate::{
    arguments::{Compile, Emit},
    output, progress,
    source::{Language, Source},
    table, terminal,
};
use mlir_hsaco::{
    CodeObject, Compiler, Diagnostic, Error, Input, Options, Result,
    internal::{Compiled, Embedding, Request, check_limits},
};

fn compile_llvm(compiler: &Compiler, source: &Source, request: &Request) -> Result<Compiled> {
    if request.embedding.is_some() {
        return Err(format!("'{}' is LLVM IR, so there is no MLIR to write", source.name).into());
    }
    check_limits(&source.name, &source.bytes)?;
    let input = Input::llvm(&source.stem(), &source.bytes);
    let input = if request.wants_listings {
        input.with_listings()
    } else {
        input
    };
    let configurations = compiler.configurations(&Options::new())?;
    let mut objects = Vec::new();
    for configuration in configurations.iter() {
        let mut object = compiler.compile(configuration, &input)?;
        object
            .warnings_mut()
            .splice(..0, configuration.warnings().iter().cloned());
        objects.push(object);
        request
            .progress
            .inspect(|progress| progress(objects.len(), configurations.len()));
    }
    Ok(Compiled {
        objects,
        mlir: None,
    })
}

pub fn run(command: &Compile, source: &Source) -> Result<()> {
    let language = source.language()?;
    output::check_destination(command, source)?;
    let compiler = Compiler::new(command.options.clone());
    let Compiled { objects, mlir } =
        progress::show_during(&source.name, !command.is_quiet, |progress| {
            let request = Request {
                wants_listings: matches!(command.emit, Emit::Isa | Emit::Llvm),
                embedding: match command.emit {
                    Emit::Mlir => Some(Embedding::Attribute),
                    Emit::GpuBinary => Some(Embedding::Binary),
                    _ => None,
                },
                progress: Some(progress),
            };
            match language {
                Language::Mlir => request.compile(&compiler, &source.name, &source.bytes),
                Language::Llvm => compile_llvm(&compiler, source, &request),
            }
        })?;
    for object in &objects {
        terminal::show(object.warnings(), Some(source));
        if object.kernel_names().next().is_none() {
            let mark = if language == Language::Llvm {
                "amdgpu_kernel"
            } else {
                "kernel"
            };
            let message = format!(
                "'{}' has no kernel. Mark a function `{mark}`",
                object.module_name()
            );
            terminal::show(&[Diagnostic::warning(message)], None);
        }
    }

    let files = output::plan(command, source, &objects, mlir)?;
    files.iter().try_for_each(output::File::write)?;
    if command.is_quiet || command.emit != Emit::Hsaco {
        return Ok(());
    }
    for file in &files {
        let render =
            |object: &CodeObject| Ok::<_, Error>(table::render(&object.report()?, &file.name()));
        let tables: String = file.objects.iter().map(render).collect::<Result<_>>()?;
        match file.path {
            Some(_) => terminal::print(tables.as_bytes())?,
            None => terminal::note(&tables),
        }
    }
    Ok(())
}
