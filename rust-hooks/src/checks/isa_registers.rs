//! Registers that a kernel's assembly text uses, and that its descriptor does not ask for. The
//! assembler takes those, and a wave would then read and write what is not its own.

use crate::{
    analysis::isa_text::{Word, statements},
    config::Target,
    support::Diagnostic,
};
use std::collections::HashMap;

const VGPRS: &str = ".amdhsa_next_free_vgpr";
const SGPRS: &str = ".amdhsa_next_free_sgpr";
/// Where a chip has one file for both kinds, the AGPRs start here.
const FIRST_AGPR: &str = ".amdhsa_accum_offset";

/// The directives of one `.amdhsa_kernel` block whose values are plain numbers.
type Descriptor<'a> = HashMap<&'a str, u32>;

/// One warning for each kernel, at its first such register. They are no errors, since macros and
/// conditions can hide the truth from a look at the text.
pub fn check(text: &str, target: &Target) -> Vec<Diagnostic> {
    let mut descriptors = read_descriptors(text);
    let (mut warnings, mut kernel) = (Vec::new(), None);
    for words in statements(text) {
        let first = words[0].text;
        if let Some(descriptor) = descriptors.remove(first) {
            kernel = Some((first, descriptor));
        } else if matches!(first, ".section" | ".rodata" | ".size" | ".amdhsa_kernel") {
            kernel = None;
        } else if let Some((name, descriptor)) = &kernel
            && let Some(warning) = words
                .iter()
                .find_map(|&word| check_word(word, name, descriptor, target))
        {
            warnings.push(warning);
            kernel = None;
        }
    }
    warnings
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

fn check_word(
    word: Word,
    kernel: &str,
    descriptor: &Descriptor,
    target: &Target,
) -> Option<Diagnostic> {
    let (kind, numbers) = word.text.split_at_checked(1)?;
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
    let message = format!(
        "kernel '{kernel}' uses {}, but its {directive} is {stated}. Raise that above {needed}, or \
         the kernel may compute wrong results",
        word.text
    );
    let warning = Diagnostic::warning(message).at_symbol(kernel);
    Some(warning.at_position(word.line, word.column))
}
