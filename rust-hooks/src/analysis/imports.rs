//! What a module needs from libraries and from other files.

use crate::llvm::{Module, address_space::LDS};

/// The names that it uses and does not define. The back end provides LDS and intrinsics.
pub fn imports(module: &Module) -> Vec<String> {
    module
        .globals()
        .filter(|global| global.is_declaration() && global.is_imported() && global.is_used())
        .filter(|global| global.address_space() != Some(LDS))
        .map(|global| global.name())
        .filter(|name| !name.starts_with("llvm."))
        .collect()
}

/// Whether the name is one of ocml's or ockl's.
pub fn has_library_prefix(name: &str) -> bool {
    name.starts_with("__ocml_") || name.starts_with("__ockl_")
}

/// Whether its assembly may have `.include` or `.incbin`. A macro could spell either in pieces.
pub fn may_read_files(module: &Module) -> bool {
    let inline = module.instructions().filter_map(|it| it.assembly());
    inline.chain([module.assembly()]).any(|text| {
        let text = text.to_ascii_lowercase();
        [".include", ".incbin", ".macro", ".irp"]
            .iter()
            .any(|directive| text.contains(directive))
    })
}
