//! Options, settled for one chip.

use crate::{
    config::{FALLBACK_CHIP, Limits, Options, Target, WavesPerEu, default_chip},
    libraries::{LibraryFile, find_device_libraries},
    llvm::Module,
    passes::function_attributes,
    stages::OPTIMIZE_FAILED,
    support::{Diagnostic, Error, Result, without_repeats},
    workarounds,
};
use std::{path::PathBuf, sync::Arc};

/// Options that have been checked and resolved for one chip, by
/// [`Compiler::configurations`](crate::Compiler::configurations).
#[derive(Clone)]
pub struct Configuration {
    pub(crate) options: Options,
    pub(crate) target: Target,
    pub(crate) own_libraries: Vec<Arc<LibraryFile>>,
    pub(crate) device_libraries: Result<PathBuf, String>,
    warnings: Vec<Diagnostic>,
}

impl Configuration {
    /// One for each chip of the options.
    pub(crate) fn resolve(options: Options) -> Result<Vec<Self>> {
        options.validate()?;
        function_attributes::check(&options.function_attributes())?;
        workarounds::check_names(&options.skipped_workarounds())?;
        let (chips, warning) = chips_of(&options);
        let mut targets: Vec<Target> = Vec::new();
        let mut errors = Vec::new();
        for chip in chips.split(',') {
            match resolve_target(chip, &options) {
                Ok(target) if targets.iter().any(|earlier| earlier.id() == target.id()) => {}
                Ok(target) => targets.push(target),
                Err(error) => errors.extend(error.diagnostics),
            }
        }
        Error::check(without_repeats(errors))?;
        check_bundle(&options, &targets)?;
        check_pipelines(&options, &targets[0])?;
        let mut own_libraries = Vec::new();
        for path in options.link_bitcode() {
            let file = LibraryFile::read(&path)?;
            file.open(options.guard())?;
            own_libraries.push(file);
        }
        let device_libraries = find_device_libraries(&options);
        let configuration = |target| Self {
            options: options.clone(),
            target,
            own_libraries: own_libraries.clone(),
            device_libraries: device_libraries.clone(),
            warnings: Vec::from_iter(warning.clone()),
        };
        Ok(targets.into_iter().map(configuration).collect())
    }

    /// Whether a file of `link-bitcode` has changed since it was read.
    pub(crate) fn is_stale(&self) -> bool {
        self.own_libraries.iter().any(|file| file.is_stale())
    }

    /// Whether a file of `link-bitcode` defines a symbol.
    pub(crate) fn links(&self, name: &str) -> Result<bool> {
        for file in &self.own_libraries {
            if file
                .extract(&[name.into()], false, self.options.guard())?
                .is_some()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The target id, such as `gfx90a:xnack+`.
    pub fn chip(&self) -> String {
        self.target.id()
    }

    /// The processor alone, such as `gfx90a`.
    pub fn processor(&self) -> &str {
        &self.target.chip
    }

    /// The processor as MLIR's lowering passes take it, which know no generic names.
    #[doc(hidden)]
    pub fn chipset(&self) -> String {
        self.target.chipset()
    }

    /// The lanes of a wave: 32 or 64.
    #[doc(hidden)]
    pub fn wave_size(&self) -> u32 {
        self.target.wave_size()
    }

    /// The most LDS that one work-group can have.
    #[doc(hidden)]
    pub fn lds_bytes(&self) -> u64 {
        Limits::of(&self.target).lds_bytes
    }

    /// The LLVM features that were asked for, through `features` or the target id.
    pub fn features(&self) -> String {
        self.target.requested_features()
    }

    /// 4, 5 or 6.
    pub fn code_object_version(&self) -> u32 {
        self.target.code_object_version
    }

    /// The compiler's options, over the module's.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Warnings about the options, to show once however many modules use them.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// The list that is given, or else this machine's first GPU, or else the fallback with a warning.
fn chips_of(options: &Options) -> (String, Option<Diagnostic>) {
    if let Some(chips) = options.chip().or_else(default_chip) {
        return (chips, None);
    }
    let warning = Diagnostic::warning(format!(
        "no chip was given and no AMD GPU was found, so this is compiled for {FALLBACK_CHIP}. Set \
         chip"
    ));
    (FALLBACK_CHIP.into(), Some(warning))
}

/// A loader could not choose between `gfx90a` and `gfx90a:xnack+`.
fn check_bundle(options: &Options, targets: &[Target]) -> Result<()> {
    if !options.bundle() {
        return Ok(());
    }
    for one in targets {
        for other in targets {
            if one.chip == other.chip && !one.switches.keys().eq(other.switches.keys()) {
                let (one, other) = (one.id(), other.id());
                return Err(Error::new(format!(
                    "one bundle cannot hold both {one} and {other}. Set the same modes in each, on \
                     or off"
                )));
            }
        }
    }
    Ok(())
}

fn resolve_target(chip: &str, options: &Options) -> Result<Target> {
    let target = Target::resolve(chip, options)?;
    let Some(WavesPerEu::AtLeast(waves) | WavesPerEu::Range(_, waves)) = options.waves_per_eu()
    else {
        return Ok(target);
    };
    let limit = Limits::of(&target).max_waves;
    if waves <= limit {
        return Ok(target);
    }
    Err(format!(
        "waves-per-eu asks for {waves} waves, but {} has room for {limit}",
        target.chip
    )
    .into())
}

fn check_pipelines(options: &Options, target: &Target) -> Result<()> {
    let pipelines = [
        ("llvm-pre-passes", options.llvm_pre_passes()),
        ("llvm-pipeline", options.llvm_pipeline()),
        ("llvm-post-passes", options.llvm_post_passes()),
    ];
    for (name, text) in pipelines {
        let Some(text) = text else {
            continue;
        };
        let mut machine = target.machine(options.level());
        if let Err(failure) = Module::check_pipeline(&text, &mut machine, options.guard()) {
            let context = format!("{OPTIMIZE_FAILED}: {name} is '{text}'");
            return Err(Error::from(failure).within(&context));
        }
    }
    Ok(())
}
