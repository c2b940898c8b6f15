//! Registering the passes by name, and becoming a plugin of `mlir-opt`.

use crate::{
    mlir,
    passes::{Kind, Pass},
};
use mlir_hsaco_core::{Compiler, Hooks, Options, Result, internal::foreign_host_version};
use std::ffi::{CStr, c_char};

/// Registers two passes with your hooks, for pipeline text to use: `NAME`, which is
/// `gpu-to-hsaco`, and `NAME-binary`. `options` are their defaults.
///
/// Call it before other threads use MLIR's pass registry. It fails if a name is taken.
pub fn register_passes(name: &str, options: Options, hooks: impl Hooks + 'static) -> Result<()> {
    register_passes_of(name, &Compiler::with_hooks(options, hooks))
}

/// The same, with a compiler's options and hooks.
pub fn register_passes_of(name: &str, compiler: &Compiler) -> Result<()> {
    if name.is_empty()
        || !name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    {
        return Err(
            format!("'{name}' cannot be a pass's name: use letters, digits and dashes").into(),
        );
    }
    for (name, kind) in [
        (name.to_owned(), Kind::Attribute),
        (format!("{name}-binary"), Kind::Binary),
    ] {
        let pass = Pass::new(kind, compiler.with_options(compiler.options().clone()));
        if !mlir::pass::register(name.clone(), pass) {
            return Err(format!("a pass named '{name}' is registered already").into());
        }
    }
    Ok(())
}

/// MLIR's `PassPluginLibraryInfo`.
#[repr(C)]
pub struct PluginInfo {
    api_version: u32,
    name: *const c_char,
    version: *const c_char,
    register: extern "C" fn(),
}

impl PluginInfo {
    /// `name` and `version` end with a NUL.
    pub fn new(name: &'static str, version: &'static str, register: extern "C" fn()) -> Self {
        let text = |text: &'static str| {
            CStr::from_bytes_until_nul(text.as_bytes())
                .unwrap_or_default()
                .as_ptr()
        };
        // The plugin interface has no way to say why it refuses, so this is printed.
        let is_refused = foreign_host_version()
            .inspect(|major| {
                let ours = env!("LLVM_MAJOR");
                eprintln!(
                    "error: this plugin is built for MLIR {ours}, but its host has MLIR {major}"
                )
            })
            .is_some();
        Self {
            api_version: if is_refused { 0 } else { 1 },
            name: text(name),
            version: text(version),
            register,
        }
    }
}

/// Makes a `cdylib` crate a plugin for `mlir-opt --load-pass-plugin`, with the passes `NAME` and
/// `NAME-binary`. They have all of `gpu-to-hsaco`'s options, and your hooks.
///
/// ```
/// use mlir_hsaco::Job;
///
/// mlir_hsaco::plugin!("unrolled-hsaco", |job: &mut Job| {
///     job.run_default_pipeline()?;
///     job.run_passes("function(loop-unroll<O3>)")
/// });
/// ```
///
/// A third argument gives the passes' default [`Options`]. Leave the feature `melior` off in such a
/// crate: it would bring a second copy of MLIR into the host.
#[macro_export]
macro_rules! plugin {
    ($name:literal, $hooks:expr $(,)?) => {
        $crate::plugin!($name, $hooks, $crate::Options::new());
    };
    ($name:literal, $hooks:expr, $options:expr $(,)?) => {
        /// The entry point that `mlir-opt --load-pass-plugin` looks for.
        #[unsafe(no_mangle)]
        pub extern "C" fn mlirGetPassPluginInfo() -> $crate::internal::PluginInfo {
            extern "C" fn register() {
                static ONCE: ::std::sync::Once = ::std::sync::Once::new();
                ONCE.call_once(|| {
                    let register = || $crate::register_passes($name, $options, $hooks);
                    if let Err(error) = $crate::internal::catch_panic(register) {
                        eprintln!("{error}");
                    }
                });
            }
            let version = concat!(env!("CARGO_PKG_VERSION"), "\0");
            $crate::internal::PluginInfo::new(concat!($name, "\0"), version, register)
        }
    };
}
