//! Which value of the source each of a kernel's arguments will be, and which part of it.

use super::source_text::SourceText;
use crate::mlir::{GpuModule, Kernel, Launch, Op, Operation, SourceValue, Type, TypeKind};
use mlir_hsaco_core::{Options, internal::ArgumentNames};
use std::collections::HashMap;

/// What one argument of a kernel stands for, before it is lowered.
#[derive(Clone)]
pub struct ArgumentSource {
    name: Option<String>,
    /// What follows the name, for each argument that it is lowered to.
    parts: Vec<String>,
}

impl ArgumentSource {
    pub fn named(name: &str) -> Self {
        Self {
            name: Some(name.into()),
            parts: vec![String::new()],
        }
    }

    /// One field of a memref. Of a bare pointer, there is nothing to tell apart.
    pub fn part(&self, suffix: &str) -> Self {
        let parts = if self.parts.len() > 1 {
            vec![suffix.into()]
        } else {
            self.parts.clone()
        };
        Self {
            name: self.name.clone(),
            parts,
        }
    }
}

/// By the address of the module, and then by the kernel's name.
#[derive(Default)]
pub struct ArgumentSources(HashMap<usize, HashMap<String, Vec<ArgumentSource>>>);

impl ArgumentSources {
    /// For a pass, which is not given its input's text.
    pub fn in_pass(root: Operation, options: &Options) -> Self {
        Self::find(root, options, SourceText::of_pass(options))
    }

    /// This comes after outlining, and before launches and kernels have their memrefs taken apart.
    pub fn find(root: Operation, options: &Options, mut text: SourceText) -> Self {
        let (mut launches, mut all) = (None, Self::default());
        for module in root.gpu_modules() {
            let kernels = all.0.entry(module.operation().address()).or_default();
            for mut kernel in module.kernels() {
                if is_outlined(&kernel) {
                    let launches = launches.get_or_insert_with(|| by_kernel(root));
                    if let Some(launch) = launches.get(&(module, kernel.name.clone())) {
                        kernel.arguments = launch.arguments();
                    }
                }
                let sources = sources(&kernel, options.bare_pointers(), &mut text);
                kernels.insert(kernel.name, sources);
            }
        }
        all
    }

    pub fn of(&self, kernel: Op) -> &[ArgumentSource] {
        &self.0[&module_of(kernel)][kernel.string("sym_name")]
    }

    pub fn set(&mut self, kernel: Op, sources: Vec<ArgumentSource>) {
        let kernels = self.0.entry(module_of(kernel)).or_default();
        kernels.insert(kernel.string("sym_name").into(), sources);
    }

    /// A name for each argument of the lowered kernels.
    pub fn take_names(&mut self, module: GpuModule) -> ArgumentNames {
        let mut names = ArgumentNames::new();
        for (kernel, sources) in self
            .0
            .remove(&module.operation().address())
            .unwrap_or_default()
        {
            let mut slots = Vec::new();
            for ArgumentSource { name, parts } in sources {
                slots.extend(
                    parts
                        .iter()
                        .map(|part| Some(format!("{}{part}", name.as_ref()?))),
                );
            }
            if slots.iter().any(Option::is_some) {
                names.insert(kernel, slots);
            }
        }
        names
    }
}

fn module_of(kernel: Op) -> usize {
    kernel
        .parent()
        .expect("a kernel is in a module")
        .operation()
        .address()
}

/// Outlining gives the arguments no place of their own. The launch's values are the source's.
fn is_outlined(kernel: &Kernel) -> bool {
    let has_no_place = |argument: &SourceValue| argument.location == kernel.location;
    !kernel.is_lowered && kernel.arguments.iter().all(has_no_place)
}

fn by_kernel(root: Operation) -> HashMap<(GpuModule, String), Launch> {
    let keyed = Launch::all_under(root)
        .into_iter()
        .map(|launch| ((launch.module, launch.kernel.clone()), launch));
    // Of several launches, the first wins.
    keyed.rev().collect()
}

fn sources(kernel: &Kernel, bare_pointers: bool, text: &mut SourceText) -> Vec<ArgumentSource> {
    let mut sources = Vec::new();
    for value in &kernel.arguments {
        let stated = text.name_of(value).or_else(|| value.location.name());
        let name = if kernel.is_lowered {
            // An earlier lowering gives all parts of a memref one place, and so one name.
            let sharers = kernel
                .arguments
                .iter()
                .filter(|it| it.location == value.location);
            stated.filter(|_| sharers.count() == 1)
        } else {
            Some(stated.unwrap_or_else(|| describe(value)))
        };
        sources.push(ArgumentSource {
            name,
            parts: parts(value.ty, bare_pointers),
        });
    }
    sources
}

/// For a value whose name is lost, as in bytecode.
fn describe(value: &SourceValue) -> String {
    let SourceValue { number, owner, .. } = value;
    let is_parameter = !value.is_result && owner.ends_with(".func");
    match value.location.position() {
        // As MLIR prints it.
        _ if is_parameter => format!("%arg{number}"),
        Some((_, line, column)) => format!("({owner}#{number} at {line}:{column})"),
        None => format!("({owner}#{number})"),
    }
}

/// The fields of MLIR's descriptor for the type, each of which is an argument.
fn parts(ty: Type, bare_pointers: bool) -> Vec<String> {
    match ty.kind() {
        TypeKind::MemRef if !bare_pointers => {
            let mut parts = vec![".allocated".into(), ".aligned".into(), ".offset".into()];
            for array in ["sizes", "strides"] {
                parts.extend((0..ty.rank()).map(|index| format!(".{array}[{index}]")));
            }
            parts
        }
        TypeKind::UnrankedMemRef => vec![".rank".into(), ".descriptor".into()],
        _ => vec![String::new()],
    }
}
