//! Chooses the LLVM for all of our crates, and links its archives if llvm-sys does not link it.

use build_support::Llvm;

fn main() {
    let major = if cfg!(feature = "llvm-23") { 23 } else { 22 };
    let llvm = Llvm::choose(major, cfg!(feature = "static"));
    if llvm.is_static {
        llvm.link_archives("mlir_hsaco_llvm_archives", &[]);
    }
    if cfg!(feature = "self-contained") {
        llvm.prefer_system_archives();
    }
}
