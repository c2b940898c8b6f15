//! The types of options' values, and their text.

use super::OptionKind;
use crate::support::Result;
use std::{
    path::{Path, PathBuf},
    time::Duration,
};

pub trait OptionValue: Sized {
    const KIND: OptionKind = OptionKind::Value;
    /// What to write, for a message about wrong text.
    const EXPECTED: &str;

    fn parse(text: &str) -> Option<Self>;
    fn texts(&self) -> Vec<String>;

    /// The value after the option is given again.
    fn and(self, later: Self) -> Self {
        later
    }
}

pub fn assign<T: OptionValue>(place: &mut Option<T>, name: &str, text: &str) -> Result<()> {
    let Some(value) = T::parse(text) else {
        return Err(match name {
            "opt-level" => format!("Invalid HSA optimization level {text}"),
            _ => format!("{name} is '{text}', but must be {}", T::EXPECTED),
        }
        .into());
    };
    *place = Some(match place.take() {
        Some(earlier) => earlier.and(value),
        None => value,
    });
    Ok(())
}

/// What a `with_` method takes for a `T`: the type itself, `&str` for text, any path for a path,
/// and any list of paths or of text for a list.
pub trait IntoValue<T> {
    fn into_value(self) -> T;
}

impl<T: Into<String>> IntoValue<String> for T {
    fn into_value(self) -> String {
        self.into()
    }
}

impl<T: AsRef<Path>> IntoValue<PathBuf> for T {
    fn into_value(self) -> PathBuf {
        self.as_ref().into()
    }
}

impl<T: IntoIterator<Item: AsRef<Path>>> IntoValue<Vec<PathBuf>> for T {
    fn into_value(self) -> Vec<PathBuf> {
        self.into_iter().map(|path| path.as_ref().into()).collect()
    }
}

impl<T: IntoIterator<Item: Into<String>>> IntoValue<Vec<String>> for T {
    fn into_value(self) -> Vec<String> {
        self.into_iter().map(Into::into).collect()
    }
}

macro_rules! taken_as_is {
    ($($ty:ty),*) => {$(
        impl IntoValue<$ty> for $ty {
            fn into_value(self) -> Self {
                self
            }
        }
    )*};
}

taken_as_is!(
    bool,
    i32,
    u32,
    u64,
    Duration,
    AtomicScope,
    FitLaunches,
    NoRecurse,
    FpContract,
    OnSpill,
    Schedule,
    WavesPerEu
);

macro_rules! printable {
    ($($ty:ty, $kind:ident, $expected:literal, $parse:expr;)*) => {$(
        impl OptionValue for $ty {
            const KIND: OptionKind = OptionKind::$kind;
            const EXPECTED: &str = $expected;

            fn parse(text: &str) -> Option<Self> {
                $parse(text)
            }

            fn texts(&self) -> Vec<String> {
                vec![self.to_string()]
            }
        }
    )*};
}

printable! {
    bool, Flag, "true or false", parse_flag;
    i32, Value, "a whole number", parse_number;
    u32, Value, "a whole number", parse_number;
    u64, Value, "a number of bytes, such as 4096, 64K or 2G", parse_bytes;
    String, Value, "text", |text: &str| Some(text.to_owned());
}

fn parse_number<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.trim().parse().ok()
}

fn parse_flag(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "" | "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

fn parse_bytes(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit {
        "" | "b" => 0,
        "k" | "kb" | "kib" => 10,
        "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        _ => return None,
    };
    parse_number::<u64>(number)?.checked_mul(1 << shift)
}

impl OptionValue for Duration {
    const EXPECTED: &str = "a number of seconds above zero";

    fn parse(text: &str) -> Option<Self> {
        let duration = Self::try_from_secs_f64(parse_number(text)?).ok()?;
        (!duration.is_zero()).then_some(duration)
    }

    fn texts(&self) -> Vec<String> {
        vec![self.as_secs_f64().to_string()]
    }
}

impl OptionValue for PathBuf {
    const EXPECTED: &str = "a path";

    fn parse(text: &str) -> Option<Self> {
        // No shell expands this inside a pass's options.
        match text.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => Some(home.join(rest)),
            None => (!text.is_empty()).then(|| text.into()),
        }
    }

    fn texts(&self) -> Vec<String> {
        vec![self.display().to_string()]
    }
}

impl OptionValue for Vec<PathBuf> {
    const KIND: OptionKind = OptionKind::List;
    const EXPECTED: &str = "a path";

    fn parse(text: &str) -> Option<Self> {
        Some(vec![PathBuf::parse(text)?])
    }

    fn texts(&self) -> Vec<String> {
        self.iter().flat_map(PathBuf::texts).collect()
    }

    fn and(self, later: Self) -> Self {
        [self, later].concat()
    }
}

impl OptionValue for Vec<String> {
    const KIND: OptionKind = OptionKind::Settings;
    const EXPECTED: &str = "a list of settings";

    fn parse(text: &str) -> Option<Self> {
        Some(split_settings(text))
    }

    fn texts(&self) -> Vec<String> {
        self.clone()
    }

    fn and(self, later: Self) -> Self {
        [self, later].concat()
    }
}

/// A comma or a space ends a setting only if another starts there, as in `a=1,2,b=3` and `-a=1,2 -b`.
fn split_settings(text: &str) -> Vec<String> {
    let is_separator = |letter: char| letter == ',' || letter.is_whitespace();
    let text = text.trim_matches(is_separator);
    let starts_setting = |piece: &str| {
        if text.starts_with('-') {
            let name = piece.trim_start_matches('-');
            piece.starts_with('-') && name.starts_with(char::is_alphabetic)
        } else {
            piece.contains('=')
        }
    };
    let mut settings: Vec<String> = Vec::new();
    for piece in text.split_inclusive(is_separator) {
        match settings.last_mut() {
            Some(last) if !starts_setting(piece) => *last += piece,
            _ => settings.push(piece.into()),
        }
    }
    let trimmed = |setting: &String| setting.trim_end_matches(is_separator).to_owned();
    settings.iter().map(trimmed).collect()
}

macro_rules! keywords {
    ($(#[doc = $doc:literal] $name:ident, $expected:literal { $(#[doc = $meaning:literal] $variant:ident = $text:literal,)* })*) => {$(
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = $meaning] $variant,)*
        }

        impl OptionValue for $name {
            const EXPECTED: &str = $expected;

            fn parse(text: &str) -> Option<Self> {
                match text.trim().to_ascii_lowercase().as_str() {
                    $($text => Some(Self::$variant),)*
                    _ => None,
                }
            }

            fn texts(&self) -> Vec<String> {
                vec![self.name().into()]
            }
        }

        impl $name {
            /// As the option spells it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $text,)* }
            }
        }
    )*};
}

keywords! {
    /// How functions come to be marked `norecurse`, which spares their callers a dynamic stack.
    NoRecurse, "none, infer, entry or force" {
        /// Only as LLVM's pipeline marks them.
        None = "none",
        /// Every function that provably does not recurse, at every level.
        Infer = "infer",
        /// The kernels, and what follows from that top-down.
        Entry = "entry",
        /// Every function. A visible cycle is an error.
        Force = "force",
    }
    /// When a multiplication and an addition may be fused.
    FpContract, "off, on or fast" {
        /// Never.
        Off = "off",
        /// Where the IR allows it.
        On = "on",
        /// Everywhere.
        Fast = "fast",
    }
    /// How the back end orders a kernel's instructions. The names are LLVM's.
    Schedule, "max-occupancy, max-ilp, max-memory-clause, iterative-ilp, iterative-minreg or iterative-maxocc" {
        /// For few registers, and so many waves. It is LLVM's default.
        MaxOccupancy = "max-occupancy",
        /// For independent instructions side by side.
        MaxIlp = "max-ilp",
        /// For memory accesses side by side.
        MaxMemoryClause = "max-memory-clause",
        /// The same as `MaxIlp`, by a slower search.
        IterativeIlp = "iterative-ilp",
        /// For the fewest registers, by a slower search.
        IterativeMinReg = "iterative-minreg",
        /// The same as `MaxOccupancy`, by a slower search.
        IterativeMaxOcc = "iterative-maxocc",
    }
    /// What a spill to scratch leads to.
    OnSpill, "ignore, warn, error or retry" {
        /// Nothing.
        Ignore = "ignore",
        /// A warning.
        Warn = "warn",
        /// An error.
        Error = "error",
        /// Tries with the other schedules, and a warning if the best one still spills.
        Retry = "retry",
    }

    /// Which kernels `gpu-lower-to-hsaco` fits to their launches.
    FitLaunches, "outlined, all or none" {
        /// Those that it outlines.
        Outlined = "outlined",
        /// The program's other kernels too. Nothing else may launch them.
        All = "all",
        /// No kernel, and each launch keeps a stream and a wait of its own.
        None = "none",
    }

    /// Who may take part in an atomic update that the lowering makes.
    AtomicScope, "system, agent or workgroup" {
        /// The host and every device.
        System = "system",
        /// Only this device.
        Agent = "agent",
        /// Only the work-group.
        Workgroup = "workgroup",
    }
}

/// How many waves should fit on an execution unit at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WavesPerEu {
    /// What the work-group size, the LDS in use and the chip allow.
    Auto,
    /// At least so many.
    AtLeast(u32),
    /// From the first number to the second.
    Range(u32, u32),
}

impl WavesPerEu {
    pub(crate) fn validate(self) -> Result<()> {
        match self {
            Self::AtLeast(0) | Self::Range(0, _) => Err("waves-per-eu must be at least 1".into()),
            Self::Range(min, max) if min > max => {
                Err(format!("waves-per-eu is {min},{max}, but its minimum must come first").into())
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn text(self) -> String {
        match self {
            Self::Auto => "auto".into(),
            Self::AtLeast(min) => min.to_string(),
            Self::Range(min, max) => format!("{min},{max}"),
        }
    }
}

impl OptionValue for WavesPerEu {
    const EXPECTED: &str = "MIN, MIN,MAX or auto";

    fn parse(text: &str) -> Option<Self> {
        Some(match text.split_once(',') {
            Some((min, max)) => Self::Range(parse_number(min)?, parse_number(max)?),
            None if text.trim().eq_ignore_ascii_case("auto") => Self::Auto,
            None => Self::AtLeast(parse_number(text)?),
        })
    }

    fn texts(&self) -> Vec<String> {
        vec![self.text()]
    }
}
