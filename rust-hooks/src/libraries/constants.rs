//! The `__oclc_*` constants that the device libraries branch on. They come from the real target,
//! since old libraries have no files for new chips.

use crate::{
    config::{Options, Target},
    llvm::{Instruction, Module, Op, Value, Variable},
};
use std::collections::HashSet;

fn value_of(name: &str, target: &Target, options: &Options) -> Option<u32> {
    Some(match name.strip_prefix("__oclc_")? {
        "ISA_version" => target.isa_version(),
        "ABI_version" => target.code_object_version * 100,
        "wavefrontsize64" => (target.wave_size() == 64).into(),
        "wavefrontsize_log2" => target.wave_size().ilog2(),
        "daz_opt" => options.daz().into(),
        "unsafe_math_opt" => options.unsafe_math().into(),
        "finite_only_opt" => options.finite_only().into(),
        "correctly_rounded_sqrt32" => options.correct_sqrt().into(),
        _ => return None,
    })
}

/// Defines the constants and puts their values where they are read. Returns the names of the
/// functions that now have branches to fold.
pub fn define<'m>(module: &'m Module, target: &Target, options: &Options) -> HashSet<String> {
    let mut readers = HashSet::new();
    let mut replace = |read: Instruction<'m>, value: Value<'m>| {
        readers.insert(read.function().name());
        read.replace_with(value);
    };
    for variable in module.variables().filter(|it| it.value_type().is_integer()) {
        let Some(number) = value_of(&variable.name(), target, options) else {
            continue;
        };
        // The module may have its own definition, which wins. But the libraries must find the
        // hidden arguments where this object has them.
        if variable.is_declaration()
            || variable.name() == "__oclc_ABI_version" && is_other_layout(variable, number)
        {
            variable.define_constant(variable.value_type().integer(number.into()));
        }
        if variable.is_read_only()
            && let Some(value) = variable.initializer()
        {
            for user in variable.users().filter_map(Value::as_instruction) {
                if user.is_a(Op::LLVMLoad) && user.ty() == value.ty() {
                    replace(user, value);
                }
            }
        }
    }
    if let Some(query) = module.function("llvm.amdgcn.wavefrontsize") {
        let size = module.integer_type(32).integer(target.wave_size().into());
        for call in query.calls() {
            replace(call, size);
        }
    }
    readers
}

fn is_other_layout(abi_version: Variable, wanted: u32) -> bool {
    let stated = abi_version.initializer().and_then(Value::as_integer);
    stated.is_some_and(|stated| (stated < 500) != (wanted < 500))
}
