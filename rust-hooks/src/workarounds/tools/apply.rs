//! Runs the workarounds that rewrite IR.

use super::{Context, Remedy, Stage, Workaround, is_among};
use crate::{
    config::Target,
    llvm::{Function, Instruction, Machine, Module},
};
use indexmap::IndexMap;

pub fn apply(
    workarounds: &[&Workaround],
    stage: Stage,
    module: &mut Module,
    (target, machine): (&Target, &Machine),
) {
    let mut due = Vec::new();
    for workaround in workarounds {
        match workaround.remedy {
            Remedy::Module(wanted, rewrite) if wanted == stage => rewrite(module),
            Remedy::Instructions {
                stages,
                kinds,
                rewrite,
            } if stages.contains(&stage) => due.push((kinds, rewrite)),
            _ => {}
        }
    }
    if due.is_empty() {
        return;
    }
    for function in module.definitions() {
        let instructions = by_kind(function);
        for (kinds, rewrite) in &due {
            let context = Context::new(function, target, machine);
            let groups = instructions.iter().filter(|(it, _)| is_among(it, kinds));
            for &instruction in groups.flat_map(|(_, group)| group) {
                if !instruction.is_erased() {
                    rewrite(instruction, &context);
                }
            }
        }
    }
    module.sweep();
}

/// By opcode, or by the intrinsic that they call. One walk serves all workarounds.
fn by_kind(function: Function<'_>) -> Vec<(String, Vec<Instruction<'_>>)> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for instruction in function.instructions() {
        let intrinsic = instruction.callee().filter(|it| it.is_intrinsic());
        let kind = (instruction.opcode(), intrinsic);
        groups.entry(kind).or_default().push(instruction);
    }
    let mut named = Vec::new();
    for ((opcode, intrinsic), group) in groups {
        let name = intrinsic.and_then(Function::intrinsic_name);
        named.push((name.unwrap_or(opcode.into()), group));
    }
    named
}
