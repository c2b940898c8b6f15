//! Naming files after users' text, and writing them whole.

use super::Result;
use std::{
    fs::{self, File, Permissions},
    io::{self, Write},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    time::SystemTime,
};

/// `MODULE.CHIP`, with `%XX` for each byte that is not safe in a file's name. Different modules and
/// chips get different stems.
pub fn file_stem(module: &str, chip: &str) -> String {
    const LONGEST: usize = 150;
    let escape = |(index, byte): (usize, u8)| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => char::from(byte).into(),
        b'-' | b'.' if index > 0 => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    let mut name: String = module.bytes().enumerate().map(escape).collect();
    if name.len() > LONGEST || name.is_empty() {
        name.truncate(LONGEST);
        name = format!("{name}~{}", &blake3::hash(module.as_bytes()).to_hex()[..16]);
    }
    format!("{name}.{}", chip.replace(':', "_"))
}

/// The end of the name of a file that is still being written.
pub const PARTIAL_SUFFIX: &str = ".hsaco-partial";

/// Writes a file beside `path`, whose name starts with `partial_prefix`, and renames it. So no
/// reader sees a part of it.
pub fn replace_file(path: &Path, bytes: &[u8], partial_prefix: &str) -> io::Result<()> {
    let mut file = tempfile::Builder::new()
        .prefix(partial_prefix)
        .suffix(PARTIAL_SUFFIX)
        // The umask decides who may read it, as for any new file.
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder_of(path))?;
    if let Ok(replaced) = path.metadata() {
        // A file system without modes refuses this, and loses nothing.
        _ = file.as_file().set_permissions(replaced.permissions());
    }
    file.write_all(bytes)?;
    // The file system's own clock is too coarse to order a cache's entries.
    _ = file.as_file().set_modified(SystemTime::now());
    file.persist(path)?;
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if folder != Path::new("") => folder,
        _ => Path::new("."),
    }
}

/// Where a chain of links ends, whether or not a file is there, so that no link is replaced. `None`
/// for a link like `/dev/stderr`, which stands for an open file and not for its name.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    // Linux's own limit.
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else {
            return Ok(Some(path));
        };
        let folder = folder_of(&path).canonicalize()?;
        if folder.starts_with("/proc") {
            return Ok(None);
        }
        path = folder.join(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Writes a file that the user has asked for, whole or not at all.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        // A device or a pipe cannot be replaced.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return fs::write(path, bytes);
        }
        let Some(path) = follow_links(path)? else {
            // Whoever opened it has emptied it, or means it to be added to.
            return File::options().append(true).open(path)?.write_all(bytes);
        };
        fs::create_dir_all(folder_of(&path))?;
        replace_file(&path, bytes, ".")
    };
    write().map_err(|error| format!("cannot write '{}': {error}", path.display()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_in_their_folder_and_apart() {
        let long = "x".repeat(300);
        let names = [
            "..",
            "../m",
            "a/b",
            "a%2Fb",
            "-rf",
            "é",
            "",
            &long,
            &format!("{long}y"),
        ];
        let stems = names.map(|name| file_stem(name, "gfx90a:xnack+"));
        for (index, stem) in stems.iter().enumerate() {
            assert!(
                !stem.contains(['/', ':']) && !stem.starts_with(['.', '-']) && stem.len() < 200
            );
            assert!(!stems[..index].contains(stem));
        }
    }
}
