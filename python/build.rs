//! Leaves the licences of what the wheel carries where maturin packs them from.

use std::{env, fs, path::Path};

fn main() {
    // Threads keep our destructors, and the panic hook our code.
    println!("cargo::rustc-link-arg=-Wl,-z,nodelete");
    if let Some(licenses) = env::var_os("DEP_MLIR_HSACO_CORE_LICENSES") {
        let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
        fs::copy(licenses, Path::new(&out).join("THIRD-PARTY-LICENSES.txt"))
            .expect("OUT_DIR is writable");
    }
}
