//! Becoming a plugin of `mlir-opt`.

/// Makes a `cdylib` crate a plugin for `mlir-opt --load-pass-plugin`, with the passes `NAME`,
/// `NAME-binary` and `NAME-lower`. They have the options of our own three, and your hooks.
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
/// A third argument gives the passes' default [`Options`](mlir_hsaco_core::Options). Leave the
/// feature `melior` off in such a crate: it would bring a second copy of MLIR into the host.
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
