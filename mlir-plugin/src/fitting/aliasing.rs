//! Which of a kernel's buffers may be `noalias`.

use super::{Fitting, signature::Argument};
use crate::analysis::{KernelEffects, Origin, Synchronization, may_overlap};

/// Whether the kernel's own code allows it. `noalias` also promises that no other work-item changes
/// what this one has read or written, and work-items that synchronise may do just that.
pub fn may_be_distinct(effects: &KernelEffects, is_written: bool) -> bool {
    !effects.is_opaque()
        && match effects.synchronization {
            Synchronization::None => true,
            Synchronization::InGroup => !is_written,
            Synchronization::Global => false,
        }
}

/// The places of the arguments through which the kernel reaches memory.
pub fn buffers<'e>(fitting: &Fitting<'e, '_>, effects: &KernelEffects<'e>) -> Vec<usize> {
    let parameters = fitting.kernel.parameters();
    (0..parameters.len())
        .filter(|&it| effects.accesses(parameters[it]))
        .collect()
}

/// Marks the buffers that are allocated apart from all the others, at every launch.
pub fn mark_distinct<'e>(
    fitting: &Fitting<'e, '_>,
    effects: &KernelEffects<'e>,
    arguments: &mut [Argument<'e>],
) {
    let (buffers, parameters) = (buffers(fitting, effects), fitting.kernel.parameters());
    for &index in &buffers {
        let argument = &mut arguments[index];
        argument.is_written = effects.writes(parameters[index]);
        argument.is_distinct = may_be_distinct(effects, argument.is_written);
    }
    for launch in &fitting.launches {
        let origins = |index: usize| fitting.analyses.origins.of(launch.arguments[index]);
        for &index in &buffers {
            let own = origins(index);
            let is_apart = |&other: &usize| other == index || !may_overlap(&own, &origins(other));
            arguments[index].is_distinct = arguments[index].is_distinct
                && own.iter().all(|it| matches!(it, Origin::Allocation(_)))
                && buffers.iter().all(is_apart);
        }
    }
}
