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
    function: Option<&str>,
) -> impl Iterator<Item = Instruction<'m>> + use<'m> {
    let functions = match function.and_then(|name| input.function(name)) {
        Some(function) if !function.is_declaration() => CallGraph::new(input).reachable(function),
        _ => input.definitions().collect(),
    };
    functions.into_iter().flat_map(Function::instructions)
}

/// Points each diagnostic at the instruction of the input that has its shape: in its function, or
/// else in one that was inlined there.
pub fn locate_all<'a>(diagnostics: impl IntoIterator<Item = &'a mut Diagnostic>, load: LoadInput) {
    let mut input = None;
    for diagnostic in diagnostics {
        let Some(wanted) = diagnostic.shape.take() else {
            continue;
        };
        let Ok(input) = input.get_or_insert_with(load) else {
            return;
        };
        let mut candidates = instructions_within(input, diagnostic.symbol());
        if let Some(found) = candidates.find(|&candidate| shape(candidate) == wanted) {
            *diagnostic = diagnostic.clone().at_input(found);
        }
    }
}
