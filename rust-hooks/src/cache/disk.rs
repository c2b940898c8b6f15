//! The cache in a folder, which many processes may share without locks.
//!
//! An entry is the file `KEY.hsaco-cache` or `KEY.hsaco-manifest`: [`MAGIC`], the format version, a
//! checksum of the key and the payload, and the payload. It appears by a rename, and its
//! modification time is its last use. Any failure to read one is a miss.

use super::{Key, Kind};
use crate::{
    config::Options,
    support::{PARTIAL_SUFFIX, replace_file},
};
use std::{
    env,
    fs::{self, DirBuilder, File},
    io::{self, Read},
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

const MAGIC: &[u8; 16] = b"mlir-hsaco cache";
const FORMAT_VERSION: u32 = 1;
/// After this long, a partial file's writer is taken to be dead.
const PARTIAL_LIFETIME: Duration = Duration::from_secs(3600);
/// How often the folder is measured while as many bytes are written as it may hold.
const TRIMS_PER_FILL: u64 = 256;

/// A cache folder.
#[derive(Clone, Debug)]
pub struct DiskCache {
    folder: PathBuf,
    limit: u64,
}

/// What a cache folder holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DiskUsage {
    /// The number of results.
    pub entries: u64,
    /// Their size, with that of the manifests that lead to them.
    pub bytes: u64,
}

struct OwnFile {
    path: PathBuf,
    bytes: u64,
    used: SystemTime,
    /// `None` for one that is being written.
    kind: Option<Kind>,
}

impl Kind {
    fn suffix(self) -> &'static str {
        match self {
            Self::Result => ".hsaco-cache",
            Self::Manifest => ".hsaco-manifest",
        }
    }
}

impl OwnFile {
    /// The file, if it is named as an entry is, or as one that is being written.
    fn recognize(entry: fs::DirEntry) -> Option<Self> {
        let name = entry.file_name().into_string().ok()?;
        let (key, suffix) = name.split_at_checked(2 * blake3::OUT_LEN)?;
        let kinds = [Kind::Result, Kind::Manifest];
        let kind = kinds.into_iter().find(|kind| kind.suffix() == suffix);
        if Key::from_hex(key).is_err() || kind.is_none() && !suffix.ends_with(PARTIAL_SUFFIX) {
            return None;
        }
        let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        Some(Self {
            path: entry.path(),
            bytes: metadata.len(),
            used: metadata.modified().ok()?,
            kind,
        })
    }

    /// The name alone does not prove that we wrote it.
    fn remove(&self) -> io::Result<()> {
        let mut start = Vec::new();
        File::open(&self.path)?
            .take(MAGIC.len() as u64)
            .read_to_end(&mut start)?;
        if !MAGIC.starts_with(&start) {
            return Ok(());
        }
        fs::remove_file(&self.path)
    }
}

fn checksum(key: Key, payload: &[u8]) -> [u8; 32] {
    blake3::keyed_hash(key.as_bytes(), payload).into()
}

impl DiskCache {
    /// The folder of `cache-dir`, or else of `MLIR_HSACO_CACHE_DIR`.
    pub fn from_options(options: &Options) -> Option<Self> {
        let variable = env::var_os("MLIR_HSACO_CACHE_DIR").filter(|folder| !folder.is_empty());
        Some(Self {
            folder: options.cache_dir().or(variable.map(PathBuf::from))?,
            limit: options.cache_size(),
        })
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The most bytes that it may hold.
    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// What it holds. A folder that does not exist holds nothing.
    pub fn usage(&self) -> io::Result<DiskUsage> {
        let files = self.own_files()?;
        let results = files.iter().filter(|file| file.kind == Some(Kind::Result));
        Ok(DiskUsage {
            entries: results.count() as u64,
            bytes: files.iter().map(|file| file.bytes).sum(),
        })
    }

    /// Removes every entry, and no other file.
    pub fn clear(&self) -> io::Result<()> {
        for file in self.own_files()? {
            match file.remove() {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }

    fn path(&self, kind: Kind, key: Key) -> PathBuf {
        self.folder.join(format!("{key}{}", kind.suffix()))
    }

    /// Marks the entry as used. Returns whether it exists.
    pub(super) fn touch(&self, kind: Kind, key: Key) -> bool {
        // Opening a pipe of that name would never return.
        let path = self.path(kind, key);
        let exists = path.is_file();
        if exists {
            _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
        }
        exists
    }

    pub(super) fn load(&self, kind: Kind, key: Key) -> Option<Vec<u8>> {
        if !self.touch(kind, key) {
            return None;
        }
        let entry = fs::read(self.path(kind, key)).ok()?;
        let rest = entry.strip_prefix(MAGIC)?;
        let rest = rest.strip_prefix(&FORMAT_VERSION.to_le_bytes())?;
        let (sum, payload) = rest.split_first_chunk()?;
        (*sum == checksum(key, payload)).then(|| payload.to_vec())
    }

    pub(super) fn store(&self, kind: Kind, key: Key, payload: &[u8]) -> io::Result<()> {
        let version = FORMAT_VERSION.to_le_bytes();
        let entry = [MAGIC, &version[..], &checksum(key, payload), payload].concat();
        let size = entry.len() as u64;
        if size <= self.limit {
            // A team can share a folder of its own making.
            DirBuilder::new()
                .recursive(true)
                .mode(0o700)
                .create(&self.folder)?;
            replace_file(&self.path(kind, key), &entry, &format!("{key}."))?;
        }
        self.trim_now_and_then(key, size);
        Ok(())
    }

    /// Listing the folder is slow, so only some writes trim it. The key's hash picks them. The room
    /// that a trim leaves lasts until the next one, except with odds below 1 in 10^10.
    fn trim_now_and_then(&self, key: Key, written: u64) {
        let lot = u64::from_le_bytes(*key.as_bytes().first_chunk().expect("a key has 32 bytes"));
        let stake = written.saturating_mul(TRIMS_PER_FILL);
        if stake >= self.limit.saturating_mul(4) {
            // Entries this large are always picked, so no room need be left.
            self.trim(self.limit);
        } else if lot % self.limit < stake {
            self.trim(self.limit / 10 * 9);
        }
    }

    fn trim(&self, limit: u64) {
        let mut files = self.own_files().unwrap_or_default();
        files.sort_by_key(|file| file.used);
        let mut total: u64 = files.iter().map(|file| file.bytes).sum();
        for file in files {
            let is_due = if file.kind.is_none() {
                file.used.elapsed().is_ok_and(|age| age > PARTIAL_LIFETIME)
            } else {
                total > limit
            };
            if is_due {
                // If it fails, another process was first, or the file is not ours to count.
                _ = file.remove();
                total -= file.bytes;
            }
        }
    }

    fn own_files(&self) -> io::Result<Vec<OwnFile>> {
        let listing = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            listing => listing?,
        };
        Ok(listing.flatten().filter_map(OwnFile::recognize).collect())
    }
}
