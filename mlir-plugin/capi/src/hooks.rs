//! The hooks that call back into C.

use crate::{error::Status, job::Job, result::CompileResult};
use hsaco::{CodeObject, Result};
use std::{ffi::c_void, sync::Arc};

/// `MlirHsacoIrHook`.
pub type IrHook = extern "C" fn(&mut Job, user_data: *mut c_void) -> Status;
/// `MlirHsacoCodeObjectHook`.
pub type CodeObjectHook = extern "C" fn(&mut CompileResult, user_data: *mut c_void) -> Status;
pub type Destroy = Option<extern "C" fn(*mut c_void)>;

pub struct Callback<F> {
    function: F,
    user_data: *mut c_void,
    destroy: Destroy,
}

// SAFETY: the header says that a callback runs on any thread, and on several at once.
unsafe impl<F> Send for Callback<F> {}
// SAFETY: as above.
unsafe impl<F> Sync for Callback<F> {}

/// Without a function, the data is destroyed at once.
pub fn callback<F>(
    function: Option<F>,
    user_data: *mut c_void,
    destroy: Destroy,
) -> Option<Arc<Callback<F>>> {
    let Some(function) = function else {
        destroy.inspect(|destroy| destroy(user_data));
        return None;
    };
    Some(Arc::new(Callback {
        function,
        user_data,
        destroy,
    }))
}

impl<F> Drop for Callback<F> {
    fn drop(&mut self) {
        if let Some(destroy) = self.destroy {
            destroy(self.user_data);
        }
    }
}

#[derive(Clone, Default)]
pub struct Callbacks {
    pub before_link: Option<Arc<Callback<IrHook>>>,
    pub optimize_llvm: Option<Arc<Callback<IrHook>>>,
    pub after_optimize: Option<Arc<Callback<IrHook>>>,
    pub on_code_object: Option<Arc<Callback<CodeObjectHook>>>,
    pub cache_key: Option<String>,
}

impl Callbacks {
    fn on_ir(&self) -> [bool; 3] {
        [&self.before_link, &self.optimize_llvm, &self.after_optimize].map(Option::is_some)
    }

    pub fn is_empty(&self) -> bool {
        !self.on_ir().contains(&true) && self.on_code_object.is_none()
    }
}

fn call(callback: &Option<Arc<Callback<IrHook>>>, job: &mut hsaco::Job) -> Result<()> {
    let Some(callback) = callback else {
        return Ok(());
    };
    to_result((callback.function)(&mut Job::new(job), callback.user_data))
}

fn to_result(status: Status) -> Result<()> {
    status.map_or(Ok(()), |error| Err(error.inner))
}

impl hsaco::Hooks for Callbacks {
    fn before_link(&self, job: &mut hsaco::Job) -> Result<()> {
        call(&self.before_link, job)
    }

    fn optimize_llvm(&self, job: &mut hsaco::Job) -> Result<()> {
        if self.optimize_llvm.is_none() {
            return hsaco::DefaultHooks.optimize_llvm(job);
        }
        call(&self.optimize_llvm, job)
    }

    fn after_optimize(&self, job: &mut hsaco::Job) -> Result<()> {
        call(&self.after_optimize, job)
    }

    fn on_code_object(&self, object: &mut CodeObject) -> Result<()> {
        let Some(callback) = &self.on_code_object else {
            return Ok(());
        };
        let mut result = CompileResult::new(vec![object.clone()]);
        let status = (callback.function)(&mut result, callback.user_data);
        *object = result.into_first();
        to_result(status)
    }

    fn cache_key(&self) -> Option<String> {
        let on_ir = self.on_ir();
        match &self.cache_key {
            Some(key) => Some(format!("{on_ir:?} {key}")),
            // The key stands for those three alone.
            None => (!on_ir.contains(&true)).then(String::new),
        }
    }
}
