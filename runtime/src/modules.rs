//! Loads code objects, and remembers the kernels found in them.
//!
//! MLIR loads every module before `main`, when the program has not yet chosen a device, and a
//! HIP module belongs to one device. So a module goes to HIP when a device first needs it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ffi::{CStr, CString, c_int};
use std::sync::Arc;

use code_object::KernelMetadata;

use crate::binary::{CodeObject, split_target};
use crate::error::{Error, Result};
use crate::hip::{self, Function, Hip};

/// Counts modules from 1. To generated code it is an opaque pointer.
pub type ModuleId = usize;

#[derive(Default)]
pub struct Modules {
    last_id: ModuleId,
    modules: HashMap<ModuleId, Module>,
    kernels: HashMap<Function, Arc<Kernel>>,
}

pub struct Kernel {
    pub metadata: KernelMetadata,
    pub module: ModuleId,
    pub device: c_int,
    /// The device's chip, such as `gfx942`.
    pub chip: String,
}

struct Module {
    objects: Vec<CodeObject>,
    by_device: HashMap<c_int, LoadedObject>,
}

/// One of a module's code objects, on one device.
struct LoadedObject {
    handle: hip::Module,
    device_chip: String,
    kernels: Vec<KernelMetadata>,
    functions: HashMap<CString, Function>,
}

impl Modules {
    pub fn add(&mut self, objects: Vec<CodeObject>) -> ModuleId {
        self.last_id += 1;
        let module = Module {
            objects,
            by_device: HashMap::new(),
        };
        self.modules.insert(self.last_id, module);
        self.last_id
    }

    pub fn kernel(&self, function: Function) -> Result<Arc<Kernel>> {
        self.kernels.get(&function).cloned().ok_or_else(|| {
            Error::new(
                "cannot launch a function that is in no loaded module",
                "Get it from mgpuModuleGetFunction, and keep its module loaded",
            )
        })
    }

    pub fn function(
        &mut self,
        hip: &Hip,
        id: ModuleId,
        device: c_int,
        name: &CStr,
    ) -> Result<Function> {
        let module = self.modules.get_mut(&id).ok_or_else(not_loaded)?;
        let loaded = match module.by_device.entry(device) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(load(hip, &module.objects, device)?),
        };
        if let Some(&function) = loaded.functions.get(name) {
            return Ok(function);
        }
        let has_name = |kernel: &&KernelMetadata| kernel.name.as_bytes() == name.to_bytes();
        let Some(metadata) = loaded.kernels.iter().find(has_name) else {
            return Err(Error::new(
                format!("the code object has no kernel {name:?}"),
                "Launch a function of that gpu.module which is marked as a kernel",
            ));
        };
        let mut function = Function::default();
        // SAFETY: `function` is writable, the module is loaded, and `name` is a C string.
        unsafe { hip.hipModuleGetFunction(&mut function, loaded.handle, name.as_ptr()) }?;
        loaded.functions.insert(name.into(), function);
        let kernel = Kernel {
            metadata: metadata.clone(),
            module: id,
            device,
            chip: loaded.device_chip.clone(),
        };
        self.kernels.insert(function, Arc::new(kernel));
        Ok(function)
    }

    pub fn unload(&mut self, hip: &Hip, id: ModuleId) -> Result<()> {
        let module = self.modules.remove(&id).ok_or_else(not_loaded)?;
        for loaded in module.by_device.values() {
            for function in loaded.functions.values() {
                self.kernels.remove(function);
            }
            // SAFETY: the module is loaded, and its functions can no longer be launched.
            unsafe { hip.hipModuleUnload(loaded.handle) }?;
        }
        Ok(())
    }
}

/// Loads the best of `objects` for the current device: its own chip's before a generic one.
fn load(hip: &Hip, objects: &[CodeObject], device: c_int) -> Result<LoadedObject> {
    let target = hip.target_of(device)?;
    let (chip, _features) = split_target(&target);
    let mut candidates: Vec<_> = objects
        .iter()
        .filter(|object| object.may_run_on(&target))
        .collect();
    candidates.sort_by_key(|object| object.is_generic());

    let mut error = Error::new(
        "it is for another chip",
        format!("Compile it with chip={chip}"),
    );
    for object in candidates {
        let mut handle = hip::Module::default();
        // SAFETY: `handle` is writable. The image is whole, and is kept until it is unloaded.
        match unsafe { hip.hipModuleLoadData(&mut handle, object.image.as_ptr().cast()) } {
            Ok(()) => {
                return Ok(LoadedObject {
                    handle,
                    device_chip: chip.into(),
                    kernels: object.kernels.clone(),
                    functions: HashMap::new(),
                });
            }
            Err(failure) => {
                error = Error::from(failure).with_cure(format!(
                    "Compile it with chip={chip} and a code-object-version that this HIP can \
                     load, or run with AMD_LOG_LEVEL=3 to see HIP's reason"
                ));
            }
        }
    }
    let built_for: Vec<_> = objects.iter().map(|object| &*object.target).collect();
    let built_for = built_for.join(", ");
    Err(error.cannot(format_args!(
        "load code for {built_for} on device {device} ({target})"
    )))
}

fn not_loaded() -> Error {
    Error::new(
        "the gpu.binary is not loaded",
        "Run the program's global constructors before its kernels, and its destructors once, after",
    )
}
