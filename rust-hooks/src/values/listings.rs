//! The optimised IR and the ISA, as text. A compilation keeps only what they can be made from.

use crate::{
    config::Target,
    host::{self, Guard, Interrupt},
    llvm::{Format, Machine, Module, Output},
    support::Result,
    workarounds,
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
    /// Made at once if it was asked for, or if a hook has set up the machine, since no other machine
    /// would give it.
    isa: Option<String>,
    /// The kernels, by their place in the metadata, whose `hidden_dynamic_lds_size` was unlisted.
    pub unlisted: Vec<usize>,
}

impl FinalIr {
    pub fn new(module: &mut Module, machine: &mut Machine, target: &Target) -> Result<Self> {
        let mut final_ir = Self {
            bitcode: module.write(Format::ExactBitcode)?,
            level: machine.back_end_level(),
            isa: None,
            unlisted: Vec::new(),
        };
        if machine.is_customized() {
            final_ir.isa = Some(final_ir.emit_text(machine, target, module.guard())?);
        }
        Ok(final_ir)
    }

    fn emit_text(&self, machine: &mut Machine, target: &Target, guard: Guard) -> Result<String> {
        let mut module = Module::parse(&self.bitcode, guard)?;
        let changes = workarounds::back_end_changes(target);
        Ok(to_text(&module.emit(
            Output::Assembly,
            machine,
            &changes,
        )?))
    }

    pub fn set_isa(&mut self, isa: &[u8]) {
        self.isa = Some(to_text(isa));
    }

    pub fn isa(&self, target: &Target, guard: Guard, interrupt: &Interrupt) -> Result<String> {
        let isa = match &self.isa {
            Some(isa) => isa.clone(),
            None => {
                let mut machine = target.machine(self.level);
                machine.interrupt = interrupt.clone();
                self.emit_text(&mut machine, target, guard)?
            }
        };
        Ok(unlist(&isa, &self.unlisted).unwrap_or(isa))
    }
}

fn to_text(isa: &[u8]) -> String {
    let isa = String::from_utf8_lossy(isa);
    // This line starts a unit's text, and LLVM writes it late if the unit has no function.
    let mut lines: Vec<_> = isa.split_inclusive('\n').collect();
    if let Some(index) = lines
        .iter()
        .position(|it| it.starts_with("\t.amdgcn_target"))
    {
        lines[..=index].rotate_right(1);
    }
    lines.concat()
}

/// A code object's two texts, each made on first use.
#[derive(Clone)]
pub struct Listings {
    target: Target,
    llvm_options: Vec<String>,
    guard: Guard,
    isa: OnceLock<Result<String>>,
    llvm_ir: OnceLock<Result<String>>,
}

impl Listings {
    pub fn new(target: Target, llvm_options: Vec<String>, guard: Guard) -> Self {
        Self {
            target,
            llvm_options,
            guard,
            isa: OnceLock::new(),
            llvm_ir: OnceLock::new(),
        }
    }

    /// For an object that was assembled from it.
    pub fn with_isa(self, isa: String) -> Self {
        let isa = Ok(isa).into();
        Self { isa, ..self }
    }

    /// Each unit's own text. Joined again, the units would compile to other code.
    pub fn isa(&self, units: &[FinalIr]) -> Result<&str> {
        let never = Interrupt::default();
        let texts = units
            .iter()
            .map(|it| it.isa(&self.target, self.guard, &never));
        self.text(&self.isa, units, || texts.collect())
    }

    pub fn llvm_ir(&self, units: &[FinalIr]) -> Result<&str> {
        self.text(&self.llvm_ir, units, || {
            let bitcodes: Vec<_> = units.iter().map(|it| &it.bitcode).collect();
            let text = Module::merge(&bitcodes, self.guard)?.write(Format::Text)?;
            Ok(String::from_utf8_lossy(&text).into_owned())
        })
    }

    fn text<'a>(
        &self,
        kept: &'a OnceLock<Result<String>>,
        units: &[FinalIr],
        make: impl FnOnce() -> Result<String>,
    ) -> Result<&'a str> {
        // Not `get_or_init`: a thread that waited there might have the turn that this one needs.
        if kept.get().is_none() && !units.is_empty() {
            let text = host::enter(|| host::with_llvm_options(&self.llvm_options, make));
            _ = kept.set(text.map_err(|error| error.within("cannot make the listing")));
        }
        let text = kept
            .get()
            .ok_or("there is no listing: none was asked for, or the input was assembly text")?;
        text.as_deref().map_err(Clone::clone)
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
