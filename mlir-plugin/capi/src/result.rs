//! `MlirHsacoResult`.

use crate::{
    error::diagnostic,
    text::{Text, bytes, for_c},
};
use hsaco::{CodeObject, internal::without_repeats};
use std::{
    ffi::{CString, c_char, c_int},
    ptr,
    sync::OnceLock,
};

struct Entry {
    object: CodeObject,
    module: CString,
    chip: CString,
    report: OnceLock<CString>,
    isa: OnceLock<CString>,
    llvm_ir: OnceLock<CString>,
    listing_error: OnceLock<CString>,
}

impl Entry {
    /// It is made on first use, and is empty if the object cannot be read.
    fn report(&self) -> &CString {
        self.report.get_or_init(|| match self.object.report() {
            Ok(report) => for_c(&report.to_json()),
            Err(_) => CString::default(),
        })
    }
}

pub struct CompileResult {
    entries: Vec<Entry>,
    warnings: CString,
}

impl CompileResult {
    pub fn new(objects: Vec<CodeObject>) -> Self {
        let (mut entries, mut warnings) = (Vec::new(), Vec::new());
        for object in objects {
            warnings.extend(object.warnings().iter().map(|it| format!("{it}\n")));
            entries.push(Entry {
                module: for_c(object.module_name()),
                chip: for_c(object.chip()),
                report: OnceLock::new(),
                isa: OnceLock::new(),
                llvm_ir: OnceLock::new(),
                listing_error: OnceLock::new(),
                object,
            });
        }
        Self {
            entries,
            warnings: for_c(&without_repeats(warnings).concat()),
        }
    }

    pub fn into_first(mut self) -> CodeObject {
        self.entries.swap_remove(0).object
    }
}

fn entry(result: Option<&CompileResult>, index: usize) -> Option<&Entry> {
    result?.entries.get(index)
}

fn pointer<T>(
    result: Option<&CompileResult>,
    index: usize,
    part: fn(&Entry) -> *const T,
) -> *const T {
    entry(result, index).map_or(ptr::null(), part)
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoResultCount(result: Option<&CompileResult>) -> usize {
    result.map_or(0, |result| result.entries.len())
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoResultData(result: Option<&CompileResult>, index: usize) -> *const u8 {
    pointer(result, index, |entry| entry.object.bytes().as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoResultSize(result: Option<&CompileResult>, index: usize) -> usize {
    entry(result, index).map_or(0, |entry| entry.object.bytes().len())
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoResultModule(result: Option<&CompileResult>, index: usize) -> *const c_char {
    pointer(result, index, |entry| entry.module.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoResultChip(result: Option<&CompileResult>, index: usize) -> *const c_char {
    pointer(result, index, |entry| entry.chip.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoResultReport(result: Option<&CompileResult>, index: usize) -> *const c_char {
    pointer(result, index, |entry| entry.report().as_ptr())
}

impl Entry {
    fn listing(&self, kept: &OnceLock<CString>, text: hsaco::Result<&str>) -> *const c_char {
        match text {
            Ok(text) => kept.get_or_init(|| for_c(text)).as_ptr(),
            Err(error) => {
                _ = self.listing_error.set(for_c(&error.to_string()));
                ptr::null()
            }
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoResultIsa(result: Option<&CompileResult>, index: usize) -> *const c_char {
    pointer(result, index, |it| it.listing(&it.isa, it.object.try_isa()))
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoResultLlvmIr(result: Option<&CompileResult>, index: usize) -> *const c_char {
    pointer(result, index, |it| {
        it.listing(&it.llvm_ir, it.object.try_llvm_ir())
    })
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoResultListingError(
    result: Option<&CompileResult>,
    index: usize,
) -> *const c_char {
    pointer(result, index, |it| {
        it.listing_error
            .get()
            .map_or(ptr::null(), |text| text.as_ptr())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn mlirHsacoResultSetData(
    result: &mut CompileResult,
    data: *const u8,
    size: usize,
) {
    // SAFETY: C passes the bytes as their address and their size, and keeps them for the call.
    let copy = unsafe { bytes(data, size) }.to_vec();
    result.entries[0].object.set_bytes(copy);
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoResultEmit(
    result: &mut CompileResult,
    severity: c_int,
    message: Text,
    symbol: Text,
) {
    let diagnostic = diagnostic(severity, message, symbol.optional());
    result.entries[0].object.emit(diagnostic);
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoResultWarnings(result: Option<&CompileResult>) -> *const c_char {
    result.map_or(c"", |result| &result.warnings).as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoResultDestroy(_: Option<Box<CompileResult>>) {}
