//! Gives a compiled module's kernels other names, with the result that compiling it again would have.
//!
//! LLVM and MLIR derive symbols from a kernel's name: `NAME.kd`, `NAME.num_vgpr`, `__wg_NAME_0`. So
//! a kernel owns every symbol that has its *stem*, which is the text before the first dot.

use super::{Configuration, recipe::Conditions};
use crate::{
    llvm::{Format, Module},
    stages::Keep,
    support::{Diagnostic, Result},
    values::{Linkable, ModuleInfo},
};
use code_object::Elf;
use std::{
    collections::{HashMap, HashSet},
    mem,
};

/// MLIR names a kernel's workgroup attributions with this, the kernel's name and a number.
pub const WORKGROUP_BUFFER_PREFIX: &str = "__wg_";
/// What LLVM puts before a kernel's name, in the names of the symbols that it makes for it.
const DERIVED_PREFIXES: [&str; 3] = [".Lswitch.table.", ".L", ""];
/// LLVM, its back end and our parts make symbols that have these.
const RESERVED_STEMS: [&str; 4] = ["llvm", "amdgcn", "amdgpu", "mlir_hsaco"];

/// Whether nothing but our own stages will see the names. Hooks, a user's passes and LLVM's options
/// may act on them, libraries may have the same ones, and listings and debug information have them.
pub fn is_allowed_by(configuration: &Configuration, conditions: &Conditions) -> bool {
    let options = &configuration.options;
    conditions.keep == Keep::Nothing
        && conditions.llvm_options.are_all_unset()
        && !options.has_users_passes()
        && !options.debug_info()
        && configuration.own_libraries.is_empty()
}

/// Whether a module has no use for its kernels' names but to export them.
pub fn suits(module: &Module) -> bool {
    let kernels: Vec<_> = module.kernels().map(|it| it.name()).collect();
    let stems: HashSet<_> = kernels.iter().map(|it| stem(it)).collect();
    let with_those_stems = module
        .globals()
        .filter(|it| stems.contains(stem(&it.name())));
    can_be_names(&kernels)
        && with_those_stems.count() == kernels.len()
        && module.kernels().all(|it| it.is_root() && !it.is_used())
        && !module.has_debug_info()
        && !module.has_assembly()
}

/// Whether a module's kernels can have these names, with no special meaning to any tool.
pub fn can_be_names(kernels: &[String]) -> bool {
    let is_plain = |name: &String| {
        name.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_')
            && name.chars().all(is_in_name)
            && !name.starts_with("__")
            && !name.starts_with("_mlir_")
    };
    let mut stems = HashSet::from(RESERVED_STEMS);
    kernels
        .iter()
        .all(|it| is_plain(it) && stems.insert(stem(it)))
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_$.-".contains(letter)
}

fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or_default()
}

/// The bitcode with numbers for the kernels' names. The module keeps its own.
pub fn write_without_names(module: &mut Module, kernels: &[String]) -> Result<Vec<u8>> {
    let numbers: Vec<_> = (0..kernels.len()).map(|it| format!("<{it}>")).collect();
    let renaming = Renaming::new(kernels, &numbers);
    let mut originals = Vec::new();
    for (position, global) in module.globals().enumerate() {
        if let Some(number) = renaming.rename(&global.name()) {
            originals.push((position, global.name()));
            global.set_name(&number);
        }
    }
    let bitcode = module.write(Format::Bitcode)?;
    let globals: Vec<_> = module.globals().collect();
    for (position, name) in originals {
        globals[position].set_name(&name);
    }
    Ok(bitcode)
}

pub struct Renaming<'a> {
    /// Each old name and its new one, by the stem of the first.
    names: HashMap<&'a str, (&'a str, &'a str)>,
}

impl<'a> Renaming<'a> {
    pub fn new(old: &'a [String], new: &'a [String]) -> Self {
        let pairs = old.iter().zip(new);
        let names = pairs.map(|(old, new)| (stem(old), (old.as_str(), new.as_str())));
        Self {
            names: names.collect(),
        }
    }

    /// `None` for a symbol that is no kernel's.
    pub fn rename(&self, symbol: &str) -> Option<String> {
        if let Some(rest) = symbol.strip_prefix(WORKGROUP_BUFFER_PREFIX) {
            let with_dots = self.split(rest).filter(|(_, it)| it.starts_with('_'));
            let (new, suffix) = with_dots.or_else(|| {
                let (name, _number) = stem(rest).rsplit_once('_')?;
                Some((self.split(name)?.0, &rest[name.len()..]))
            })?;
            return Some(format!("{WORKGROUP_BUFFER_PREFIX}{new}{suffix}"));
        }
        let mut prefixes = DERIVED_PREFIXES.iter();
        let prefix = prefixes.find(|&it| symbol.starts_with(it))?;
        let (new, suffix) = self.split(&symbol[prefix.len()..])?;
        (suffix.is_empty() || suffix.starts_with('.')).then(|| format!("{prefix}{new}{suffix}"))
    }

    /// The new name for the old one that `text` starts with, and the rest.
    fn split<'t>(&self, text: &'t str) -> Option<(&'a str, &'t str)> {
        let (old, new) = self.names.get(stem(text))?;
        Some((new, text.strip_prefix(old)?))
    }

    pub fn update(&self, symbol: &mut String) {
        if let Some(new) = self.rename(symbol) {
            *symbol = new;
        }
    }

    /// `None` if the result might not be what the compiler would give.
    pub fn apply_to_objects(&self, mut linkable: Linkable) -> Result<Option<Linkable>> {
        let _span = tracing::info_span!("rename").entered();
        if !self.keeps_lds_layout(&linkable.info) || self.is_in_prose(&mut linkable.info) {
            return Ok(None);
        }
        let new_stems: HashSet<_> = self.names.values().map(|(_, new)| stem(new)).collect();
        let is_in_the_way = |it: &String| new_stems.contains(stem(it)) && self.rename(it).is_none();
        for file in &mut linkable.files {
            if Elf::parse(file)?.all_symbols()?.keys().any(is_in_the_way) {
                return Ok(None);
            }
            code_object::rename_symbols(file, |it| self.rename(it))?;
        }
        self.apply_to_info(&mut linkable.info);
        Ok(Some(linkable))
    }

    /// The back end numbers the kernels that use LDS, and lays out their variables, in alphabetical
    /// order.
    fn keeps_lds_layout(&self, info: &ModuleInfo) -> bool {
        let keeps_order = |mut names: Vec<String>| {
            names.sort();
            names.iter_mut().for_each(|it| self.update(it));
            names.is_sorted()
        };
        let buffers = info.kernels.values().flat_map(|it| &it.lds_buffers);
        let buffers: Vec<_> = buffers.map(|it| it.name.clone()).collect();
        let has_callees = info.kernels.values().any(|it| !it.callees.is_empty());
        keeps_order(buffers)
            && (!has_callees || keeps_order(info.kernels.keys().cloned().collect()))
    }

    /// Whether a message has a name without quotes, where it could be any other word too.
    fn is_in_prose(&self, info: &mut ModuleInfo) -> bool {
        info.diagnostics_mut().any(|diagnostic| {
            let mut pieces = diagnostic.message.split('\'');
            pieces.any(|piece| {
                let mut words = piece.split(|it| !is_in_name(it));
                words.any(|word| word != piece && self.rename(word).is_some())
            })
        })
    }

    fn apply_to_info(&self, info: &mut ModuleInfo) {
        info.diagnostics_mut()
            .for_each(|it| self.apply_to_diagnostic(it));
        for (mut name, mut kernel) in mem::take(&mut info.kernels) {
            self.update(&mut name);
            for buffer in &mut kernel.lds_buffers {
                self.update(&mut buffer.name);
            }
            info.kernels.insert(name, kernel);
        }
    }

    fn apply_to_diagnostic(&self, diagnostic: &mut Diagnostic) {
        diagnostic.symbol.iter_mut().for_each(|it| self.update(it));
        let mut pieces: Vec<_> = diagnostic.message.split('\'').map(String::from).collect();
        pieces.iter_mut().for_each(|it| self.update(it));
        diagnostic.message = pieces.join("'");
    }
}
