//! Turns a failure of the back end into a message about the operation behind it.
//!
//! LLVM has no table of all that a chip cannot do, and says little when it meets one such thing.
//! So each kind of instruction in the failed function is compiled alone, until one fails alike.

use super::{LoadInput, locate::instructions_within};
use crate::{
    analysis::{CallGraph, describe, shape},
    checks::limits::{Memory, too_much},
    config::Target,
    host::Failure,
    llvm::{Instruction, Module, Op, Output, Value, tables},
    passes::library_math,
    support::{Diagnostic, abridge},
};
use std::collections::HashSet;

/// Bounds the time that one failure takes to explain.
const MAX_PROBES: usize = 500;

pub fn explain_failure(
    failure: &Failure,
    target: &Target,
    level: u8,
    load: LoadInput,
) -> Diagnostic {
    let chip = &target.chip;
    if let Some(diagnostic) = over_limit(failure, chip) {
        return diagnostic;
    }
    // The rest of that message is a dump of the selection graph, with addresses in it.
    let reason = if failure.reason.starts_with("Cannot select") {
        "the chip has no instruction for it, with these types and this wave size".into()
    } else {
        abridge(&failure.reason)
    };
    // No one instruction is to blame for that, and there is no room for a search.
    if !failure.is_out_of_memory()
        && let Ok(input) = load()
        && let Some(culprit) = find_culprit(&input, failure, target, level)
    {
        let (what, function) = (describe(culprit), culprit.function().name());
        let advice = advice(culprit, &reason);
        let message = format!("cannot compile {what} in '{function}' for {chip}: {reason}{advice}");
        return Diagnostic::error(message).at_input(culprit);
    }
    match &failure.function {
        Some(function) => {
            Diagnostic::error(format!("cannot compile '{function}' for {chip}: {reason}"))
                .at_symbol(function)
        }
        None => Diagnostic::error(format!("cannot compile the module for {chip}: {reason}")),
    }
}

/// Reads LLVM's `NAME (NEED) exceeds limit (LIMIT)`.
fn over_limit(failure: &Failure, chip: &str) -> Option<Diagnostic> {
    let text = failure.reason.strip_suffix(')')?;
    let (text, limit) = text.split_once(") exceeds limit (")?;
    let (resource, need) = text.split_once(" (")?;
    let memory = match resource {
        "local memory" => Memory::Lds,
        "stack frame size" => Memory::Scratch,
        _ => return None,
    };
    let (need, limit) = (need.parse().ok()?, limit.parse().ok()?);
    Some(too_much(
        memory,
        failure.function.as_ref()?,
        need,
        limit,
        chip,
    ))
}

fn find_culprit<'m>(
    input: &'m Module,
    failure: &Failure,
    target: &Target,
    level: u8,
) -> Option<Instruction<'m>> {
    let mut suspects = suspects(input, failure, target, level);

    // A probe that fails leaks memory, so none is run if LLVM's message leaves no doubt.
    let words: HashSet<_> = failure.reason.split(['%', '\n', ' ']).collect();
    let mut named = suspects.clone();
    named.retain(|it| {
        it.intrinsic_name()
            .is_some_and(|name| words.contains(&*name))
    });
    if let [only] = named[..] {
        return Some(only);
    }

    suspects.sort_by_key(|suspect| !suspect.is_call() && suspect.atomic_scope().is_none());
    for &suspect in suspects.iter().take(MAX_PROBES) {
        if fails_alike(suspect, failure, target, level) {
            return Some(suspect);
        }
    }
    // Some faults of inline assembly show only among their neighbours, or with a divergent operand.
    // The caret is the assembler's, under the line that it quotes.
    let mut hints = ["asm", "SGPR", "symbol", "^"].into_iter();
    if hints.any(|hint| failure.reason.contains(hint)) {
        return suspects.into_iter().find(|it| it.assembly().is_some());
    }
    None
}

/// One instruction of each kind that the failed function has.
fn suspects<'m>(
    input: &'m Module,
    failure: &Failure,
    target: &Target,
    level: u8,
) -> Vec<Instruction<'m>> {
    let machine = target.machine(level);
    let (mut suspects, mut kinds) = (Vec::new(), HashSet::new());
    for suspect in instructions_within(input, &CallGraph::new(input), failure.function.as_deref()) {
        if !can_stand_alone(suspect) || library_math::applies_to(suspect, &machine) {
            continue;
        }
        let spaces: Vec<_> = suspect.operands().map(Value::address_space).collect();
        // Constants matter: an intrinsic may take some values and not others.
        let mut constants = Vec::new();
        if suspect.is_call() {
            constants.extend(suspect.operands().map(Value::as_integer));
        }
        if kinds.insert((shape(suspect), suspect.alignment(), spaces, constants)) {
            suspects.push(suspect);
        }
    }
    suspects
}

fn can_stand_alone(instruction: Instruction) -> bool {
    match instruction.op() {
        Some(Op::LLVMCall) => match instruction.intrinsic_name() {
            Some(name) => !name.starts_with("llvm.va_"),
            None => instruction.assembly().is_some(),
        },
        Some(Op::LLVMPHI | Op::LLVMAlloca) => false,
        // A terminator has no next.
        _ => instruction.next().is_some(),
    }
}

fn fails_alike(instruction: Instruction, failure: &Failure, target: &Target, level: u8) -> bool {
    let Some(mut probe) = instruction.isolate() else {
        return false;
    };
    probe.set_triple(tables::C_TRIPLE);
    probe.set_code_object_version(target.code_object_version);
    let outcome = probe.emit(
        Output::Object,
        &mut target.machine(level),
        &Default::default(),
    );
    outcome.is_err_and(|other| gist(&other.reason) == gist(&failure.reason))
}

/// The words that LLVM starts with, which stay the same when registers and nodes are renumbered.
fn gist(reason: &str) -> String {
    let line = reason.lines().next().unwrap_or_default();
    let words = line.split("0x").next().unwrap_or_default();
    let letters = words.chars().filter(|letter| letter.is_alphabetic());
    letters.take(40).collect()
}

fn advice(culprit: Instruction, reason: &str) -> &'static str {
    let types = || culprit.operands().chain([*culprit]).map(Value::ty);
    if culprit.atomic_scope().is_none() {
        if types().any(|ty| ty.scalar().is_float() && ty.scalar().size() > 8) {
            return ". AMDGPU's widest float is f64";
        }
        return "";
    }
    let data = types().filter(|ty| ty.address_space().is_none() && !ty.is_aggregate());
    if reason.contains("scope") {
        ". AMDGPU's scopes are agent, workgroup, wavefront and singlethread"
    } else if culprit.alignment().map(u64::from) < data.map(|ty| ty.size()).max() {
        ". An atomic must be aligned to its size"
    } else {
        ". Atomics take 8 to 64 bits, in global, flat or LDS memory"
    }
}
