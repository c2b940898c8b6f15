//! The chip that a compilation is for.

mod detect;
pub mod features;
mod id;
mod limits;
pub mod products;
mod visible;

pub use detect::{default_chip, detected_chips};
pub use limits::{Limits, MAX_WORK_GROUP_SIZE};

use crate::{
    config::Options,
    llvm::{
        Machine,
        tables::{self, ChipFacts},
    },
    support::{Result, suggestion},
};
use features::Switches;
use id::TargetId;

#[derive(Clone, Debug, Hash)]
pub struct Target {
    /// The processor's canonical name.
    pub chip: String,
    pub facts: ChipFacts,
    /// The features that the user set, without the wave size.
    pub switches: Switches,
    /// The wave size, if someone has asked for one.
    pub chosen_wave_size: Option<u32>,
    pub code_object_version: u32,
    /// The names in `skip-workarounds`.
    pub skipped_workarounds: Vec<String>,
}

impl Target {
    /// The target for one entry of the `chip` option.
    pub fn resolve(chip: &str, options: &Options) -> Result<Self> {
        check_triple(&options.triple())?;
        let id = TargetId::parse(chip)?;
        let processor = products::chip_of(&id.processor).unwrap_or(&id.processor);
        let Some((chip, facts)) = tables::chip(processor) else {
            let chips = tables::chips();
            let hint = suggestion(
                processor,
                chips
                    .iter()
                    .map(String::as_str)
                    .chain(products::names().map(|it| it as &str)),
            );
            return Err(format!(
                "unknown chip '{}'.{hint} `rocminfo` shows a GPU's name, such as gfx942, and `mlir-hsaco chips` lists them",
                chip.trim()
            )
            .into());
        };
        let mut target = Self {
            chip,
            facts,
            switches: id.switches,
            chosen_wave_size: None,
            code_object_version: 5,
            skipped_workarounds: options.skipped_workarounds(),
        };
        target.code_object_version = match options.code_object_version() {
            Some(version) if version < 6 && target.is_generic() => {
                return Err(format!(
                    "{} needs code-object-version 6, but it is {version}. Leave it unset",
                    target.chip
                )
                .into());
            }
            Some(version) => version,
            None if target.is_generic() => 6,
            None => 5,
        };
        let mut requested = features::parse(&options.features().unwrap_or_default())?;
        target.chosen_wave_size = features::take_wave_size(&mut requested, &target)?;
        for (name, on) in requested {
            if target.switches.insert(name.clone(), on) == Some(!on) {
                return Err(
                    format!("chip and features disagree about {name}. Set it in one").into(),
                );
            }
        }
        target.switches = features::supported(&target.switches, &target)?;
        Ok(target)
    }

    pub fn is_generic(&self) -> bool {
        self.chip.ends_with("-generic")
    }

    /// The processor's name, or for a generic one that of its first member.
    pub fn chipset(&self) -> String {
        let facts = self.facts;
        format!("gfx{}{:x}{:x}", facts.major, facts.minor, facts.stepping)
    }

    pub fn wave_size(&self) -> u32 {
        let default = if self.facts.wave32 { 32 } else { 64 };
        self.chosen_wave_size.unwrap_or(default)
    }

    /// The target id, such as `gfx90a:sramecc+:xnack-`.
    pub fn id(&self) -> String {
        let switches = self.switches.clone();
        TargetId {
            processor: self.chip.clone(),
            switches,
        }
        .to_string()
    }

    fn features_with(&self, wave_size: Option<u32>) -> String {
        let mut switches = self.switches.clone();
        if let Some(size) = wave_size {
            switches.insert(format!("wavefrontsize{size}"), true);
        }
        features::join(&switches)
    }

    pub fn requested_features(&self) -> String {
        self.features_with(self.chosen_wave_size)
    }

    /// The feature string for LLVM.
    pub fn feature_string(&self) -> String {
        self.features_with(Some(self.wave_size()))
    }

    pub fn has(&self, feature: &str) -> bool {
        features::enabled(&self.chip, &self.feature_string()).contains(feature)
    }

    /// The device libraries' `__oclc_ISA_version`.
    pub fn isa_version(&self) -> u32 {
        // AMD's libraries give these two the version of their last member, and LLVM their first's.
        match self.chip.as_str() {
            "gfx9-4-generic" => 9402,
            "gfx11-generic" => 11003,
            _ => self.facts.major * 1000 + self.facts.minor * 100 + self.facts.stepping,
        }
    }

    pub fn machine(&self, opt_level: u8) -> Machine {
        Machine::new(&self.chip, &self.feature_string(), opt_level)
    }
}

/// Each chip that this LLVM knows, with the products that have it.
pub fn chips_and_products() -> Vec<(String, &'static [&'static str])> {
    let chips = tables::chips();
    chips
        .iter()
        .map(|it| (it.clone(), products::products_of(it)))
        .collect()
}

pub fn is_hsa_triple(triple: &str) -> bool {
    let parts: Vec<_> = triple.split('-').collect();
    // From LLVM 23 on, it may also name a chip or a family: `amdgpu9.42`.
    let is_amdgpu = parts[0] == "amdgcn" || parts[0].starts_with("amdgpu");
    is_amdgpu && matches!(parts[1..], [_, "amdhsa", ..] | ["amdhsa"])
}

/// The one chip that a triple is for, if it names one.
pub fn chip_in_triple(triple: &str) -> Option<String> {
    let version = triple.split('-').next()?.strip_prefix("amdgpu")?;
    let (chip, _) = tables::chip(&format!("gfx{}", version.replace('.', "")))?;
    Some(chip)
}

/// The chip that IR states, in its triples or as its functions' `target-cpu`. A generic one counts
/// only if there is no other.
pub fn stated_chip(triples: &[&str], marks: &[String]) -> Option<String> {
    let from_triples = triples.iter().filter_map(|triple| chip_in_triple(triple));
    let from_marks = marks
        .iter()
        .filter_map(|mark| Some(tables::chip(&mark.to_ascii_lowercase())?.0));
    from_triples
        .chain(from_marks)
        .min_by_key(|chip| chip.ends_with("-generic"))
}

pub fn check_triple(triple: &str) -> Result<()> {
    if is_hsa_triple(triple) {
        return Ok(());
    }
    Err(format!(
        "the triple is '{triple}', but code objects need '{}'",
        tables::TRIPLE
    )
    .into())
}
