//! LLVM IR and assembly text, which need no MLIR.

use super::{Compiled, Language, Request, limits::check_limits};
use mlir_hsaco_core::{
    CodeObject, Compiler, Diagnostic, Error, Input, Result,
    internal::{Definitions, without_fork},
};
use std::{cell::LazyCell, path::Path};

impl Request<'_> {
    /// Compiles input of any language, for each chip. `name` is the file name for locations.
    pub fn compile_as(
        &self,
        language: Language,
        compiler: &Compiler,
        name: &str,
        bytes: &[u8],
    ) -> Result<Compiled> {
        let stem = Path::new(name)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let module_name = stem.trim_matches(['<', '>']);
        let (input, what) = match language {
            Language::Mlir => return without_fork(|| self.compile(compiler, name, bytes)),
            Language::Llvm => (Input::llvm(module_name, bytes), "LLVM IR"),
            Language::Isa => (Input::isa(module_name, bytes), "assembly text"),
        };
        if self.embedding.is_some() {
            return Err(format!("'{name}' is {what}, so there is no MLIR to write").into());
        }
        check_limits(name, bytes)?;
        let own_options = input.own_options();
        let configurations = compiler
            .configurations(&own_options)
            .map_err(|error| at_stated_chip(error, own_options.chip(), name, bytes))?;
        let mut objects = Vec::new();
        for configuration in configurations.iter() {
            let mut object = locate_in_text(compiler.compile(configuration, &input), name, bytes)?;
            *object.warnings_mut() = [configuration.warnings(), object.warnings()].concat();
            objects.push(object);
            self.report_progress(objects.len(), configurations.len());
        }
        Ok(Compiled {
            objects,
            mlir: None,
        })
    }
}

/// Gives the diagnostics of LLVM text or assembly text their file, line and column.
pub fn locate_in_text(outcome: Result<CodeObject>, name: &str, bytes: &[u8]) -> Result<CodeObject> {
    let text = String::from_utf8_lossy(bytes);
    let definitions = LazyCell::new(|| Definitions::of(&text));
    let locate = |diagnostic: &Diagnostic| match diagnostic
        .position()
        .or_else(|| definitions.position_of(diagnostic))
    {
        Some((line, column)) => diagnostic.clone().at_file(name.into(), line, column),
        None => diagnostic.clone(),
    };
    let mut object = outcome.map_err(|error| {
        let located = error.diagnostics().iter().map(locate).collect();
        Error::check(located).expect_err("one of them is an error")
    })?;
    *object.warnings_mut() = object.warnings().iter().map(locate).collect();
    Ok(object)
}

/// An error that quotes the chip of the text's own directive belongs there.
fn at_stated_chip(error: Error, chip: Option<String>, name: &str, bytes: &[u8]) -> Error {
    let first = &error.diagnostics()[0];
    let Some(chip) = chip.filter(|chip| first.message().contains(chip)) else {
        return error;
    };
    let text = String::from_utf8_lossy(bytes);
    let index = text.lines().position(|line| line.contains(&chip));
    let line = index.unwrap_or_default() as u32 + 1;
    first.clone().at_file(name.into(), line, 1).into()
}
