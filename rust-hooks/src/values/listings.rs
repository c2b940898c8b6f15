//! The optimised IR and the ISA, as text. A compilation keeps only what they can be made from.

use crate::{
    config::{Options, Target},
    host::{self, Guard},
    llvm::{Format, Module, Output},
    support::Result,
};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

pub const DYNAMIC_LDS_SIZE: &str = "hidden_dynamic_lds_size";
/// How a kernel's metadata starts in assembly text, and how an argument's does within that.
const KERNEL_START: &str = "\n  - .";
const ARGUMENT_START: &str = "\n      - .";

/// One unit, as the back end got it.
#[derive(Clone, Serialize, Deserialize)]
pub struct FinalIr {
    /// It compiles to the very same code.
    #[serde(with = "serde_bytes")]
    bitcode: Vec<u8>,
    level: u8,
    kernel_count: usize,
    /// The kernels, by their place in the metadata, whose `hidden_dynamic_lds_size` was unlisted.
    pub unlisted: Vec<usize>,
}

impl FinalIr {
    pub fn new(module: &mut Module, level: u8) -> Result<Self> {
        Ok(Self {
            bitcode: module.write(Format::ExactBitcode)?,
            level,
            kernel_count: module.kernels().count(),
            unlisted: Vec::new(),
        })
    }

    /// The parts of one module, as one.
    pub fn merge(parts: &[Self], guard: Guard) -> Result<Self> {
        if let [only] = parts {
            return Ok(only.clone());
        }
        let bitcodes: Vec<_> = parts.iter().map(|it| &it.bitcode).collect();
        let mut merged = Self::new(&mut Module::merge(&bitcodes, guard)?, parts[0].level)?;
        let mut earlier_kernels = 0;
        for part in parts {
            merged
                .unlisted
                .extend(part.unlisted.iter().map(|it| it + earlier_kernels));
            earlier_kernels += part.kernel_count;
        }
        Ok(merged)
    }

    pub fn isa(&self, target: &Target, guard: Guard) -> Result<String> {
        let mut module = Module::parse(&self.bitcode, guard)?;
        let isa = module.emit(Output::Assembly, &mut target.machine(self.level))?;
        let isa = String::from_utf8_lossy(&isa).into_owned();
        Ok(unlist(&isa, &self.unlisted).unwrap_or(isa))
    }

    fn llvm_ir(&self, guard: Guard) -> Result<String> {
        let text = Module::parse(&self.bitcode, guard)?.write(Format::Text)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }
}

/// A code object's two texts, each made on first use.
#[derive(Clone)]
pub struct Listings {
    target: Target,
    llvm_options: Vec<String>,
    has_separate_units: bool,
    guard: Guard,
    isa: OnceLock<Option<String>>,
    llvm_ir: OnceLock<Option<String>>,
}

impl Listings {
    pub fn new(target: Target, options: &Options, guard: Guard) -> Self {
        Self {
            target,
            llvm_options: options.llvm_options(),
            has_separate_units: options.split_kernels(),
            guard,
            isa: OnceLock::new(),
            llvm_ir: OnceLock::new(),
        }
    }

    /// For an object that was assembled from it.
    pub fn with_isa(self, isa: String) -> Self {
        let isa = Some(isa).into();
        Self { isa, ..self }
    }

    pub fn isa(&self, units: &[FinalIr]) -> Option<&str> {
        let (target, guard) = (&self.target, self.guard);
        self.text(&self.isa, units, || {
            if self.has_separate_units {
                return units.iter().map(|it| it.isa(target, guard)).collect();
            }
            FinalIr::merge(units, guard)?.isa(target, guard)
        })
    }

    pub fn llvm_ir(&self, units: &[FinalIr]) -> Option<&str> {
        self.text(&self.llvm_ir, units, || {
            FinalIr::merge(units, self.guard)?.llvm_ir(self.guard)
        })
    }

    fn text<'a>(
        &self,
        kept: &'a OnceLock<Option<String>>,
        units: &[FinalIr],
        make: impl FnOnce() -> Result<String>,
    ) -> Option<&'a str> {
        // Not `get_or_init`: a thread that waited there might have the turn that this one needs.
        if kept.get().is_none() && !units.is_empty() {
            let text = host::enter(|| host::with_llvm_options(&self.llvm_options, make));
            _ = kept.set(text.ok());
        }
        kept.get()?.as_deref()
    }
}

/// Another hidden argument may or may not follow this one.
fn unlist(isa: &str, kernels: &[usize]) -> Option<String> {
    let (code, metadata) = isa.split_at(isa.rfind("\namdhsa.kernels:")?);
    let mut entries: Vec<_> = metadata.split(KERNEL_START).map(String::from).collect();
    for &kernel in kernels {
        let entry = entries.get_mut(kernel + 1)?;
        // The keys are in alphabetical order, so the kind is an argument's last.
        let end = entry.rfind(&format!(" {DYNAMIC_LDS_SIZE}\n"))? + 1 + DYNAMIC_LDS_SIZE.len();
        let start = entry[..end].rfind(ARGUMENT_START)?;
        entry.replace_range(start..end, "");
    }
    Some(code.to_owned() + &entries.join(KERNEL_START))
}
