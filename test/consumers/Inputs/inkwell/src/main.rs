use mlir_hsaco_core::{Compiler, Job, Options, inkwell::module::Module};
use std::{error::Error, fs};

fn add_version(module: &Module) {
    let number = module.get_context().i32_type();
    let version = module.add_global(number, Some(1.into()), "version");
    version.set_initializer(&number.const_int(7, false));
}

fn main() -> Result<(), Box<dyn Error>> {
    let compiler = Compiler::with_hooks(Options::new().with_chip("gfx942"), |job: &mut Job| {
        job.with_inkwell(|_context, module| {
            add_version(module);
            Ok(())
        })?;
        job.run_default_pipeline()
    });
    let object = compiler.compile_llvm("kernel", &fs::read("kernel.ll")?)?;
    Ok(fs::write("kernel.hsaco", object.bytes())?)
}
