//! A code object as a loader sees it, through its segments.

use object::LittleEndian as LE;
use object::elf::{FileHeader64, PT_NOTE};
use object::read::elf::{FileHeader, NoteIterator, ProgramHeader};

use crate::elf::parse_header;
use crate::error::{Error, Result};
use crate::metadata::Metadata;
use crate::note;

/// The first metadata note in the segments of a code object, which may have lost its sections.
///
/// It also checks that both tables and every segment lie within `bytes`, because HIP is given no
/// length with an image and trusts its headers.
pub fn loader_metadata(bytes: &[u8]) -> Result<Metadata> {
    let header = parse_header(bytes)?;
    header.section_headers(LE, bytes)?;
    let mut document = None;
    for segment in header.program_headers(LE, bytes)? {
        let Ok(contents) = segment.data(LE, bytes) else {
            return Err(Error::new("a segment is cut off"));
        };
        if document.is_none() && segment.p_type(LE) == PT_NOTE {
            document = first_metadata_note(contents);
        }
    }
    let Some(document) = document else {
        return Err(Error::new("no segment has a metadata note"));
    };
    Metadata::decode(document)
}

fn first_metadata_note(segment: &[u8]) -> Option<&[u8]> {
    let notes = NoteIterator::<FileHeader64<LE>>::new(LE, note::ALIGNMENT as u64, segment);
    for note in notes.ok()? {
        let note = note.ok()?;
        if note::is_metadata(&note) {
            return Some(note.desc());
        }
    }
    None
}
