//! Where a kernel's arguments lie, and what they stand for.

use code_object::KernelMetadata;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One slot of a kernel's argument segment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Argument {
    /// In bytes, from the start of the segment.
    pub offset: u64,
    /// In bytes.
    pub size: u64,
    /// The metadata's `.value_kind`, such as `global_buffer`, `by_value` or `hidden_block_count_x`.
    pub kind: String,
    /// The source's value, and which part of it this is: `%scale`, `%a.aligned` or `%a.sizes[0]`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// By kernel, what a front end knows of each argument's name. The names are in no cache key, so
/// that modules which differ only in them share their code.
pub type ArgumentNames = BTreeMap<String, Vec<Option<String>>>;

pub fn of(kernel: &KernelMetadata, names: &ArgumentNames) -> Vec<Argument> {
    let own_count = kernel.arguments.iter().filter(|it| !it.is_hidden()).count();
    // A hook may have changed the kernel's arguments, and a wrong name is worse than none.
    let names = match names.get(&kernel.name) {
        Some(names) if names.len() == own_count => &names[..],
        _ => &[],
    };
    let mut arguments = Vec::new();
    for (index, argument) in kernel.arguments.iter().enumerate() {
        let from_front_end = names.get(index).cloned().flatten();
        arguments.push(Argument {
            offset: argument.offset.into(),
            size: argument.size.into(),
            kind: argument.value_kind.clone(),
            name: from_front_end.or(argument.name.clone()),
        });
    }
    arguments
}
