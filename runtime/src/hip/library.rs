//! Finds and opens the HIP library.

use std::ffi::{CStr, CString, OsStr, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr::{self, NonNull};

use crate::error::{Error, Result};
use crate::settings::{HIP_LIBRARY, ROCM_PATH, Settings};

/// Only development packages have the name without a version.
const NAMES: [&str; 4] = [
    "libamdhip64.so",
    "libamdhip64.so.7",
    "libamdhip64.so.6",
    "libamdhip64.so.5",
];

/// Stays open for good, because HIP has threads of its own.
pub struct Library(NonNull<c_void>);

impl Library {
    pub fn find(settings: &Settings) -> Result<Self> {
        match &settings.hip_library {
            Some(path) => Self::open(path).map_err(|reason| {
                Error::new(
                    format!("cannot load the HIP library that {HIP_LIBRARY} names: {reason}"),
                    "Set it to the path of libamdhip64.so, or unset it",
                )
            }),
            // A second HIP would know nothing of the first one's buffers and streams.
            None => match loaded_hip().and_then(|path| Self::open(&path).ok()) {
                Some(library) => Ok(library),
                None => Self::search(settings.rocm_path.as_deref()),
            },
        }
    }

    fn search(rocm_path: Option<&Path>) -> Result<Self> {
        let mut folders = Vec::new();
        if let Some(root) = rocm_path {
            folders.push(root.join("lib"));
        }
        // With no folder before a name, the dynamic loader does the searching.
        folders.push(PathBuf::new());
        folders.push("/opt/rocm/lib".into());

        let mut first_broken = None;
        for folder in folders {
            for name in NAMES {
                let path = folder.join(name);
                let reason = match Self::open(&path) {
                    Ok(library) => return Ok(library),
                    Err(reason) => reason,
                };
                let is_absent = reason.starts_with(&format!("{}: cannot open", path.display()));
                if !is_absent && first_broken.is_none() {
                    first_broken = Some((path, reason));
                }
            }
        }
        if let Some((path, reason)) = first_broken {
            return Err(Error::new(
                format!("cannot load {}: {reason}", path.display()),
                "Repair the HIP installation, or add what it needs to LD_LIBRARY_PATH",
            ));
        }
        Err(Error::new(
            "cannot find the HIP library, libamdhip64.so",
            format!(
                "Install ROCm's HIP runtime, or say where it is with {ROCM_PATH} or {HIP_LIBRARY}"
            ),
        ))
    }

    /// On failure, gives the dynamic loader's reason.
    fn open(path: &Path) -> std::result::Result<Self, String> {
        let path = CString::new(path.as_os_str().as_bytes()).map_err(|error| error.to_string())?;
        // SAFETY: `path` is a C string.
        let handle = unsafe { libc::dlopen(path.as_ptr(), libc::RTLD_NOW) };
        if let Some(handle) = NonNull::new(handle) {
            return Ok(Self(handle));
        }
        // SAFETY: a failed `dlopen` leaves this thread a reason, which is copied before the next
        // call to the loader.
        let reason = unsafe { CStr::from_ptr(libc::dlerror()) };
        Err(reason.to_string_lossy().into())
    }

    /// Null if the library has no such symbol.
    pub fn symbol(&self, name: &str) -> *mut c_void {
        let Ok(name) = CString::new(name) else {
            return ptr::null_mut();
        };
        // SAFETY: the library is open, and `name` is a C string.
        unsafe { libc::dlsym(self.0.as_ptr(), name.as_ptr()) }
    }
}

/// The HIP that the process has loaded already. PyTorch's wheels, for one, bring their own.
fn loaded_hip() -> Option<PathBuf> {
    unsafe extern "C" fn visit(
        object: *mut libc::dl_phdr_info,
        _: usize,
        found: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader names each object with a C string, and `found` is the variable below.
        let (name, found) = unsafe {
            (
                CStr::from_ptr((*object).dlpi_name),
                &mut *found.cast::<Option<PathBuf>>(),
            )
        };
        let path = Path::new(OsStr::from_bytes(name.to_bytes()));
        if path
            .file_name()
            .is_some_and(|it| it.as_bytes().starts_with(b"libamdhip64"))
        {
            *found = Some(path.into());
        }
        found.is_some().into()
    }
    let mut found: Option<PathBuf> = None;
    // SAFETY: `visit` does not unwind, and `found` outlives the call.
    unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut found).cast()) };
    found
}
