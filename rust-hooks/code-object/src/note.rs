//! The ELF note that holds the metadata.

use object::LittleEndian as LE;
use object::elf::FileHeader64;
use object::read::elf::Note;

const OWNER: &[u8] = b"AMDGPU";
const NT_AMDGPU_METADATA: u32 = 32;

/// Of a note, and of its name and its description.
pub const ALIGNMENT: usize = 4;

pub fn is_metadata(note: &Note<FileHeader64<LE>>) -> bool {
    note.name() == OWNER && note.n_type(LE) == NT_AMDGPU_METADATA
}

/// Wraps a MessagePack document in a metadata note.
pub fn encode_metadata(document: &[u8]) -> Vec<u8> {
    let name = [OWNER, b"\0"].concat();
    let header = [name.len() as u32, document.len() as u32, NT_AMDGPU_METADATA];
    let mut note = header.map(u32::to_le_bytes).concat();
    for part in [&name, document] {
        note.extend(part);
        note.resize(note.len().next_multiple_of(ALIGNMENT), 0);
    }
    note
}
