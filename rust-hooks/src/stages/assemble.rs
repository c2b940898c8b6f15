//! From assembly text to object files, in place of all the stages on IR.

use crate::{
    analysis::isa_text::{Word, operand_of, statements},
    checks::{self, isa_descriptor, isa_registers, stack},
    config::Target,
    host::Guard,
    llvm::{self, Disassembler},
    support::{Diagnostic, Error, Result},
    values::{ModuleInfo, Relocatable},
};
use code_object::Elf;
use std::collections::HashSet;

pub const VERSION_DIRECTIVE: &str = ".amdhsa_code_object_version";

/// Each `.amdgcn_target` after the first starts another unit, as in the text of a split module.
pub fn assemble(text: &[u8], target: &Target, guard: Guard) -> Result<Vec<Relocatable>> {
    let _span = tracing::info_span!("assemble").entered();
    let readable = String::from_utf8_lossy(text);
    let mut objects = Vec::new();
    for (first_line, unit) in units_of(text, &readable) {
        // Without it, LLVM would take a version of its own.
        let version = format!("{VERSION_DIRECTIVE} {}\n", target.code_object_version);
        let unit = [version.as_bytes(), &unit].concat();
        let (bytes, warnings) =
            llvm::assemble(&unit, first_line - 1, &mut target.machine(0), guard)
                .map_err(|error| with_places(error, &readable))?;
        let info = ModuleInfo {
            warnings,
            ..ModuleInfo::default()
        };
        objects.push(Relocatable { bytes, info });
    }
    check_symbols(&mut objects, &readable)?;
    let warnings = Error::check(check_descriptors(&objects, &readable, target)?)?;
    check_registers(&objects, &readable, target, guard)?;
    objects[0].info.warnings.extend(warnings);
    Ok(objects)
}

/// The assembler finds a wrong `.size` only when it has left the text.
fn with_places(error: Error, text: &str) -> Error {
    let labels: HashSet<_> = statements(text).map(|words| words[0].text).collect();
    let sizes = statements(text).filter(|words| words[0].text == ".size");
    let is_unknown = |word: &Word| !labels.contains(word.text) && word.text != ".";
    let is_number = |word: &Word| word.text.starts_with(|it: char| it.is_ascii_digit());
    let mut unknown = sizes
        .flatten()
        .filter(|it| is_unknown(it) && !is_number(it));
    let mut errors = error.diagnostics;
    for error in &mut errors {
        if error.position().is_none()
            && error.message().to_lowercase().contains("size expression")
            && let Some(word) = unknown.next()
        {
            let message = format!("this .size names '{}', which is no label", word.text);
            *error = Diagnostic::error(message).at_position(word.line, word.column);
        }
    }
    checks::refuse([errors]).expect_err("one of them is an error")
}

/// Each with the number of its first line.
fn units_of(text: &[u8], readable: &str) -> Vec<(i32, Vec<u8>)> {
    let targets = statements(readable).filter(|words| words[0].text == ".amdgcn_target");
    let starts: HashSet<_> = targets.skip(1).map(|words| words[0].line).collect();
    let mut units = vec![(1, Vec::new())];
    for (line, number) in text.split_inclusive(|&byte| byte == b'\n').zip(1..) {
        if starts.contains(&number) {
            units.push((number, Vec::new()));
        }
        units.last_mut().expect("there is a first").1.extend(line);
    }
    units
}

/// The kernels that run constructors and destructors use these, which lld defines.
const LINKER_SYMBOLS: [&str; 4] = [
    "__init_array_start",
    "__init_array_end",
    "__fini_array_start",
    "__fini_array_end",
];

/// Lists the kernels, and finds here, where they have a place, what would fail later.
fn check_symbols(objects: &mut [Relocatable], text: &str) -> Result<()> {
    let (mut defined, mut undefined, mut errors) = (HashSet::new(), Vec::new(), Vec::new());
    for object in objects {
        let elf = Elf::parse(&object.bytes)?;
        let symbols = elf.all_symbols()?;
        let metadata = elf.metadata().map_err(|_| lacks_metadata(text))?;
        for kernel in &metadata.kernels {
            let info = object.info.kernel_mut(&kernel.name);
            if kernel.uses_dynamic_stack == Some(true) {
                info.stack_warning = Some(stack::warning(&kernel.name, "its metadata says so"));
            }
            for (name, advice) in [
                (&kernel.name, "its label, a .size and a .globl"),
                (&kernel.symbol, "an .amdhsa_kernel block"),
            ] {
                if !symbols
                    .get(name)
                    .is_some_and(|it| it.size > 0 && it.is_global)
                {
                    let message = format!("the metadata names '{name}', which needs {advice}");
                    errors.push(at_first_use(message, name, text));
                }
            }
        }
        let described: HashSet<_> = metadata.kernels.iter().map(|it| &it.symbol).collect();
        for (name, symbol) in symbols {
            if let Some(kernel) = name.strip_suffix(".kd")
                && !described.contains(&name)
            {
                let message = format!("kernel '{kernel}' is not in the .amdgpu_metadata block");
                errors.push(at_first_use(message, kernel, text));
            } else if symbol.is_defined {
                defined.insert(name);
            } else {
                undefined.push(name);
            }
        }
    }
    defined.extend(LINKER_SYMBOLS.map(Into::into));
    for name in undefined.iter().filter(|name| !defined.contains(*name)) {
        let message = format!("undefined symbol '{name}'. No library is linked with assembly text");
        errors.push(at_first_use(message, name, text));
    }
    checks::refuse([errors])
}

fn check_descriptors(
    objects: &[Relocatable],
    text: &str,
    target: &Target,
) -> Result<Vec<Diagnostic>> {
    // The text has each required key once for each kernel, in their order.
    let place_of = |key, index| {
        statements(text)
            .flatten()
            .filter(|it| it.text == key)
            .nth(index)
    };
    let at = |diagnostic: Diagnostic, place: Option<Word>| match place {
        Some(Word { line, column, .. }) => diagnostic.at_position(line, column),
        None => diagnostic,
    };
    let (mut found, mut kernel_count) = (Vec::new(), 0);
    for (index, object) in objects.iter().enumerate() {
        let elf = Elf::parse(&object.bytes)?;
        let (symbols, metadata) = (elf.all_symbols()?, elf.metadata()?);
        if let (Some(stated), Some(real)) = (metadata.target_id(), elf.target_id())
            && stated != real
        {
            let message = format!("the metadata is for {stated}, but the code is for {real}");
            found.push(at(
                Diagnostic::error(message),
                place_of("amdhsa.target", index),
            ));
        }
        for kernel in &metadata.kernels {
            let (code, descriptor) = (&symbols[&kernel.name], symbols[&kernel.symbol].bytes);
            for (diagnostic, key) in isa_descriptor::check(kernel, code, descriptor, target) {
                let place = key.and_then(|key| place_of(key, kernel_count));
                found.push(at(diagnostic.at_symbol(&kernel.name), place));
            }
            kernel_count += 1;
        }
    }
    Ok(found)
}

fn check_registers(
    objects: &[Relocatable],
    text: &str,
    target: &Target,
    guard: Guard,
) -> Result<()> {
    let disassembler = Disassembler::new(&target.chip, &target.facts, target.wave_size());
    let mut all = Vec::new();
    for object in objects {
        let mut assembled = isa_registers::Assembled::default();
        let elf = Elf::parse(&object.bytes)?;
        let (symbols, kernels) = (elf.all_symbols()?, elf.metadata()?.kernels);
        for (name, symbol) in &symbols {
            if symbol.is_function || kernels.iter().any(|it| it.name == *name) {
                let code = disassembler
                    .as_ref()
                    .and_then(|it| it.text(symbol.bytes, guard));
                assembled.functions.insert(name.clone(), code);
            }
        }
        for kernel in kernels {
            assembled
                .kernels
                .push((kernel.name, symbols[&kernel.symbol].bytes));
        }
        all.push(assembled);
    }
    checks::refuse([isa_registers::check(text, &all, target)])
}

fn lacks_metadata(text: &str) -> Diagnostic {
    let error = Diagnostic::error(
        "the text needs one .amdgpu_metadata block, from which a runtime learns of its kernels",
    );
    match operand_of(text, ".amdhsa_kernel") {
        Some(Word { line, column, .. }) => error.at_position(line, column),
        None => error.at_position(1, 1),
    }
}

fn at_first_use(message: String, name: &str, text: &str) -> Diagnostic {
    let error = Diagnostic::error(message).at_symbol(name);
    match statements(text).flatten().find(|word| word.text == name) {
        Some(Word { line, column, .. }) => error.at_position(line, column),
        None => error,
    }
}
