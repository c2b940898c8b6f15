//! Inputs that several tests share.

#![allow(dead_code)]

use mlir_hsaco_core::{CodeObject, Compiler, Hooks, Job, Options, Result};
use std::{
    env,
    process::{self, Command, Output},
};

/// A kernel that adds `number`, so that different numbers are different modules.
pub fn adder(number: u32) -> String {
    format!(
        "define amdgpu_kernel void @add(ptr %data) {{
           %old = load float, ptr %data
           %new = fadd float %old, {number}.0
           store float %new, ptr %data
           ret void
         }}"
    )
}

/// The back end ends in a fatal error on this.
pub const FATAL: &str = "
    define amdgpu_kernel void @load(ptr addrspace(1) %out, ptr addrspace(8) %buffer) {
      %bytes = call <3 x i8> @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
      store <3 x i8> %bytes, ptr addrspace(1) %out
      ret void
    }";

pub fn uncached() -> Options {
    Options::new().with_chip("gfx942").with_cache(false)
}

pub fn compile(options: Options, ir: &str) -> Result<CodeObject> {
    Compiler::new(options).compile_llvm("test", ir.as_bytes())
}

pub fn compile_with(hooks: impl Hooks + 'static) -> Result<CodeObject> {
    Compiler::with_hooks(uncached(), hooks).compile_llvm("test", adder(1).as_bytes())
}

pub fn resident_bytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))
        .unwrap();
    line.trim_end_matches("kB").trim().parse::<usize>().unwrap() * 1024
}

/// Runs a closure as one of the hooks on IR, and keeps the defaults.
pub struct At<F>(pub &'static str, pub F);

impl<F: Fn(&mut Job) -> Result<()> + Send + Sync> At<F> {
    fn run(&self, name: &str, job: &mut Job) -> Result<()> {
        if self.0 == name { self.1(job) } else { Ok(()) }
    }
}

impl<F: Fn(&mut Job) -> Result<()> + Send + Sync> Hooks for At<F> {
    fn before_link(&self, job: &mut Job) -> Result<()> {
        self.run("before_link", job)
    }
    fn optimize_llvm(&self, job: &mut Job) -> Result<()> {
        self.run("optimize_llvm", job)?;
        job.run_default_pipeline()
    }
    fn after_optimize(&self, job: &mut Job) -> Result<()> {
        self.run("after_optimize", job)
    }
}

/// Runs `body` in a new process, as the test of this name alone, and returns how that ended. A
/// process that hangs is ended by an alarm.
pub fn in_own_process(test: &str, body: impl FnOnce()) -> Output {
    const MARK: &str = "IS_OWN_PROCESS";
    if env::var_os(MARK).is_some() {
        // SAFETY: it takes any number of seconds.
        unsafe { libc::alarm(120) };
        body();
        println!("the body ran");
        process::exit(0);
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .args([test, "--exact", "--nocapture"])
        .env(MARK, "1");
    command.output().unwrap()
}

pub fn assert_passes_in_own_process(test: &str, body: impl FnOnce()) {
    let output = in_own_process(test, body);
    let has_run = String::from_utf8_lossy(&output.stdout).contains("the body ran");
    assert!(
        has_run,
        "{}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
}
