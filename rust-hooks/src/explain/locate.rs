//! Finding an instruction in the input again, after passes have moved and copied it.

use crate::{
    analysis::{CallGraph, shape},
    llvm::{Function, Instruction, Module},
    support::{Diagnostic, Result},
};

/// Makes the input again. Keeping a copy instead would cost every compilation that goes well.
pub type LoadInput<'a> = &'a (dyn Fn() -> Result<Module> + Sync);

/// The instructions of the named function and of all that it may call, or else the whole module's.
pub fn instructions_within<'m>(
    input: &'m Module,
    graph: &CallGraph<'m>,
    function: Option<&str>,
) -> impl Iterator<Item = Instruction<'m>> + use<'m> {
    let functions = match function.and_then(|name| input.function(name)) {
        Some(function) if !function.is_declaration() => graph.reachable(function),
        _ => input.definitions().collect(),
    };
    functions.into_iter().flat_map(Function::instructions)
}

/// Points each diagnostic at the instruction of the input that has its shape: in its function, or
/// else in one that was inlined there.
pub fn locate_all<'a>(diagnostics: impl IntoIterator<Item = &'a mut Diagnostic>, load: LoadInput) {
    let mut unplaced: Vec<_> = diagnostics.into_iter().collect();
    unplaced.retain(|it| it.shape.is_some());
    if unplaced.is_empty() {
        return;
    }
    let Ok(input) = load() else {
        return;
    };
    let graph = CallGraph::new(&input);
    for diagnostic in unplaced {
        let wanted = diagnostic.shape.take();
        let mut candidates = instructions_within(&input, &graph, diagnostic.symbol());
        if let Some(found) = candidates.find(|&it| Some(shape(it)) == wanted) {
            *diagnostic = diagnostic.clone().at_input(found);
        }
    }
}
