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

fn folder_under(root: &Path) -> Option<PathBuf> {
    let multiarch = format!("lib/{}-linux-gnu", env::consts::ARCH);
    let mut parents = ["", "lib", "lib64", &multiarch]
        .map(|it| root.join(it))
        .to_vec();
    for clang in [
        "lib/llvm/lib/clang",
        "llvm/lib/clang",
        "lib64/rocm/llvm/lib/clang",
    ] {
        for version in newest_first(&root.join(clang), "") {
            parents.extend([version.join("lib"), version]);
        }
    }
    parents
        .iter()
        .map(|parent| parent.join("amdgcn/bitcode"))
        .chain([root.to_owned(), root.join("bitcode")])
        .find(|folder| folder.join("ocml.bc").is_file())
}

/// The folder of device libraries, or a sentence on where they are not. With `rocm_path` given,
/// no other place is tried.
pub fn find_device_libraries(rocm_path: Option<PathBuf>) -> Result<PathBuf, String> {
    let searched: Vec<_> = match rocm_path {
        Some(root) => vec![root],
        None => from_environment(["HIP_DEVICE_LIB_PATH", "DEVICE_LIB_PATH"])
            .chain(roots())
            .chain(["/usr/local", "/usr"].map(PathBuf::from))
            .collect(),
    };
    if let Some(folder) = searched.iter().find_map(|root| folder_under(root)) {
        return Ok(path::absolute(&folder).unwrap_or(folder));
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
        ] {
            let root = tempfile::tempdir().unwrap();
            let folder = root.path().join(layout);
            fs::create_dir_all(&folder).unwrap();
            assert!(
                find_device_libraries(Some(root.path().into()))
                    .unwrap_err()
                    .contains("rocm-device-libs")
            );
            fs::write(folder.join("ocml.bc"), "").unwrap();
            assert_eq!(
                find_device_libraries(Some(root.path().into())).unwrap(),
                folder
            );
        }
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
