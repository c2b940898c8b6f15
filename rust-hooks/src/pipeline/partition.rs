//! How a module is divided. Nothing that a user sees may depend on it, but the bytes.

use super::{
    balance::Costs,
    cut::{may_be_divided, optimizer_needs_whole, optimizer_ties},
    groups::{Graph, Group, can_be_copied, is_exported, is_large_constant},
};
use crate::{
    analysis::isa_text::statements,
    host::Guard,
    llvm::{Format, Global, Module},
    stages::{Front, Progress},
    support::Result,
};
use indexmap::IndexSet;
use std::collections::HashMap;

pub enum Partition {
    Whole,
    /// Runs of neighbouring kernels, of like cost.
    Balanced(Vec<Part>),
    /// For `split-kernels`. Each is cached by itself.
    PerKernel(Vec<Part>),
}

/// Any thread can compile it, any number of times.
#[derive(Hash)]
pub struct Part {
    bitcode: Vec<u8>,
    /// One for each of the bitcode's globals, or none if it is the whole module.
    roles: Vec<Role>,
    pub progress: Progress,
    pub cost: usize,
}

/// What a part does with one of its globals.
#[derive(Hash)]
enum Role {
    Keep,
    /// The back end fits each copy to its own callers, so the linker must not merge them.
    Copy,
    /// A local constant that other parts refer to by this name.
    Lend(String),
    /// A constant that another part defines, and its name there if it is local.
    Borrow(Option<String>),
}

pub fn plan(front: &Front) -> Result<Partition> {
    let unit = front.unit();
    let is_optimized = matches!(front, Front::Legal(_));
    if !may_be_divided(unit)
        // A part's machine would lack what a hook has set on this one.
        || unit.machine.is_customized()
        || has_unseen_references(&unit.module)
        || !is_optimized && optimizer_needs_whole(unit)
    {
        return Ok(Partition::Whole);
    }
    let graph = Graph::new(&unit.module);
    let mut ties = Vec::new();
    if !is_optimized {
        ties = optimizer_ties(&graph, unit);
    }
    let (costs, mut groups) = (Costs::new(&graph), graph.groups(&ties));
    let is_per_kernel = unit.settings.options.split_kernels().is_some();
    if !is_per_kernel {
        groups = costs.balance(&groups);
    } else if costs.copies_are_too_dear(&groups) {
        ties.extend(unit.module.definitions().map(|function| *function));
        groups = graph.groups(&ties);
    }
    if groups.len() < 2 {
        return Ok(Partition::Whole);
    }
    let parts = extract(front, &graph, &costs, &groups)?;
    if is_per_kernel {
        return Ok(Partition::PerKernel(parts));
    }
    Ok(Partition::Balanced(parts))
}

/// Whether symbols may be named or defined in ways that the IR's references do not show.
fn has_unseen_references(module: &Module) -> bool {
    let mut texts = module.instructions().filter_map(|it| it.assembly());
    !module.assembly().is_empty()
        || module.aliases().next().is_some()
        || texts.any(|text| text.lines().any(|line| may_have_symbol(line, module)))
}

/// Whether a line of inline assembly has a label, a directive or an assignment, or names a global.
fn may_have_symbol(line: &str, module: &Module) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    let mut words = statements(line).flatten().map(|word| word.text);
    first.starts_with('.')
        || first.contains(':')
        || line.contains('=')
        || words.any(|word| module.global(word.trim_end_matches(".kd")).is_some())
}

fn extract<'m>(
    front: &Front,
    graph: &Graph<'m>,
    costs: &Costs<'_, 'm>,
    groups: &[Group<'m>],
) -> Result<Vec<Part>> {
    let members: Vec<_> = groups.iter().map(|roots| graph.closure(roots)).collect();
    // A root is its group's. Anything else belongs to the first part that needs it.
    let mut owners = HashMap::new();
    for (index, globals) in groups.iter().enumerate().chain(members.iter().enumerate()) {
        for &global in globals {
            owners.entry(global).or_insert(index);
        }
    }
    let mut shared = IndexSet::new();
    for (index, globals) in members.iter().enumerate() {
        shared.extend(globals.iter().filter(|it| owners[it] != index));
    }
    let mut lent: IndexSet<Global> = shared.clone();
    lent.retain(|&it| is_lent(it) && !is_exported(it));

    let mut parts = Vec::new();
    for (index, (roots, mut defined)) in groups.iter().zip(members).enumerate() {
        // In the order in which a module lists its globals, for the roles to follow.
        defined.sort_by_key(|global| global.as_variable().is_some());
        let is_only_declared = |global: &mut Global<'m>| {
            owners[global] != index && global.as_variable().is_some_and(is_large_constant)
        };
        let declared: Vec<_> = defined.extract_if(.., is_only_declared).collect();
        let role_of = |global: &Global<'m>| {
            let name = lent
                .get_index_of(global)
                .map(|it| format!("mlir_hsaco.shared.{it}"));
            let is_owner = owners[global] == index;
            match name {
                _ if global.is_imported() || global.is_local() && !is_lent(*global) => Role::Keep,
                _ if !shared.contains(global) => Role::Keep,
                Some(name) if is_owner => Role::Lend(name),
                _ if is_owner && is_exported(*global) => Role::Keep,
                _ if is_lent(*global) => Role::Borrow(name),
                _ => Role::Copy,
            }
        };
        parts.push(Part {
            bitcode: graph
                .module
                .write_part(&defined, &declared, Format::Bitcode)?,
            roles: defined.iter().chain(&declared).map(role_of).collect(),
            progress: front.progress_of_part(roots),
            cost: costs.of_part(roots),
        });
    }
    Ok(parts)
}

/// Whether parts that need it share one definition.
fn is_lent(global: Global) -> bool {
    !global.is_imported() && global.as_variable().is_some_and(|it| !can_be_copied(it))
}

impl Part {
    /// For a second try at a module that is not divided.
    pub fn of_whole(front: &mut Front) -> Result<Self> {
        Ok(Self {
            bitcode: front.unit_mut().module.write(Format::ExactBitcode)?,
            roles: Vec::new(),
            progress: front.progress(),
            cost: 0,
        })
    }

    pub fn load(&self, guard: Guard) -> Result<Module> {
        let module = Module::parse(&self.bitcode, guard)?;
        for (global, role) in module.globals().zip(&self.roles) {
            // The linker would keep one part's members of a comdat, and drop the other parts'.
            global.leave_comdat();
            if let Role::Lend(name) | Role::Borrow(Some(name)) = role {
                global.share_as(name);
            }
            match role {
                Role::Keep | Role::Lend(_) => {}
                Role::Copy => global.internalize(),
                Role::Borrow(_) => global.borrow_from_other_unit(),
            }
        }
        Ok(module)
    }
}
