//! Hooks that leave the IR alone change no byte, and those that use it run once and see all of it.

use mlir_hsaco::{CodeObject, Compiler, DefaultHooks, Hooks, Job, Options, Result, compile_mlir};
use std::sync::{Arc, Mutex};

/// It has parts with `split-kernels`, one of which needs a second try.
const SOURCE: &str = include_str!("../../test/parallel/second-try.mlir");

fn compile(split_kernels: bool, hooks: impl Hooks + 'static) -> CodeObject {
    let options = Options::new().with_chip("gfx942").with_cache(false);
    let compiler = Compiler::with_hooks(options.with_split_kernels(split_kernels), hooks);
    let mut objects = compile_mlir(&compiler, "test", SOURCE.as_bytes()).unwrap();
    objects.remove(0)
}

struct Idle;

impl Hooks for Idle {
    fn before_link(&self, job: &mut Job) -> Result<()> {
        assert_eq!(job.chip(), "gfx942");
        Ok(())
    }

    fn after_optimize(&self, _: &mut Job) -> Result<()> {
        Ok(())
    }

    fn on_code_object(&self, object: &mut CodeObject) -> Result<()> {
        object.try_isa().map(drop)
    }
}

#[test]
fn idle_hooks_change_no_byte() {
    for split_kernels in [false, true] {
        let plain = compile(split_kernels, DefaultHooks);
        assert_eq!(compile(split_kernels, Idle).bytes(), plain.bytes());
        assert!(
            plain
                .try_isa()
                .unwrap_err()
                .to_string()
                .contains("none was asked for")
        );
    }
}

/// Records the kernels of each call, and whether their descriptors were still being built.
#[derive(Default)]
struct Watcher(Mutex<Vec<(usize, bool)>>);

impl Watcher {
    fn look(&self, job: &Job) -> Result<()> {
        let is_unoptimized = job
            .module()
            .instructions()
            .any(|it| it.opcode() == "insertvalue");
        self.0
            .lock()
            .unwrap()
            .push((job.module().kernels().count(), is_unoptimized));
        Ok(())
    }
}

impl Hooks for Watcher {
    fn before_link(&self, job: &mut Job) -> Result<()> {
        self.look(job)
    }

    fn after_optimize(&self, job: &mut Job) -> Result<()> {
        self.look(job)
    }
}

#[test]
fn a_hook_on_the_ir_gets_the_whole_module_once() {
    for split_kernels in [false, true] {
        let watcher = Arc::new(Watcher::default());
        compile(split_kernels, watcher.clone());
        assert_eq!(*watcher.0.lock().unwrap(), [(3, true), (3, false)]);
    }
}
