//! Lends a pass that is written in Rust to MLIR.

use super::{
    bridge::{
        self, OptionDeclaration, OptionSetting, PassDefinition, PassState, PassStatistics, Sink,
        Text,
    },
    handles::Operation,
    rewriter::Rewriter,
};
use mlir_hsaco_core::internal::{OptionInfo, OptionKind, lock, without_fork};
use std::{ffi::c_void, slice, sync::Mutex};

/// MLIR's registry of passes has no lock of its own.
static REGISTRY: Mutex<()> = Mutex::new(());

/// One pass of a pipeline. MLIR's copies of it, one a thread, share it. A panic in it aborts.
pub trait Pass: Send + Sync + Sized + 'static {
    /// The name of the operations that it runs on.
    fn anchor(&self) -> &'static str;

    fn description(&self) -> &'static str;

    /// Whether it runs the lowering, and so needs more dialects loaded.
    fn lowers(&self) -> bool;

    /// The options that pipeline text may give it.
    fn options(&self) -> impl Iterator<Item = &'static OptionInfo>;

    /// The name and the value of each option that is set.
    fn settings(&self) -> Vec<(&'static str, String)>;

    /// The same pass, with these settings in place of its own.
    fn with_settings(&self, settings: &[(String, String)]) -> Self;

    /// Runs it on the rewriter's root, and returns whether it succeeded.
    fn run(&self, rewriter: &mut Rewriter) -> bool;

    /// What it has counted since the last call.
    fn take_statistics(&self) -> PassStatistics;
}

/// An `mlir::Pass` for the caller to own.
pub fn create_pass(name: &'static str, pass: impl Pass) -> *mut c_void {
    // SAFETY: `define` pairs the state with its functions, and C++ takes it over.
    unsafe { bridge::mlirHsacoNewPass(define(name, pass)) }
}

/// Makes the pass known to pipeline text and to `mlir-opt`'s flags, unless the name is taken.
pub fn register_pass(name: &str, pass: impl Pass) -> bool {
    without_fork(|| {
        let _registry = lock(&REGISTRY);
        register_alone(name, pass)
    })
}

fn register_alone(name: &str, pass: impl Pass) -> bool {
    // The registry refers to it for good.
    let name: &'static str = name.to_owned().leak();
    // SAFETY: `define` pairs the state with its functions, and C++ takes it over. The bridge checks
    // that the name is free.
    let is_new = unsafe { bridge::mlirHsacoRegisterPass(define(name, pass)) };
    // SAFETY: the bridge checks that the host has a list of pass flags, without this one.
    unsafe { bridge::mlirHsacoAddPassFlag(Text::new(name)) };
    is_new
}

/// C++ calls each function with a state that `into_state` made of a `P`, until it releases that.
fn define<P: Pass>(name: &'static str, pass: P) -> PassDefinition {
    PassDefinition {
        name: Text::new(name),
        anchor: Text::new(pass.anchor()),
        description: Text::new(pass.description()),
        lowers: pass.lowers(),
        state: into_state(pass),
        list_options: list_options::<P>,
        list_settings: list_settings::<P>,
        configure: configure::<P>,
        run: run::<P>,
        release: release::<P>,
    }
}

fn into_state(pass: impl Pass) -> PassState {
    Box::into_raw(Box::new(pass)).cast()
}

unsafe extern "C" fn list_options<P: Pass>(state: PassState, mut sink: Sink<OptionDeclaration>) {
    // SAFETY: the state is a live `P`, as `define` says.
    let pass = unsafe { &*state.cast::<P>() };
    for option in pass.options() {
        let kind = match option.kind {
            OptionKind::Flag => bridge::OptionKind::Flag,
            OptionKind::Value => bridge::OptionKind::Value,
            OptionKind::List | OptionKind::Settings => bridge::OptionKind::List,
        };
        sink.send(&OptionDeclaration {
            name: Text::new(option.name),
            help: Text::new(option.help.trim_start()),
            kind,
        });
    }
}

unsafe extern "C" fn list_settings<P: Pass>(state: PassState, sink: Sink<OptionSetting>) {
    // SAFETY: the state is a live `P`, as `define` says.
    let pass = unsafe { &*state.cast::<P>() };
    let settings = pass.settings();
    // Rebinding shortens the items' lifetime to that of `settings`.
    let mut sink = sink;
    for (name, value) in &settings {
        sink.send(&OptionSetting {
            name: Text::new(name),
            value: Text::new(value),
        });
    }
}

unsafe extern "C" fn configure<P: Pass>(
    state: PassState,
    settings: *const OptionSetting,
    count: usize,
) -> PassState {
    // SAFETY: the state is a live `P`, as `define` says.
    let pass = unsafe { &*state.cast::<P>() };
    // SAFETY: they are a `SmallVector`'s data and size, and its data is never null.
    let settings = unsafe { slice::from_raw_parts(settings, count) };
    let copy = |setting: &OptionSetting| {
        (
            setting.name.to_string_lossy(),
            setting.value.to_string_lossy(),
        )
    };
    let settings: Vec<_> = settings.iter().map(copy).collect();
    into_state(pass.with_settings(&settings))
}

unsafe extern "C" fn run<P: Pass>(
    state: PassState,
    operation: Operation<'static>,
    statistics: &mut PassStatistics,
) -> bool {
    // SAFETY: the state is a live `P`, as `define` says. It is `Sync`, so threads may share it.
    let pass = unsafe { &*state.cast::<P>() };
    // SAFETY: a running pass has its operation to itself, and the rewriter goes before we return.
    let mut rewriter = unsafe { Rewriter::new(operation) };
    let succeeded = pass.run(&mut rewriter);
    *statistics = pass.take_statistics();
    succeeded
}

unsafe extern "C" fn release<P: Pass>(state: PassState) {
    // SAFETY: it is a box of `into_state`, and its `shared_ptr` calls this once, and last.
    drop(unsafe { Box::from_raw(state.cast::<P>().cast_mut()) });
}
