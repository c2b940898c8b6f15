//! Clang offload bundles, from which HIP picks the code object for its GPU.
//!
//! After the magic string come the number of entries, a header for each, and their contents.

const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
/// The offset and size of the contents, and the length of the id that follows.
const ENTRY_HEADER_SIZE: usize = 3 * size_of::<u64>();
/// HIP loads an entry where it lies, so each starts on a page.
const ALIGNMENT: usize = 4096;

/// Packs one module's code objects, each given with its target id, into a clang offload bundle.
pub fn bundle<'a>(objects: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    // The format wants a host entry, which may be empty.
    let host_id = format!("host-{}-unknown-linux-gnu-", std::env::consts::ARCH);
    let mut entries: Vec<(String, &[u8])> = vec![(host_id, &[])];
    for (target_id, contents) in objects {
        entries.push((format!("hipv4-amdgcn-amd-amdhsa--{target_id}"), contents));
    }

    let mut bytes = MAGIC.to_vec();
    push_word(&mut bytes, entries.len());
    let mut end = bytes.len();
    for (id, _) in &entries {
        end += ENTRY_HEADER_SIZE + id.len();
    }
    for (id, contents) in &entries {
        let offset = end.next_multiple_of(ALIGNMENT);
        end = offset + contents.len();
        for word in [offset, contents.len(), id.len()] {
            push_word(&mut bytes, word);
        }
        bytes.extend(id.as_bytes());
    }
    for (_, contents) in entries {
        bytes.resize(bytes.len().next_multiple_of(ALIGNMENT), 0);
        bytes.extend(contents);
    }
    bytes
}

/// Whether `bytes` starts as an uncompressed clang offload bundle does.
pub fn is_bundle(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// The code objects in an uncompressed clang offload bundle, or `None` if `bytes` is not one.
pub fn unbundle(bytes: &[u8]) -> Option<Vec<&[u8]>> {
    let mut rest = bytes.strip_prefix(MAGIC)?;
    let mut objects = Vec::new();
    for _ in 0..take_word(&mut rest)? {
        let offset = take_word(&mut rest)?;
        let size = take_word(&mut rest)?;
        let id_size = take_word(&mut rest)?;
        let id = rest.split_off(..id_size)?;
        if !id.starts_with(b"host-") {
            objects.push(bytes.get(offset..)?.get(..size)?);
        }
    }
    Some(objects)
}

fn push_word(bytes: &mut Vec<u8>, word: usize) {
    bytes.extend((word as u64).to_le_bytes());
}

fn take_word(bytes: &mut &[u8]) -> Option<usize> {
    let (word, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    usize::try_from(u64::from_le_bytes(*word)).ok()
}
