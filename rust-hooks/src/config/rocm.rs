//! Where ROCm and its device libraries may be.

use std::{
    cmp::Reverse,
    env, fs,
    path::{self, Path, PathBuf},
};

fn from_environment<const N: usize>(names: [&str; N]) -> impl Iterator<Item = PathBuf> {
    names
        .into_iter()
        .filter_map(env::var_os)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

/// The entries of `folder` whose names start with `prefix`, the highest version first.
fn newest_first(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };
    let mut names: Vec<_> = entries
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| name.starts_with(prefix))
        .collect();
    names.sort_by_cached_key(|name| {
        let numbers = name.split(|letter: char| !letter.is_ascii_digit());
        let version: Vec<u32> = numbers.filter_map(|number| number.parse().ok()).collect();
        (Reverse(version), name.clone())
    });
    names.iter().map(|name| folder.join(name)).collect()
}

/// The places where ROCm may be installed, the user's own choice first.
pub fn roots() -> Vec<PathBuf> {
    from_environment(["ROCM_PATH", "ROCM_ROOT", "ROCM_HOME", "HIP_PATH"])
        .chain([PathBuf::from("/opt/rocm")])
        .chain(newest_first("/opt".as_ref(), "rocm-"))
        .chain(from_environment(["CONDA_PREFIX"]))
        .collect()
}

/// Each version's folder in the `lib/clang` folders under `root`, the highest first. But one for a later
/// LLVM than ours comes last, since its bitcode may be beyond us.
fn clang_folders(root: &Path, llvm_major: u32) -> Vec<PathBuf> {
    let mut prefixes = ["lib/llvm", "llvm", "lib64/rocm/llvm", ""]
        .map(|it| root.join(it))
        .to_vec();
    for lib in ["lib", "lib64"] {
        // Debian's are `llvm-17`, and Fedora's `llvm17`.
        prefixes.extend(newest_first(&root.join(lib), "llvm"));
    }
    let mut folders = Vec::new();
    for prefix in prefixes {
        folders.extend(newest_first(&prefix.join("lib/clang"), ""));
        folders.extend(newest_first(&prefix.join("lib64/clang"), ""));
    }
    let major_of = |name: &str| name.split('.').next()?.parse::<u32>().ok();
    let is_later = |folder: &PathBuf| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        major_of(&name) > Some(llvm_major)
    };
    folders.sort_by_key(is_later);
    folders
}

fn folder_under(
    root: &Path,
    llvm_major: u32,
    is_usable: &mut dyn FnMut(&Path) -> bool,
) -> Option<PathBuf> {
    let multiarch = format!("lib/{}-linux-gnu", env::consts::ARCH);
    let bitcode_in = |parent: PathBuf| parent.join("amdgcn/bitcode");
    let mut has_libraries =
        |folder: &PathBuf| folder.join("ocml.bc").is_file() && is_usable(folder);
    let plain = ["", "lib", "lib64", &multiarch, "lib/llvm", "llvm"].map(|it| root.join(it));
    // Those first, since the search for the others lists large folders.
    plain
        .into_iter()
        .map(bitcode_in)
        .find(&mut has_libraries)
        .or_else(|| {
            clang_folders(root, llvm_major)
                .into_iter()
                .flat_map(|version| [version.join("lib"), version])
                .map(bitcode_in)
                .chain([root.to_owned(), root.join("bitcode")])
                .find(has_libraries)
        })
}

/// The folder of device libraries, or a sentence on where they are not. With `rocm_path` given,
/// no other place is tried. A folder that `can_read` refuses is passed over. The build script calls this too, to find what to carry.
pub fn find_installed_libraries(
    rocm_path: Option<PathBuf>,
    llvm_major: u32,
    can_read: &dyn Fn(&Path) -> bool,
) -> Result<PathBuf, String> {
    let searched: Vec<_> = match rocm_path {
        Some(root) => vec![root],
        None => from_environment(["HIP_DEVICE_LIB_PATH", "DEVICE_LIB_PATH"])
            .chain(roots())
            .chain(["/usr/local", "/usr"].map(PathBuf::from))
            .collect(),
    };
    let mut unreadable = None;
    let mut is_usable = |folder: &Path| {
        let can_read = can_read(folder);
        if !can_read {
            unreadable.get_or_insert(folder.to_owned());
        }
        can_read
    };
    let mut roots = searched.iter();
    if let Some(folder) = roots.find_map(|root| folder_under(root, llvm_major, &mut is_usable)) {
        return Ok(path::absolute(&folder).unwrap_or(folder));
    }
    if let Some(folder) = unreadable {
        return Err(format!(
            "those in '{}' are damaged, or from a newer LLVM than {llvm_major}. Point rocm-path \
             or ROCM_PATH at others",
            folder.display()
        ));
    }
    let places: Vec<_> = searched
        .iter()
        .map(|root| format!("'{}'", root.display()))
        .collect();
    Err(format!(
        "ocml.bc is not under {}. Install the package rocm-device-libs (Debian, conda-forge or \
         ROCm), or point rocm-path or ROCM_PATH at it",
        places.join(", ")
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_each_layout() {
        for layout in [
            "",
            "amdgcn/bitcode",
            "lib/amdgcn/bitcode",
            "lib/llvm/lib/clang/19/lib/amdgcn/bitcode",
            "lib/llvm-17/lib/clang/17/amdgcn/bitcode",
            "lib/clang/18/amdgcn/bitcode",
            "lib64/llvm18/lib/clang/18/amdgcn/bitcode",
            "lib/llvm/amdgcn/bitcode",
        ] {
            let root = tempfile::tempdir().unwrap();
            let folder = root.path().join(layout);
            fs::create_dir_all(&folder).unwrap();
            assert!(
                find_installed_libraries(Some(root.path().into()), 22, &|_| true)
                    .unwrap_err()
                    .contains("rocm-device-libs")
            );
            fs::write(folder.join("ocml.bc"), "").unwrap();
            assert_eq!(
                find_installed_libraries(Some(root.path().into()), 22, &|_| true).unwrap(),
                folder
            );
        }
    }

    #[test]
    fn takes_the_newest_libraries_that_it_can_read() {
        let root = tempfile::tempdir().unwrap();
        let folders = [9, 17, 99].map(|it| {
            root.path()
                .join(format!("lib/llvm-{it}/lib/clang/{it}/amdgcn/bitcode"))
        });
        for folder in &folders {
            fs::create_dir_all(folder).unwrap();
            fs::write(folder.join("ocml.bc"), "").unwrap();
        }
        assert_eq!(
            folder_under(root.path(), 22, &mut |_| true).unwrap(),
            folders[1]
        );
    }

    #[test]
    fn versions_sort_as_numbers() {
        let opt = tempfile::tempdir().unwrap();
        for name in ["rocm-6.9.0", "rocm-6.10.1", "other"] {
            fs::create_dir(opt.path().join(name)).unwrap();
        }
        let expected = ["rocm-6.10.1", "rocm-6.9.0"].map(|name| opt.path().join(name));
        assert_eq!(newest_first(opt.path(), "rocm-"), expected);
    }
}
