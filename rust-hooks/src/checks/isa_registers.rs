//! Registers that a kernel's assembly text uses, and that its descriptor does not ask for. The
//! assembler takes those, and a wave would then read and write what is not its own.

use crate::{
    analysis::isa_text::{Word, statements},
    config::{Limits, Target},
    support::{Diagnostic, reachable},
};
use code_object::word_at;
use std::collections::{HashMap, HashSet};

const VGPRS: &str = ".amdhsa_next_free_vgpr";
const SGPRS: &str = ".amdhsa_next_free_sgpr";
/// Where a chip has one file for both kinds, the AGPRs start here.
const FIRST_AGPR: &str = ".amdhsa_accum_offset";

/// The directives of one `.amdhsa_kernel` block whose values are plain numbers.
type Descriptor<'a> = HashMap<&'a str, u32>;

/// One object that the assembler has made. Macros, symbols and conditions can hide the truth from a look at the
/// text, so the assembled code decides.
#[derive(Default)]
pub struct Assembled<'a> {
    /// Each kernel's name and descriptor.
    pub kernels: Vec<(String, &'a [u8])>,
    /// Each function's disassembly, if LLVM can make one.
    pub functions: HashMap<String, Option<String>>,
}

/// One error for each kernel, at its first such register.
pub fn check(text: &str, objects: &[Assembled], target: &Target) -> Vec<Diagnostic> {
    let (mut stated, bodies) = (read_descriptors(text), read_bodies(text, objects));
    let body_of = |name: &str| bodies.get(name).map_or(&[][..], Vec::as_slice);
    let kernels = objects
        .iter()
        .flat_map(|it| it.kernels.iter().map(move |kernel| (it, kernel)));
    let mut errors = Vec::new();
    for (assembled, (kernel, descriptor)) in kernels {
        let is_kernel = |name: &str| assembled.kernels.iter().any(|it| it.0 == name);
        let mut descriptor = decode(descriptor, target);
        descriptor.extend(stated.remove(kernel.as_str()).unwrap_or_default());
        let fault = |word: &Word| fault_of(word.text, kernel, &descriptor, target);
        let with_callees = reachable([kernel.as_str()], |name| {
            let words = body_of(name).iter().map(|word| word.text);
            words.filter(|it| assembled.functions.contains_key(*it) && !is_kernel(it))
        });
        errors.extend(with_callees.into_iter().find_map(|name| {
            let message = match assembled.functions.get(name)? {
                Some(code) => statements(code)
                    .flat_map(operands)
                    .find_map(|it| fault(&it)),
                None => body_of(name).iter().find_map(fault),
            }?;
            let error = Diagnostic::error(&message).at_symbol(name);
            let word = body_of(name)
                .iter()
                .find(|it| fault(it).as_ref() == Some(&message));
            Some(match word {
                Some(word) => error.at_position(word.line, word.column),
                None => error,
            })
        }));
    }
    errors
}

fn operands(mut words: Vec<Word>) -> Vec<Word> {
    // There `a16` is a modifier, unless it is the first operand.
    if words.remove(0).text.starts_with("image_") && !words.is_empty() {
        let first = words.remove(0);
        words.retain(|it| it.text != "a16");
        words.insert(0, first);
    }
    words
}

/// The operands that follow each function's label.
fn read_bodies<'a>(text: &'a str, objects: &[Assembled]) -> HashMap<&'a str, Vec<Word<'a>>> {
    let names: HashSet<_> = objects
        .iter()
        .flat_map(|it| it.functions.keys())
        .map(String::as_str)
        .collect();
    let (mut bodies, mut function) = (HashMap::<_, Vec<_>>::new(), None);
    for words in statements(text) {
        let first = words[0].text;
        if names.contains(first) {
            function = Some(first);
        } else if matches!(first, ".section" | ".rodata" | ".size" | ".amdhsa_kernel") {
            function = None;
        }
        if let Some(name) = function
            && !first.starts_with('.')
        {
            bodies.entry(name).or_default().extend(operands(words));
        }
    }
    bodies
}

/// The counts in a descriptor's bytes, which are rounded up, for directives that are expressions.
fn decode(descriptor: &[u8], target: &Target) -> Descriptor<'static> {
    let [rsrc3, rsrc1] = [44, 48].map(|offset| word_at(descriptor, offset));
    let vgprs = ((rsrc1 & 0x3f) + 1) * Limits::of(target).vgpr_encoding;
    let mut counts = Descriptor::from([(VGPRS, vgprs), (SGPRS, ((rsrc1 >> 6 & 0xf) + 1) * 8)]);
    if target.facts.major == 9 && target.has("gfx90a-insts") {
        counts.insert(FIRST_AGPR, ((rsrc3 & 0x3f) + 1) * 4);
    }
    counts
}

fn read_descriptors(text: &str) -> HashMap<&str, Descriptor<'_>> {
    let (mut descriptors, mut kernel) = (HashMap::<_, Descriptor>::new(), "");
    for words in statements(text) {
        let [directive, operand] = words[..] else {
            continue;
        };
        if directive.text == ".amdhsa_kernel" {
            kernel = operand.text;
        } else if [VGPRS, SGPRS, FIRST_AGPR].contains(&directive.text)
            && let Ok(count) = operand.text.parse()
        {
            let descriptor = descriptors.entry(kernel).or_default();
            descriptor.insert(directive.text, count);
        }
    }
    descriptors
}

fn fault_of(word: &str, kernel: &str, descriptor: &Descriptor, target: &Target) -> Option<String> {
    let (kind, numbers) = word.split_at_checked(1)?;
    // Such as `12`, `12.h` or `[8:11]`.
    let last = numbers.trim_matches(['[', ']']).rsplit(':').next()?;
    let last: u32 = last.split('.').next()?.parse().ok()?;
    let first_agpr = descriptor.get(FIRST_AGPR);
    let (directive, needed) = match kind {
        "v" if first_agpr.is_some() && last >= *first_agpr? => (FIRST_AGPR, last),
        "v" => (VGPRS, last),
        "a" => (VGPRS, last.saturating_add(*first_agpr.unwrap_or(&0))),
        // From gfx10 on, each wave has them all.
        "s" if target.facts.major < 10 => (SGPRS, last),
        _ => return None,
    };
    let stated = *descriptor.get(directive)?;
    if needed < stated {
        return None;
    }
    Some(format!(
        "kernel '{kernel}' uses {word}, but its {directive} is {stated}. Raise that above {needed}"
    ))
}
