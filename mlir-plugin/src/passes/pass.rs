//! What the passes share: their options, their statistics, and how they report.

use super::{kind::PassKind, report_once::OnceReporter, run};
use crate::mlir::{Pass, PassStatistics, Rewriter};
use mlir_hsaco_core::{
    Compiler, Error, Options, Result,
    internal::{OptionInfo, OptionKind, catch_panic, lock},
};
use std::{mem, sync::Mutex};

/// One of our passes, with its options and hooks.
pub struct HsacoPass {
    kind: PassKind,
    compiler: Compiler,
    /// What was wrong with the options' text. It waits for a run, which has a location for it.
    option_error: Option<Error>,
    reporter: OnceReporter,
    /// The compiler's totals when MLIR last asked.
    statistics_taken: Mutex<PassStatistics>,
}

impl HsacoPass {
    pub fn new(kind: PassKind, compiler: Compiler) -> Self {
        Self {
            kind,
            compiler,
            option_error: None,
            reporter: OnceReporter::default(),
            statistics_taken: Mutex::default(),
        }
    }

    fn run_or_refuse(&self, rewriter: &mut Rewriter) -> Result<bool> {
        let compiler = &self.compiler.for_run();
        Ok(match (self.kind, &self.option_error) {
            (PassKind::Attribute, Some(error)) => {
                let module = rewriter.root().gpu_modules()[0];
                run::emit(&self.reporter.diagnostics_for(error.diagnostics(), module));
                false
            }
            (_, Some(error)) => return Err(error.clone()),
            (PassKind::Attribute, None) => run::attribute(compiler, rewriter, &self.reporter),
            (PassKind::Binary, None) => run::binary(compiler, rewriter),
            (PassKind::Lower, None) => run::lower(compiler, rewriter),
        })
    }
}

impl Pass for HsacoPass {
    fn anchor(&self) -> &'static str {
        self.kind.anchor()
    }

    fn description(&self) -> &'static str {
        self.kind.description()
    }

    fn lowers(&self) -> bool {
        self.kind == PassKind::Lower
    }

    fn options(&self) -> impl Iterator<Item = &'static OptionInfo> {
        Options::ALL.iter().filter(|option| self.kind.takes(option))
    }

    fn settings(&self) -> Vec<(&'static str, String)> {
        self.compiler.options().entries()
    }

    fn with_settings(&self, settings: &[(String, String)]) -> Self {
        let mut options = Options::new();
        let result = rejoin(settings)
            .iter()
            .try_for_each(|(name, value)| options.set(name, value));
        Self {
            option_error: result.err(),
            ..Self::new(self.kind, self.compiler.with_options(options))
        }
    }

    fn run(&self, rewriter: &mut Rewriter) -> bool {
        catch_panic(|| self.run_or_refuse(rewriter)).unwrap_or_else(|error| {
            run::emit(&rewriter.root().location().diagnose_all(error.diagnostics()))
        })
    }

    fn take_statistics(&self) -> PassStatistics {
        let mut taken = lock(&self.statistics_taken);
        let cache = self.compiler.cache_statistics();
        let total = PassStatistics {
            cache_hits: cache.memory_hits + cache.disk_hits,
            cache_misses: cache.misses,
            milliseconds_saved: cache.time_saved.as_millis() as u64,
        };
        let before = mem::replace(&mut *taken, total);
        PassStatistics {
            cache_hits: total.cache_hits - before.cache_hits,
            cache_misses: total.cache_misses - before.cache_misses,
            milliseconds_saved: total.milliseconds_saved - before.milliseconds_saved,
        }
    }
}

/// MLIR has cut each list at its commas, but those in a setting's value are the value's.
fn rejoin(settings: &[(String, String)]) -> Vec<(String, String)> {
    let has_commas = |name: &str| {
        let mut options = Options::ALL.iter();
        options.any(|option| option.name == name && option.kind == OptionKind::Settings)
    };
    let mut joined: Vec<(String, String)> = Vec::new();
    for (name, value) in settings {
        match joined.last_mut() {
            Some((last, list)) if last == name && has_commas(name) => *list += &format!(",{value}"),
            _ => joined.push((name.clone(), value.clone())),
        }
    }
    joined
}
