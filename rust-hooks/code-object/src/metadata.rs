//! The parts of the `NT_AMDGPU_METADATA` note that we read. A key that is absent reads as zero or
//! as empty.

use serde::{Deserialize, Deserializer};
use serde_bytes::ByteBuf;

use crate::error::{Error, Result};

/// What a code object says of itself.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Metadata {
    /// The triple and the target id, such as `amdgcn-amd-amdhsa--gfx90a:xnack+`.
    #[serde(rename = "amdhsa.target")]
    pub target: String,
    /// In the order of the note.
    #[serde(rename = "amdhsa.kernels")]
    pub kernels: Vec<KernelMetadata>,
}

impl Metadata {
    /// The target without its triple, which LLVM 22 and 23 spell differently.
    pub fn target_id(&self) -> Option<&str> {
        Some(&self.target[self.target.find("-gfx")? + 1..])
    }

    pub(crate) fn decode(document: &[u8]) -> Result<Self> {
        rmp_serde::from_slice(document).map_err(Error::new)
    }
}

/// One kernel's arguments and resources.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct KernelMetadata {
    /// The name by which HIP finds it.
    #[serde(rename = ".name")]
    pub name: String,
    /// The symbol of its kernel descriptor.
    #[serde(rename = ".symbol")]
    pub symbol: String,
    /// The explicit arguments, and the hidden ones that it uses.
    #[serde(rename = ".args")]
    pub arguments: Vec<ArgumentMetadata>,
    /// Vector registers of a work-item.
    #[serde(rename = ".vgpr_count")]
    pub vgprs: u32,
    /// Accumulator registers of a work-item.
    #[serde(rename = ".agpr_count")]
    pub agprs: u32,
    /// Scalar registers of a wave.
    #[serde(rename = ".sgpr_count")]
    pub sgprs: u32,
    /// Vector registers that were spilled.
    #[serde(rename = ".vgpr_spill_count")]
    pub vgpr_spills: u32,
    /// Scalar registers that were spilled.
    #[serde(rename = ".sgpr_spill_count")]
    pub sgpr_spills: u32,
    /// The LDS of a work-group, without what a launch adds.
    #[serde(rename = ".group_segment_fixed_size")]
    pub lds_bytes: u32,
    /// The scratch memory of a work-item, without a dynamic stack.
    #[serde(rename = ".private_segment_fixed_size")]
    pub scratch_bytes: u32,
    /// Whether the size of its stack is unknown. LLVM states it from code object version 5 on.
    #[serde(rename = ".uses_dynamic_stack")]
    pub uses_dynamic_stack: Option<bool>,
    /// The size of the kernarg segment.
    #[serde(rename = ".kernarg_segment_size")]
    pub kernarg_bytes: u32,
    /// 32 or 64.
    #[serde(rename = ".wavefront_size")]
    pub wave_size: u32,
    /// The most work-items that a work-group may have.
    #[serde(rename = ".max_flat_workgroup_size")]
    pub max_work_group_size: u32,
    /// The one size in x, y and z that it was compiled for. Empty if there is none.
    #[serde(rename = ".reqd_workgroup_size")]
    pub required_work_group_size: Vec<u64>,
}

impl KernelMetadata {
    /// Whether vector registers went to memory, and not only to accumulator registers.
    pub fn spills_to_scratch(&self) -> bool {
        self.vgpr_spills > 0 && self.scratch_bytes > 0
    }

    /// Whether the size of its stack is unknown. In version 4, only its descriptor says so.
    pub fn has_dynamic_stack(&self, descriptor: &[u8]) -> bool {
        // Bit 11 of the kernel code properties, which start at byte 56.
        let is_marked = descriptor.get(57).is_some_and(|byte| byte & 1 << 3 != 0);
        self.uses_dynamic_stack.unwrap_or(is_marked)
    }

    /// Whether it lists an argument of this kind, such as `hidden_hostcall_buffer`.
    pub fn has_argument(&self, value_kind: &str) -> bool {
        self.arguments.iter().any(|it| it.value_kind == value_kind)
    }
}

/// One argument's place in the kernarg segment.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct ArgumentMetadata {
    /// In bytes, from the start of the segment.
    #[serde(rename = ".offset")]
    pub offset: u32,
    /// In bytes.
    #[serde(rename = ".size")]
    pub size: u32,
    /// Such as `by_value`, `global_buffer` or `hidden_block_count_x`.
    #[serde(rename = ".value_kind")]
    pub value_kind: String,
    /// Its name in the source, if it had one.
    #[serde(rename = ".name", deserialize_with = "lossy_name")]
    pub name: Option<String>,
}

impl ArgumentMetadata {
    /// Whether the launch runtime fills it in, and not the caller.
    pub fn is_hidden(&self) -> bool {
        self.value_kind.starts_with("hidden_")
    }
}

/// The name of an argument in LLVM IR may be any bytes.
fn lossy_name<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> std::result::Result<Option<String>, D::Error> {
    let bytes = ByteBuf::deserialize(deserializer)?;
    Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
}
