//! LLVM's command-line options. They are global, and a host may set one at any time.

use crate::support::{
    Result,
    ffi::{Sink, Str, strings},
    lock, suggestion,
};
use std::{mem, sync::Mutex};

unsafe extern "C" {
    safe fn mlirHsacoListOptions(own_names: Str, sink: Sink);
    safe fn mlirHsacoListSetOptions(own_names: Str, sink: Sink);
    fn mlirHsacoSetOption(own_names: Str, name: Str, value: Str) -> bool;
    fn mlirHsacoResetOption(own_names: Str, name: Str);
}

/// A static LLVM's options lie among the host's, so the build lists them. A shared one's are known
/// by their addresses.
#[cfg(llvm_static)]
const OWN_NAMES: &str = include_str!(concat!(env!("OUT_DIR"), "/llvm-options.txt"));
#[cfg(not(llvm_static))]
const OWN_NAMES: &str = "";

/// These print and exit.
const EXITING: [&str; 6] = [
    "h",
    "help",
    "help-hidden",
    "help-list",
    "help-list-hidden",
    "version",
];

/// With these, the back end would write something other than a whole object.
const CUTTING: [&str; 4] = ["start-after", "start-before", "stop-after", "stop-before"];

/// LLVM copies these to where no reset reaches, so they would steer every later compilation.
const LASTING: [&str; 12] = [
    "filter-passes",
    "filter-print-funcs",
    "opt-bisect",
    "opt-bisect-limit",
    "opt-disable",
    "pass-remarks",
    "pass-remarks-analysis",
    "pass-remarks-missed",
    "regalloc",
    "sgpr-regalloc",
    "vgpr-regalloc",
    "wwm-regalloc",
];

/// The settings of `llvm-options` that are in force.
static OURS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// The options that LLVM itself defines and that are set.
#[derive(Clone, Hash, PartialEq)]
pub enum LlvmOptions {
    Known {
        /// Each one's `NAME=VALUE`.
        of_host: Vec<String>,
        ours: Vec<String>,
    },
    /// The host has set one of a type whose value cannot be read back.
    Unknown,
}

impl LlvmOptions {
    pub fn now() -> Self {
        let ours = lock(&OURS).clone();
        let mut of_host = all_that_are_set();
        of_host.retain(|setting| !is_among(name_of(setting), &ours));
        of_host.sort();
        if of_host.iter().all(|setting| setting.contains('=')) {
            Self::Known { of_host, ours }
        } else {
            Self::Unknown
        }
    }

    pub fn host_has_set_any(&self) -> bool {
        !matches!(self, Self::Known { of_host, .. } if of_host.is_empty())
    }

    pub fn are_all_unset(&self) -> bool {
        matches!(self, Self::Known { of_host, ours } if of_host.is_empty() && ours.is_empty())
    }

    /// Whether what was made under these options is right now too.
    pub fn still_hold(&self) -> bool {
        *self != Self::Unknown && *self == Self::now()
    }
}

fn all_that_are_set() -> Vec<String> {
    strings(|sink| mlirHsacoListSetOptions(Str::new(OWN_NAMES), sink))
}

fn name_of(setting: &str) -> &str {
    let name = setting.split(['=', ' ']).next().unwrap_or_default();
    name.trim_start_matches('-')
}

fn is_among(name: &str, settings: &[String]) -> bool {
    settings.iter().any(|setting| name_of(setting) == name)
}

pub(super) fn in_force() -> Vec<String> {
    lock(&OURS).clone()
}

/// Sets all of them, or none.
///
/// # Safety
/// No other thread uses LLVM, and none of ours is set.
pub(super) unsafe fn set_all(settings: &[String]) -> Result<()> {
    if settings.is_empty() {
        return Ok(());
    }
    let names = strings(|sink| mlirHsacoListOptions(Str::new(OWN_NAMES), sink));
    let of_host = all_that_are_set();
    for setting in settings {
        if let Some(fault) = fault_of(name_of(setting), &names, &of_host) {
            return Err(format!("llvm-options has '{setting}', but {fault}").into());
        }
    }
    *lock(&OURS) = settings.into();
    for setting in settings {
        let (name, value) = (name_of(setting), value_of(setting));
        // SAFETY: the caller's promise.
        if !unsafe { mlirHsacoSetOption(Str::new(OWN_NAMES), Str::new(name), Str::new(value)) } {
            // SAFETY: the same.
            unsafe { reset_all() };
            let fault = match value {
                "" => format!("it needs a value: -{name}=VALUE"),
                _ => format!("LLVM does not take '{value}' for it"),
            };
            return Err(format!("llvm-options has '{setting}', but {fault}").into());
        }
    }
    Ok(())
}

/// What follows the name and its separator.
pub fn value_of(setting: &str) -> &str {
    setting.split_once(['=', ' ']).unwrap_or_default().1
}

fn fault_of(name: &str, names: &[String], of_host: &[String]) -> Option<String> {
    if EXITING.contains(&name) {
        return Some("that would end the process. `llc --help-hidden` lists the options".into());
    }
    if CUTTING.contains(&name) {
        return Some("a code object needs the whole back end. Run `llc` on `--emit llvm`".into());
    }
    if LASTING.contains(&name) {
        return Some("LLVM could not reset that one afterwards".into());
    }
    if !names.iter().any(|known| known == name) {
        let hint = suggestion(name, names.iter().map(String::as_str));
        return Some(format!("LLVM's compiler has no such option.{hint}"));
    }
    is_among(name, of_host)
        .then(|| "the host has set that one for its whole process. Set it in one place only".into())
}

/// # Safety
/// No other thread uses LLVM.
pub(super) unsafe fn reset_all() {
    for setting in mem::take(&mut *lock(&OURS)) {
        // SAFETY: the caller's promise.
        unsafe { mlirHsacoResetOption(Str::new(OWN_NAMES), Str::new(name_of(&setting))) }
    }
}
