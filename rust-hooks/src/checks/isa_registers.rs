//! Registers that a kernel's assembly text uses, and that its descriptor does not ask for. The
//! assembler takes those, and a wave would then read and write what is not its own.

use super::isa_descriptor::word_at;
use crate::{
    analysis::isa_text::{Word, statements},
    config::{Limits, Target},
    support::Diagnostic,
};
use std::collections::{HashMap, HashSet};

const VGPRS: &str = ".amdhsa_next_free_vgpr";
const SGPRS: &str = ".amdhsa_next_free_sgpr";
/// Where a chip has one file for both kinds, the AGPRs start here.
const FIRST_AGPR: &str = ".amdhsa_accum_offset";

/// The directives of one `.amdhsa_kernel` block whose values are plain numbers.
type Descriptor<'a> = HashMap<&'a str, u32>;

/// What is known of one kernel. Macros, symbols and conditions can hide the truth from a look at the
/// text, so the assembled code decides.
pub struct Assembled<'a> {
    pub name: String,
    pub descriptor: &'a [u8],
    /// `None` if LLVM cannot disassemble it.
    pub disassembly: Option<String>,
}

/// One error for each kernel, at its first such register.
pub fn check(text: &str, kernels: &[Assembled], target: &Target) -> Vec<Diagnostic> {
    let (mut stated, bodies) = (read_descriptors(text), read_bodies(text, kernels));
    let mut errors = Vec::new();
    for kernel in kernels {
        let mut descriptor = decode(kernel.descriptor, target);
        descriptor.extend(stated.remove(kernel.name.as_str()).unwrap_or_default());
        let fault = |word: &Word| fault_of(word.text, &kernel.name, &descriptor, target);
        let body = bodies
            .get(kernel.name.as_str())
            .map_or(&[][..], Vec::as_slice);
        let in_code = match &kernel.disassembly {
            Some(code) => statements(code).flatten().find_map(|word| fault(&word)),
            None => body.iter().find_map(fault),
        };
        let Some(message) = in_code else { continue };
        let error = Diagnostic::error(&message).at_symbol(&kernel.name);
        errors.push(
            match body
                .iter()
                .find(|word| fault(word).as_ref() == Some(&message))
            {
                Some(word) => error.at_position(word.line, word.column),
                None => error,
            },
        );
    }
    errors
}

/// The words that follow each kernel's label.
fn read_bodies<'a>(text: &'a str, kernels: &[Assembled]) -> HashMap<&'a str, Vec<Word<'a>>> {
    let names: HashSet<_> = kernels.iter().map(|it| it.name.as_str()).collect();
    let (mut bodies, mut kernel) = (HashMap::<_, Vec<_>>::new(), None);
    for words in statements(text) {
        let first = words[0].text;
        if names.contains(first) {
            kernel = Some(first);
        } else if matches!(first, ".section" | ".rodata" | ".size" | ".amdhsa_kernel") {
            kernel = None;
        }
        if let Some(name) = kernel {
            bodies
                .entry(name)
                .or_default()
                .extend(words.into_iter().skip(1));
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
