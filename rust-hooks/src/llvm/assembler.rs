//! LLVM's assembler.

use super::{
    Machine,
    bridge::{self, Buffer},
};
use crate::{
    host::Guard,
    support::{Diagnostic, Error, Result, ffi::Str},
};

/// An object file, and the warnings. `first_line` is the number of the text's first line.
pub fn assemble(
    text: &[u8],
    first_line: i32,
    machine: &mut Machine,
    guard: Guard,
) -> Result<(Vec<u8>, Vec<Diagnostic>)> {
    let mut request = bridge::Assemble {
        machine: machine.raw,
        text: Str::new(text),
        output: Buffer::default(),
        diagnostics: Buffer::default(),
    };
    // SAFETY: the assembler takes any text, and only reads the machine.
    unsafe { guard.run(bridge::mlirHsacoAssemble, &mut request) }
        .map_err(|failure| format!("cannot assemble the text: {failure}"))?;
    let records = request.diagnostics.take_text().unwrap_or_default();
    let warnings = Error::check(read_diagnostics(&records, first_line))?;
    let object = request.output.take();
    Ok((object.ok_or("the assembler gave no reason")?, warnings))
}

fn read_diagnostics(records: &str, first_line: i32) -> Vec<Diagnostic> {
    let fields: Vec<_> = records.split('\0').collect();
    let mut diagnostics: Vec<Diagnostic> = Vec::new();
    for &[kind, line, column, message] in fields.as_chunks().0 {
        match kind {
            "error" => diagnostics.push(Diagnostic::error(message)),
            "warning" => diagnostics.push(Diagnostic::warning(message)),
            _ => {}
        }
        // One in a macro's body gets the place of a later note, which is where the macro is used.
        if let (Ok(line @ 1..), Ok(column)) = (line.parse::<i32>(), column.parse())
            && let Some(last) = diagnostics.pop_if(|it| it.position().is_none())
        {
            diagnostics.push(last.at_position(first_line + line - 1, column));
        }
    }
    diagnostics
}
