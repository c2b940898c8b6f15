//! An alias of a kernel gets neither a descriptor nor metadata, so no runtime can launch it.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "kernel-alias",
    reports: &[214835],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::Module(Stage::Input, copy_kernels),
};

fn copy_kernels(module: &mut Module) {
    let is_exported_kernel = |alias: &Value| {
        alias
            .aliased_function()
            .is_some_and(|it| it.is_kernel_definition())
    };
    let aliases = module
        .aliases()
        .filter(|it| !it.is_local() && is_exported_kernel(it));
    let names: Vec<_> = aliases.map(|it| it.name()).collect();
    for name in names {
        module.replace_alias_by_copy(&name);
        module.global(&name).expect("it was just made").export();
    }
}
