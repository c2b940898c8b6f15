//! Cuts a module into parts that share nothing but functions, which are copied.

use crate::{
    libraries::Libraries,
    llvm::{Format, Global, Module},
    support::{Groups, Result, reachable},
};
use std::collections::HashMap;

/// The input of one unit.
pub struct Part {
    pub bitcode: Vec<u8>,
    /// The functions in it that another part exports, or none does.
    pub copies: Vec<String>,
}

/// What two parts must not both have.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Exclusive<'m> {
    Global(Global<'m>),
    /// printf's formats are numbered across the module.
    Printf,
    /// Any indirect call may reach any function that is exported, or whose address is taken.
    IndirectCalls,
}

struct Node<'m> {
    references: Vec<Global<'m>>,
    needs: Vec<Exclusive<'m>>,
}

/// Empty if the module must stay in one piece.
pub fn partition(module: &Module, libraries: &Libraries) -> Result<Vec<Part>> {
    // Assembly at module level may define anything, and an alias must stay with what it names.
    if !module.assembly().is_empty() || module.aliases().next().is_some() {
        return Ok(Vec::new());
    }
    if module.defined_globals().any(|it| may_serve(libraries, it)) {
        return Ok(Vec::new());
    }
    let graph: HashMap<_, _> = module.globals().map(|it| (it, Node::new(it))).collect();
    let closure =
        |roots: &[_]| reachable(roots.to_vec(), |it| graph[&it].references.iter().copied());

    let has_indirect_call = module.instructions().any(|it| it.is_indirect_call());
    let mut groups = Groups::new();
    for root in module.globals().filter(|&global| is_root(global)) {
        groups.join(Exclusive::Global(root), Exclusive::Global(root));
        if has_indirect_call && root.as_function().is_some_and(|it| !it.is_kernel()) {
            groups.join(Exclusive::Global(root), Exclusive::IndirectCalls);
        }
        for member in closure(&[root]) {
            for &need in &graph[&member].needs {
                groups.join(Exclusive::Global(root), need);
            }
        }
    }
    let groups = groups.into_lists();
    if groups.len() < 2 {
        return Ok(Vec::new());
    }

    let mut parts = Vec::new();
    for group in groups {
        let roots: Vec<_> = group.into_iter().filter_map(Exclusive::as_root).collect();
        let members = closure(&roots);
        // Each unit specialises its copy, so the linker must not merge them either.
        let copies = members[roots.len()..]
            .iter()
            .filter(|it| it.as_function().is_some() && !it.is_imported() && !it.is_local());
        parts.push(Part {
            bitcode: module.write_part(&members, Format::Bitcode)?,
            copies: copies.map(|function| function.name()).collect(),
        });
    }
    Ok(parts)
}

/// Whether the code object must define it.
fn is_root(global: Global) -> bool {
    global.is_root() || global.is_kernel_definition()
}

/// A library may use what the module defines, and so need it in every unit.
fn may_serve(libraries: &Libraries, definition: Global) -> bool {
    !definition.is_local()
        && !definition.is_kernel_definition()
        && (libraries.has_own() || definition.name().starts_with("__oc"))
}

impl<'m> Exclusive<'m> {
    fn as_root(self) -> Option<Global<'m>> {
        match self {
            Self::Global(global) if is_root(global) => Some(global),
            _ => None,
        }
    }
}

impl<'m> Node<'m> {
    fn new(global: Global<'m>) -> Self {
        Self {
            references: global.references(),
            needs: needs_of(global),
        }
    }
}

fn needs_of(global: Global) -> Vec<Exclusive> {
    let Some(function) = global.as_function() else {
        return vec![Exclusive::Global(global)];
    };
    if function.is_declaration() {
        let prints = function.name().contains("printf");
        return Vec::from_iter(prints.then_some(Exclusive::Printf));
    }
    if function.has_address_taken() || function.instructions().any(|it| it.is_indirect_call()) {
        return vec![Exclusive::IndirectCalls, Exclusive::Global(global)];
    }
    if function.is_kernel() {
        return vec![Exclusive::Global(global)];
    }
    // Each part that calls it gets a copy.
    Vec::new()
}
