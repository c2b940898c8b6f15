//! Which of a module's kernels can be compiled apart.

use crate::{
    analysis::readers,
    llvm::{Global, Module, Variable, address_space::LDS},
    support::{Groups, reachable},
};
use std::collections::{HashMap, HashSet};

/// The value of a larger constant is in one part only.
const MOST_COPIED_BYTES: u64 = 4096;

/// Roots that must be in one part.
pub type Group<'m> = Vec<Global<'m>>;

/// What two parts must not both have.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Exclusive<'m> {
    Global(Global<'m>),
    /// Any indirect call may reach any function that is exported, or whose address is taken.
    IndirectCalls,
}

/// What refers to what.
pub struct Graph<'m> {
    pub module: &'m Module,
    /// What some part must have though no kernel may need it: the exports, and what nothing uses.
    /// Level 0 compiles that too.
    roots: Vec<Global<'m>>,
    references: HashMap<Global<'m>, Vec<Global<'m>>>,
    users: HashMap<Global<'m>, Vec<Global<'m>>>,
}

impl<'m> Graph<'m> {
    pub fn new(module: &'m Module) -> Self {
        let mut graph = Self {
            module,
            roots: module.globals().filter(|&it| is_exported(it)).collect(),
            references: HashMap::new(),
            users: HashMap::new(),
        };
        for global in module.globals() {
            let references = global.references();
            for &used in &references {
                graph.users.entry(used).or_default().push(global);
            }
            graph.references.insert(global, references);
        }
        let live: HashSet<_> = graph.closure(&graph.roots).into_iter().collect();
        let unused = module.defined_globals().filter(|it| !live.contains(it));
        graph.roots.extend(unused);
        graph
    }

    pub fn references_of(&self, global: Global<'m>) -> impl Iterator<Item = Global<'m>> {
        self.references.get(&global).into_iter().flatten().copied()
    }

    pub fn users_of(&self, global: Global<'m>) -> impl Iterator<Item = Global<'m>> {
        self.users.get(&global).into_iter().flatten().copied()
    }

    /// `roots`, and all that they need.
    pub fn closure(&self, roots: &[Global<'m>]) -> Vec<Global<'m>> {
        reachable(roots.iter().copied(), |it| self.references_of(it))
    }

    /// The kernels' groups in the module's order, and then one for all that no kernel is tied to.
    /// The users of each of `ties` are in one group.
    pub fn groups(&self, ties: &[Global<'m>]) -> Vec<Group<'m>> {
        let mut groups = Groups::new();
        for &root in &self.roots {
            groups.join(Exclusive::Global(root), Exclusive::Global(root));
        }
        let mut exclusive = [ties, &self.lds_outside_kernels()].concat();
        let has_indirect_call = self.module.instructions().any(|it| it.is_indirect_call());
        for global in self.module.defined_globals() {
            if let Some(need) = need_of(global, has_indirect_call) {
                groups.join(Exclusive::Global(global), need);
                exclusive.push(global);
            }
        }
        // Whatever uses such a global is tied to it, and so is whatever uses that.
        for tied in reachable(exclusive, |it| self.users_of(it)) {
            for user in self.users_of(tied) {
                groups.join(Exclusive::Global(tied), Exclusive::Global(user));
            }
        }

        let roots: HashSet<_> = self.roots.iter().copied().collect();
        let as_root = |item| match item {
            Exclusive::Global(global) if roots.contains(&global) => Some(global),
            _ => None,
        };
        let (mut with_kernels, mut rest) = (Vec::new(), Group::new());
        for group in groups.into_lists() {
            let group: Group = group.into_iter().filter_map(as_root).collect();
            if group.iter().any(|it| it.is_kernel_definition()) {
                with_kernels.push(group);
            } else {
                rest.extend(group);
            }
        }
        with_kernels.extend((!rest.is_empty()).then_some(rest));
        with_kernels
    }

    /// The LDS variables that a root other than a kernel reaches. Only a kernel allocates LDS, so in
    /// a part without the kernels, the back end would turn that use into a trap.
    fn lds_outside_kernels(&self) -> Vec<Global<'m>> {
        let mut roots = self.roots.clone();
        roots.retain(|root| !root.is_kernel_definition());
        let mut reached = self.closure(&roots);
        reached.retain(|it| it.as_variable().is_some_and(is_in_lds));
        reached
    }
}

/// Whether the linker may see it. The optimiser may yet remove a `linkonce` one.
pub fn is_exported(global: Global) -> bool {
    global.is_root() || global.is_visible()
}

pub fn is_in_lds(variable: Variable) -> bool {
    variable.address_space() == Some(LDS)
}

pub fn is_large_constant(variable: Variable) -> bool {
    can_be_lent(variable) && variable.value_type().size() > MOST_COPIED_BYTES
}

fn need_of(global: Global, has_indirect_call: bool) -> Option<Exclusive> {
    let itself = Exclusive::Global(global);
    let Some(function) = global.as_function() else {
        let variable = global.as_variable()?;
        let is_free = can_be_copied(variable) || can_be_lent(variable);
        return (!is_free).then_some(itself);
    };
    let may_be_looked_up = has_indirect_call && !function.is_local() && !function.is_kernel();
    let calls_indirectly = function.instructions().any(|it| it.is_indirect_call());
    if may_be_looked_up || calls_indirectly || function.has_address_taken() {
        return Some(Exclusive::IndirectCalls);
    }
    function.is_kernel().then_some(itself)
}

/// Whether no kernel could tell two copies apart. Each launch has LDS of its own anyway.
pub fn can_be_copied(variable: Variable) -> bool {
    if is_in_lds(variable) {
        return !variable.is_root();
    }
    if is_exported(*variable) || !variable.is_read_only() || is_large_constant(variable) {
        return false;
    }
    variable.has_unnamed_address() || readers(variable.into(), None).is_some()
}

/// Whether one part can define it for the others.
fn can_be_lent(variable: Variable) -> bool {
    variable.is_read_only() && !is_in_lds(variable)
}
