//! A second try is for speed alone.

use super::tries::{Attempt, improve};
use crate::{
    config::{Options, Target},
    llvm::{Module, Output, tables::C_TRIPLE},
    stages::{Dump, Variation},
    values::{ModuleInfo, Relocatable},
};
use std::cell::Cell;

#[test]
fn a_try_that_fails_leaves_the_result_standing() {
    let (guard, options) = (Options::new().guard(), Options::new());
    let greedy = r#"define amdgpu_kernel void @greedy() "amdgpu-flat-work-group-size"="1,64" {
            call void asm sideeffect "", "~{v200}"()
            ret void
        }"#;
    let mut module = Module::parse(greedy.as_bytes(), guard).unwrap();
    module.set_triple(C_TRIPLE);
    let mut machine = Target::resolve("gfx942", &options).unwrap().machine(2);
    let bytes = module
        .emit(Output::Object, &mut machine, &Default::default())
        .unwrap();
    let mut info = ModuleInfo::default();
    info.kernel_mut("greedy").versioned_loops = Some(1);
    let first = Attempt {
        object: Relocatable {
            bytes: bytes.clone(),
            info,
        },
        dump: Dump::Nowhere,
        variation: Variation::default(),
    };
    let tries = Cell::new(0);
    let best = improve(first, "gfx942", false, &|_| {
        tries.set(tries.get() + 1);
        Err("LLVM crashed".into())
    });
    assert_eq!((tries.get(), best.object.bytes), (1, bytes));
}
