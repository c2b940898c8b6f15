//! Kernels and variables that cannot be, and symbols that nothing defines.

use crate::{
    analysis::{declared_paths, has_library_prefix},
    llvm::{Function, Global, Module, Value, Variable, address_space as space},
    support::Diagnostic,
};

pub fn kernels(module: &Module) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for kernel in module.functions().filter(|function| function.is_kernel()) {
        let name = kernel.name();
        let descriptor = format!("{name}.kd");
        if module.global(&descriptor).is_some() {
            let message = format!(
                "the name '{descriptor}' is needed for the descriptor of kernel '{name}'. Rename it"
            );
            errors.push(Diagnostic::error(message).at_symbol(descriptor));
        } else if let Some(fault) = kernel_fault(kernel) {
            errors.push(Diagnostic::error(format!("kernel '{name}' {fault}")).at(kernel));
        }
    }
    errors
}

fn can_be_exported(name: &str) -> bool {
    !name.is_empty()
        && !name.starts_with(".L")
        && !name.contains(['\0', '\u{1}', '@', char::REPLACEMENT_CHARACTER])
}

fn kernel_fault(kernel: Function) -> Option<String> {
    let result = kernel.value_type().result();
    Some(if kernel.is_declaration() {
        "has no body. Define it in this module".into()
    } else if !result.is_void() {
        format!(
            "returns {result}, but a kernel returns nothing. Store the result through a pointer"
        )
    } else if kernel.value_type().is_variadic() {
        "is variadic, but a kernel's arguments are fixed".into()
    } else if !can_be_exported(&kernel.name()) {
        "has a name that no exported symbol can have. Rename it, in UTF-8 and without @ or a \
         leading .L"
            .into()
    } else if kernel.parameters().any(|it| it.ty().is_scalable()) {
        "takes a scalable vector, which AMDGPU lacks. Use a vector of fixed length".into()
    } else {
        format!("has a wrong attribute: {}", declared_paths(kernel).err()?)
    })
}

pub fn variables(module: &Module) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for variable in module.variables() {
        if let Some(fault) = variable_fault(variable) {
            let message = format!("the variable '{}' {fault}", variable.name());
            errors.push(Diagnostic::error(message).at(variable));
        }
    }
    errors
}

fn holds_lds_address(variable: Variable) -> bool {
    let is_in_lds =
        |part: &Value| part.as_variable().is_some() && part.address_space() == Some(space::LDS);
    // Lists such as `llvm.used` are not emitted.
    variable.nested_constants().iter().any(is_in_lds) && !variable.name().starts_with("llvm.")
}

fn variable_fault(variable: Variable) -> Option<String> {
    let has_value = variable.initializer().is_some_and(|it| !it.is_undefined());
    let fault = match variable.address_space()? {
        _ if variable.is_thread_local() => {
            "is thread-local, which AMDGPU lacks. Use an alloca, or index an array by work-item"
        }
        _ if holds_lds_address(variable) => {
            "starts with the address of an LDS variable, which is known only in a kernel. Store it \
             there"
        }
        space::LDS if has_value => {
            "is in LDS, which cannot have an initial value. Store the value in the kernel"
        }
        space::FLAT | space::LDS => return None,
        other if space::is_device_memory(other) && other != space::CONSTANT_32BIT => return None,
        other => &format!(
            "is in address space {other}, where no module-level variable can live. Use 1 (global), \
             3 (LDS) or 4 (constant)"
        ),
    };
    Some(fault.into())
}

/// `libraries_error` says why there are no device libraries, if there are none.
pub fn undefined(module: &Module, libraries_error: Option<&str>) -> Vec<Diagnostic> {
    let (mut errors, mut has_blamed_libraries) = (Vec::new(), false);
    for global in module.globals().filter(|&global| needs_definition(global)) {
        let name = global.name();
        // Without the libraries, one message about them is enough.
        if libraries_error.is_some() && has_library_prefix(&name) {
            if has_blamed_libraries {
                continue;
            }
            has_blamed_libraries = true;
        }
        let kind = match global.as_function() {
            Some(_) => "function",
            None => "variable",
        };
        let (place, user) = match global.using_instructions().first() {
            Some(&user) => (*user, format!("'{}'", user.function().name())),
            None => (*global, "another symbol".into()),
        };
        let advice = advice(&name, libraries_error);
        let message = format!("undefined {kind} '{name}', used by {user}. {advice}");
        errors.push(Diagnostic::error(message).at(place));
    }
    errors
}

fn needs_definition(global: Global) -> bool {
    // The back end allocates LDS, and provides intrinsics.
    global.is_imported()
        && global.address_space() != Some(space::LDS)
        && !global.as_function().is_some_and(Function::is_intrinsic)
        && global.is_used()
}

fn advice(name: &str, libraries_error: Option<&str>) -> String {
    const DEFINE: &str = "Define it, or give link-bitcode a file that does";
    match libraries_error {
        Some(error) if has_library_prefix(name) => {
            format!("It is a part of the device libraries, and {error}")
        }
        Some(error) => format!("{DEFINE}. If it is a part of the device libraries: {error}"),
        None if has_library_prefix(name) => {
            "The device libraries do not have it: check its name, or use newer ones. Those of ROCm \
             6.4 have dozens of functions that 5.2 lacks"
                .into()
        }
        None if matches!(name, "malloc" | "free") => {
            "`memref.alloc` lowers to it. In a kernel, use a workgroup attribution or \
             `memref.alloca`"
                .into()
        }
        None => DEFINE.into(),
    }
}
