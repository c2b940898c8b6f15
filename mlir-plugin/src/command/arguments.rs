//! The command line. Each pass option is a flag, straight from the table of options.

use clap::{
    Arg, ArgAction, ArgMatches, Command, ValueEnum, arg,
    error::{ContextKind, ErrorKind},
    value_parser,
};
use mlir_hsaco_core::{
    Options, Result,
    internal::{OptionInfo, OptionKind},
};
use std::{ffi::OsString, path::PathBuf};

/// The options that `-h` shows, each in a few words.
const COMMON_OPTIONS: [(&str, &str); 3] = [
    ("chip", "The GPU, such as gfx942 or mi300x, or a list"),
    ("opt-level", "0 to 3 [default: 2]"),
    ("debug-info", "Add line tables"),
];

pub enum Action {
    Compile(Compile),
    Inspect(Inspect),
    Info(Options),
    Licenses,
    Chips,
    Cache(CacheAction, Options),
}

pub struct Inspect {
    pub file: PathBuf,
    /// The one to compare it with.
    pub other: Option<PathBuf>,
    pub as_json: bool,
    pub shows_arguments: bool,
}

pub struct Compile {
    pub input: PathBuf,
    pub output: Option<PathBuf>,
    pub emit: Emit,
    pub is_quiet: bool,
    pub shows_arguments: bool,
    pub allows_unregistered_dialects: bool,
    pub options: Options,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Emit {
    Hsaco,
    Isa,
    Llvm,
    Mlir,
    GpuBinary,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum CacheAction {
    Show,
    Clear,
}

/// Exits after help, and on a command line that makes no sense.
pub fn parse(words: &[OsString]) -> Result<Action> {
    let matches = match command().try_get_matches_from(words) {
        Ok(matches) => matches,
        Err(error) => reword(error).exit(),
    };
    Ok(match matches.subcommand() {
        Some(("inspect", matches)) => Action::Inspect(Inspect {
            file: required(matches, "FILE"),
            other: matches.get_one("OTHER").cloned(),
            as_json: matches.get_flag("json"),
            shows_arguments: matches.get_flag("arguments"),
        }),
        Some(("chips", _)) => Action::Chips,
        Some(("info", matches)) if matches.get_flag("licenses") => Action::Licenses,
        Some(("info", matches)) => Action::Info(options(matches)?),
        Some((_, matches)) => Action::Cache(required(matches, "ACTION"), options(matches)?),
        None => Action::Compile(Compile {
            input: required(&matches, "INPUT"),
            output: matches.get_one("output").cloned(),
            emit: emit(&matches),
            is_quiet: matches.get_flag("quiet"),
            shows_arguments: matches.get_flag("arguments"),
            allows_unregistered_dialects: matches.get_flag("allow-unregistered-dialect"),
            options: options(&matches)?,
        }),
    })
}

/// The output's extension decides, unless `--emit` is given.
fn emit(matches: &ArgMatches) -> Emit {
    let extension = matches
        .get_one::<PathBuf>("output")
        .and_then(|it| it.extension()?.to_str());
    let implied = match extension.map(str::to_ascii_lowercase).as_deref() {
        Some("s") => Emit::Isa,
        Some("ll") => Emit::Llvm,
        Some("mlir") => Emit::Mlir,
        _ => Emit::Hsaco,
    };
    matches.get_one("emit").copied().unwrap_or(implied)
}

/// clap takes a second positional argument for a subcommand.
fn reword(error: clap::Error) -> clap::Error {
    if error.kind() == ErrorKind::ArgumentConflict
        && let Some(extra) = error.get(ContextKind::InvalidSubcommand)
    {
        let message = format!(
            "unexpected argument '{extra}'. There is one input, and a switch takes its value as \
             in --daz=false"
        );
        return command().error(ErrorKind::UnknownArgument, message);
    }
    error
}

fn options(matches: &ArgMatches) -> Result<Options> {
    let mut options = Options::new();
    for &OptionInfo { name, .. } in Options::ALL {
        // It is an error to ask a subcommand for a flag that it lacks.
        let Ok(Some(values)) = matches.try_get_many::<String>(name) else {
            continue;
        };
        let values: Vec<_> = values.map(String::as_str).collect();
        if matches!(name, "chip" | "features") {
            options.set(name, &values.join(","))?;
        } else {
            for value in values {
                options.set(name, value)?;
            }
        }
    }
    Ok(options)
}

fn required<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> T {
    matches
        .get_one::<T>(name)
        .expect("clap requires it or has a default")
        .clone()
}

fn command() -> Command {
    let input = arg!(<INPUT> "MLIR, LLVM IR or assembly text, or - for standard input")
        .value_parser(value_parser!(PathBuf));
    let output = arg!(-o --output <PATH> "A file, a folder, or - for standard output")
        .long_help(
            "A file, a folder, or - for standard output [default: INPUT's name with .hsaco; \
             standard output for text]",
        )
        .value_parser(value_parser!(PathBuf));
    let emit = arg!(--emit <WHAT> "hsaco, isa, llvm, mlir or gpu-binary")
        .long_help(
            "What to write: hsaco (code objects), isa (assembly text), llvm (optimised \
             LLVM IR), mlir (the MLIR, with each code object as an attribute of its gpu.module) or \
             gpu-binary (the MLIR, with a gpu.binary in place of each gpu.module) [default: isa, llvm or mlir \
             for an output named .s, .ll or .mlir, and else hsaco]",
        )
        .value_parser(value_parser!(Emit))
        .hide_possible_values(true);
    let quiet = arg!(-q --quiet "Print no resource table and no progress");
    let unregistered = arg!(--"allow-unregistered-dialect")
        .help("Accept operations of unknown dialects outside the kernels");
    let help = [
        arg!(summary: -h "Print a summary")
            .action(ArgAction::HelpShort)
            .hide_short_help(true),
        arg!(--help "List every option").action(ArgAction::HelpLong),
    ];
    Command::new("mlir-hsaco")
        .bin_name("mlir-hsaco")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Compiles MLIR, LLVM IR or assembly text to AMD GPU code objects")
        .help_template("{about}\n\n{usage-heading} {usage}\n\n{all-args}")
        .override_usage("mlir-hsaco INPUT [--chip gfx942] [-O3] [-o kernel.hsaco] [OPTIONS]")
        .disable_help_flag(true)
        .disable_help_subcommand(true)
        .args([input, output, emit])
        .args([quiet, arguments_flag(), unregistered].map(|flag| flag.hide_short_help(true)))
        .args(help.map(|flag| flag.global(true)))
        .args(
            Options::ALL
                .iter()
                .filter(|it| !it.is_for_pass_alone())
                .map(|option| flag(option, false)),
        )
        .subcommands(subcommands())
        .args_conflicts_with_subcommands(true)
        .subcommand_negates_reqs(true)
        .arg_required_else_help(true)
}

fn arguments_flag() -> Arg {
    arg!(--arguments "List each kernel's arguments: their offsets, sizes, kinds and names")
}

fn subcommands() -> [Command; 4] {
    let inspect = Command::new("inspect")
        .about("Show the kernels' resources in a code object or a bundle")
        .arg(arg!(<FILE> "The file, or - for standard input").value_parser(value_parser!(PathBuf)))
        .arg(
            arg!([OTHER] "Another, whose figures to set beside the first one's")
                .value_parser(value_parser!(PathBuf))
                .conflicts_with_all(["json", "arguments"]),
        )
        .args([arg!(--json "Print the report as JSON"), arguments_flag()]);
    let info = Command::new("info")
        .about("Show the LLVM, device libraries, GPUs and cache that were found")
        .arg(arg!(--licenses "Print the licences of what a self-contained build carries"))
        .args(flags(&["rocm-path", "cache-dir", "cache-size"]));
    let action = arg!([ACTION]).value_parser(value_parser!(CacheAction));
    let cache = Command::new("cache")
        .about("Show or clear the disk cache")
        .arg(action.default_value("show"))
        .args(flags(&["cache-dir", "cache-size"]));
    let chips = Command::new("chips").about("List the chips, and the products that have them");
    [inspect, info, chips, cache]
}

fn flags(names: &[&str]) -> Vec<Arg> {
    Options::ALL
        .iter()
        .filter(|option| names.contains(&option.name))
        .map(|option| flag(option, true))
        .collect()
}

fn flag(option: &OptionInfo, is_of_subcommand: bool) -> Arg {
    let mut help = option.help.trim_start().to_owned();
    let defaults = Options::new().spelt_out().entries();
    let default = defaults.iter().find(|(name, _)| *name == option.name);
    if let Some((_, default)) = default {
        help += &format!(" [default: {default}]");
    }
    let mut flag = Arg::new(option.name)
        .long(option.name)
        .help_heading("Pass options")
        .action(ArgAction::Append);
    flag = match COMMON_OPTIONS.iter().find(|(name, _)| *name == option.name) {
        Some((_, summary)) => flag.help(summary).long_help(help),
        None => flag.help(help).hide_short_help(!is_of_subcommand),
    };
    match option.name {
        "opt-level" => flag = flag.short('O'),
        "debug-info" => flag = flag.short('g'),
        _ => {}
    }
    match option.kind {
        OptionKind::Flag => flag
            .value_name("BOOL")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true"),
        // Features may start with a minus.
        OptionKind::Value => flag
            .value_name("VALUE")
            .allow_hyphen_values(option.name == "features")
            .allow_negative_numbers(true),
        OptionKind::List => flag.value_name("FILE"),
        OptionKind::Settings => flag
            .value_name("SETTING")
            .allow_hyphen_values(option.name == "llvm-options"),
    }
}
