//! Which files to write.

use crate::command::{
    arguments::{Compile, Emit},
    display::{isa, terminal},
    source::Source,
};
use crate::document::{Compiled, Language};
use mlir_hsaco_core::{
    CodeObject, Diagnostic, Result, bundle,
    internal::{file_stem, write_whole},
};
use std::{
    collections::HashMap,
    fs::File,
    io::{self, IsTerminal},
    os::{
        fd::AsFd,
        unix::{
            ffi::OsStrExt,
            fs::{FileTypeExt, MetadataExt},
        },
    },
    path::{Path, PathBuf},
};

pub struct OutputFile<'a> {
    /// None for standard output.
    pub path: Option<PathBuf>,
    pub objects: &'a [CodeObject],
    bytes: Vec<u8>,
}

impl OutputFile<'_> {
    pub fn name(&self) -> String {
        match &self.path {
            Some(path) => path.display().to_string(),
            None => "<stdout>".into(),
        }
    }

    pub fn write(&self) -> Result<()> {
        match &self.path {
            Some(path) => write_whole(path, &self.bytes),
            None => terminal::print(&self.bytes),
        }
    }
}

/// Refuses early what can be refused without compiling.
pub fn check_destination(command: &Compile, source: &Source) -> Result<()> {
    let destination = destination(command, source);
    if command.emit == Emit::Hsaco && is_terminal(destination.as_deref()) {
        let message = "a code object is not written to a terminal. Give -o FILE, or --emit isa";
        return Err(message.into());
    }
    if let (Some(output), Some(input)) = (&destination, &source.path)
        && is_same_file(output, input)
    {
        let name = &source.name;
        let message = format!("the output would replace the input '{name}'. Give -o another file");
        return Err(message.into());
    }
    Ok(())
}

/// The files, or an error before any is written.
pub fn plan<'a>(
    command: &Compile,
    source: &Source,
    compiled: &'a Compiled,
) -> Result<Vec<OutputFile<'a>>> {
    if command.emit == Emit::Llvm && compiled.language == Language::Isa {
        let name = &source.name;
        return Err(format!("'{name}' is assembly text, so there is no LLVM IR to write").into());
    }
    let groups = group_by_file(command, &compiled.objects);
    let count = groups.len();
    let destination = destination(command, source);
    if destination.is_none() && count > 1 && command.emit == Emit::Hsaco {
        let message = format!(
            "there are {count} code objects, which cannot share standard output. Give -o a folder"
        );
        return Err(message.into());
    }

    let (mut files, mut owners) = (Vec::new(), HashMap::new());
    for objects in groups {
        let first = &objects[0];
        let path_in = |destination| path_for(command, first, destination, count > 1);
        let path = destination.as_deref().map(path_in);
        let bytes = check_distinct(&mut owners, path.as_ref(), first)
            .and_then(|()| contents(command, source, objects, compiled.mlir.as_deref()))
            .map_err(|error| at_module(error.diagnostics()[0].clone(), first, compiled, source))?;
        files.push(OutputFile {
            path,
            objects,
            bytes,
        });
    }
    Ok(files)
}

/// Puts a diagnostic at the module that `object` is made from.
pub fn at_module(
    diagnostic: Diagnostic,
    object: &CodeObject,
    compiled: &Compiled,
    source: &Source,
) -> Diagnostic {
    match compiled.places.get(object.module_name()) {
        Some((file, line, column)) => diagnostic.at_file(file, Some((*line, *column))),
        None => diagnostic.at_file(&source.name, None),
    }
}

/// None for standard output.
fn destination(command: &Compile, source: &Source) -> Option<PathBuf> {
    match &command.output {
        Some(path) if path == Path::new("-") || is_standard_output(path) => None,
        Some(path) => Some(path.clone()),
        None if command.emit == Emit::Hsaco && source.path.is_some() => {
            Some(format!("{}.hsaco", source.stem()).into())
        }
        None => None,
    }
}

/// Whether it is the file or the pipe that standard output goes to, as `/dev/stdout` is.
fn is_standard_output(path: &Path) -> bool {
    let stdout = io::stdout().as_fd().try_clone_to_owned().map(File::from);
    match (path.metadata(), stdout.and_then(|stdout| stdout.metadata())) {
        // A device takes any number of writers.
        (Ok(named), Ok(stdout)) if !named.file_type().is_char_device() => {
            (named.dev(), named.ino()) == (stdout.dev(), stdout.ino())
        }
        _ => false,
    }
}

fn is_terminal(destination: Option<&Path>) -> bool {
    let Some(path) = destination else {
        return io::stdout().is_terminal();
    };
    // Only a device is opened to find out: opening a pipe would block, or end its reader's input.
    let is_device = path
        .metadata()
        .is_ok_and(|metadata| metadata.file_type().is_char_device());
    if !path.starts_with("/dev") || !is_device {
        return false;
    }
    let device = File::options().write(true).open(path);
    device.is_ok_and(|device| device.is_terminal())
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    match (one.canonicalize(), other.canonicalize()) {
        (Ok(one), Ok(other)) => one == other && one.is_file(),
        _ => false,
    }
}

/// Whether it exists and is no plain file, like a device or a pipe, which takes one write after
/// another.
fn is_special_file(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

fn is_bundled(command: &Compile) -> bool {
    command.emit == Emit::Hsaco && command.options.bundle()
}

fn group_by_file<'a>(command: &Compile, objects: &'a [CodeObject]) -> Vec<&'a [CodeObject]> {
    if matches!(command.emit, Emit::Mlir | Emit::GpuBinary) {
        vec![objects]
    } else if is_bundled(command) {
        objects
            .chunk_by(|one, next| one.module_name() == next.module_name())
            .collect()
    } else {
        objects.chunks(1).collect()
    }
}

fn contents(
    command: &Compile,
    source: &Source,
    objects: &[CodeObject],
    mlir: Option<&str>,
) -> Result<Vec<u8>> {
    let first = &objects[0];
    Ok(match command.emit {
        Emit::Hsaco if is_bundled(command) => bundle(objects),
        Emit::Hsaco => first.bytes().into(),
        Emit::Isa if command.options.debug_info() => {
            isa::with_source_lines(first.try_isa()?, source).into()
        }
        Emit::Isa => first.try_isa()?.into(),
        Emit::Llvm => first.try_llvm_ir()?.into(),
        Emit::Mlir | Emit::GpuBinary => mlir.unwrap_or_default().into(),
    })
}

/// A file in a folder, or one of several, has its module and its chip in its name.
fn path_for(
    command: &Compile,
    object: &CodeObject,
    destination: &Path,
    is_one_of_several: bool,
) -> PathBuf {
    let chip = if is_bundled(command) {
        "bundle"
    } else {
        object.chip()
    };
    let stem = file_stem(object.module_name(), chip);
    let usual_extension = match command.emit {
        Emit::Hsaco => "hsaco",
        Emit::Isa => "s",
        Emit::Llvm => "ll",
        Emit::Mlir | Emit::GpuBinary => "mlir",
    };
    if destination.is_dir() || destination.as_os_str().as_bytes().ends_with(b"/") {
        destination.join(format!("{stem}.{usual_extension}"))
    } else if is_one_of_several && !is_special_file(destination) {
        let extension = destination.extension().unwrap_or(usual_extension.as_ref());
        destination.with_extension(format!("{stem}.{}", extension.display()))
    } else {
        destination.into()
    }
}

/// `owners` has the module of each file so far.
fn check_distinct<'a>(
    owners: &mut HashMap<PathBuf, &'a str>,
    path: Option<&PathBuf>,
    object: &'a CodeObject,
) -> Result<()> {
    let (module, chip) = (object.module_name(), object.chip());
    let Some(path) = path.filter(|path| !is_special_file(path)) else {
        return Ok(());
    };
    let message = match owners.insert(path.clone(), module) {
        None => return Ok(()),
        Some(owner) if owner == module => format!(
            "module '{module}' has more than one target for {chip}, and their code objects would \
             have one name. Remove all but one, or keep them with --emit gpu-binary"
        ),
        Some(_) => format!(
            "two code objects would both be '{}'. Give their modules different names",
            path.display()
        ),
    };
    Err(message.into())
}
