//! Which of a module's kernels can be compiled apart, and what each part then needs.

use crate::{
    analysis::readers,
    libraries::Libraries,
    llvm::{Global, Module, Variable, address_space::LDS},
    support::{Groups, reachable},
};
use std::collections::{HashMap, HashSet};

/// A larger constant is in one part only, and the others refer to it.
const MOST_COPIED_BYTES: u64 = 4096;

/// Globals that the code object must define, and that must be in one part.
pub type Group<'m> = Vec<Global<'m>>;

pub struct Part<'m> {
    pub members: Vec<Global<'m>>,
    pub roles: Roles,
}

/// The members that are not the part's own to export.
#[derive(Default, Hash)]
pub struct Roles {
    /// Each part specialises its copy, so the linker must not merge them either.
    copies: Vec<String>,
    /// Constants that another part defines.
    borrowed: Vec<String>,
}

impl Roles {
    pub fn apply(&self, part: &Module) {
        // The linker would keep one part's members of a comdat, and drop the other parts'.
        for global in part.defined_globals() {
            global.leave_comdat();
        }
        for copy in self.copies.iter().filter_map(|name| part.global(name)) {
            copy.internalize();
        }
        for constant in self.borrowed.iter().filter_map(|name| part.global(name)) {
            constant.borrow_from_other_unit();
        }
    }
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

/// What refers to what.
pub struct Graph<'m> {
    module: &'m Module,
    references: HashMap<Global<'m>, Vec<Global<'m>>>,
}

impl<'m> Graph<'m> {
    /// `None` if the module must stay in one piece.
    pub fn new(module: &'m Module) -> Option<Self> {
        // Assembly at module level may define anything, and an alias must stay with what it names.
        if !module.assembly().is_empty() || module.aliases().next().is_some() {
            return None;
        }
        let references = module.globals().map(|it| (it, it.references())).collect();
        Some(Self { module, references })
    }

    pub fn references_of(&self, global: Global<'m>) -> impl Iterator<Item = Global<'m>> {
        self.references[&global].iter().copied()
    }

    /// `roots`, and all that they need.
    pub fn closure(&self, roots: &[Global<'m>]) -> Vec<Global<'m>> {
        reachable(roots.iter().copied(), |it| self.references_of(it))
    }

    /// In the module's order, and then one for all that no kernel is tied to. Kernels that call one
    /// function are in one group unless `copies_functions`.
    pub fn groups(&self, copies_functions: bool) -> Vec<Group<'m>> {
        let roots: Vec<_> = self.module.globals().filter(|&it| is_root(it)).collect();
        let has_indirect_call = self.module.instructions().any(|it| it.is_indirect_call());
        let mut groups = Groups::new();
        for &root in &roots {
            groups.join(Exclusive::Global(root), Exclusive::Global(root));
        }
        let (mut exclusive, mut users) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for global in self.closure(&roots) {
            if let Some(need) = need_of(global, has_indirect_call, copies_functions) {
                groups.join(Exclusive::Global(global), need);
                exclusive.push(global);
            }
            for used in self.references_of(global) {
                users.entry(used).or_default().push(global);
            }
        }
        // Whatever uses such a global is tied to it, and so is whatever uses that.
        let users_of = |global| users.get(&global).into_iter().flatten().copied();
        for tied in reachable(exclusive, users_of) {
            for user in users_of(tied) {
                groups.join(Exclusive::Global(tied), Exclusive::Global(user));
            }
        }

        let (mut with_kernels, mut rest) = (Vec::new(), Group::new());
        for group in groups.into_lists() {
            let group: Group = group.into_iter().filter_map(Exclusive::as_root).collect();
            if group.iter().any(|it| it.is_kernel_definition()) {
                with_kernels.push(group);
            } else {
                rest.extend(group);
            }
        }
        with_kernels.extend((!rest.is_empty()).then_some(rest));
        with_kernels
    }

    /// One for each group. A local constant that several must share is made visible to them.
    pub fn parts(&self, groups: &[Group<'m>]) -> Vec<Part<'m>> {
        let mut owned: HashSet<_> = groups.iter().flatten().copied().collect();
        let mut parts = Vec::new();
        for roots in groups {
            let (members, mut roles) = (self.closure(roots), Roles::default());
            for &member in members[roots.len()..].iter().filter(|it| !it.is_imported()) {
                if member.as_variable().is_none_or(can_be_copied) {
                    // The linker may merge an inline constant's copies, and then exports one.
                    let variable = member.as_variable();
                    let is_constant = variable.is_some_and(|it| it.address_space() != Some(LDS));
                    if !member.is_local() && !is_constant {
                        roles.copies.push(member.name());
                    }
                } else if !owned.insert(member) {
                    member.lend_to_other_units();
                    roles.borrowed.push(member.name());
                }
            }
            parts.push(Part { members, roles });
        }
        parts
    }
}

/// A library may use what the module defines, and so need it in every unit.
pub fn may_serve_libraries(module: &Module, libraries: &Libraries) -> bool {
    module.defined_globals().any(|it| {
        !it.is_local()
            && !it.is_kernel_definition()
            && (libraries.has_own() || it.name().starts_with("__oc"))
    })
}

/// Whether the code object must define it.
fn is_root(global: Global) -> bool {
    global.is_root() || global.is_kernel_definition()
}

impl<'m> Exclusive<'m> {
    fn as_root(self) -> Option<Global<'m>> {
        match self {
            Self::Global(global) if is_root(global) => Some(global),
            _ => None,
        }
    }
}

fn need_of(global: Global, has_indirect_call: bool, copies_functions: bool) -> Option<Exclusive> {
    let itself = Exclusive::Global(global);
    let Some(function) = global.as_function() else {
        let variable = global.as_variable()?;
        let is_free = global.is_imported() || can_be_copied(variable) || can_be_lent(variable);
        return (!is_free).then_some(itself);
    };
    if function.is_declaration() {
        return function
            .name()
            .contains("printf")
            .then_some(Exclusive::Printf);
    }
    let may_be_looked_up = has_indirect_call && is_root(global) && !function.is_kernel();
    let calls_indirectly = function.instructions().any(|it| it.is_indirect_call());
    if may_be_looked_up || calls_indirectly || function.has_address_taken() {
        return Some(Exclusive::IndirectCalls);
    }
    (function.is_kernel() || !copies_functions).then_some(itself)
}

/// Whether no kernel could tell two copies apart. Each launch has LDS of its own anyway.
fn can_be_copied(variable: Variable) -> bool {
    if variable.address_space() == Some(LDS) {
        return !variable.is_root();
    }
    let is_small = variable.value_type().size() <= MOST_COPIED_BYTES;
    let is_only_read =
        || variable.has_unnamed_address() || readers(variable.into(), None).is_some();
    !variable.is_root() && variable.is_read_only() && is_small && is_only_read()
}

fn can_be_lent(variable: Variable) -> bool {
    let has_symbol = variable.is_root() || variable.is_local() && !variable.name().is_empty();
    has_symbol && variable.is_read_only() && variable.address_space() != Some(LDS)
}
