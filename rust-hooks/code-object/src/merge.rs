//! Gives several relocatable objects one metadata note between them. lld would put their notes one
//! after another, and a loader may read only the first.

use object::{LittleEndian as LE, elf::SectionHeader64, pod};
use rmpv::Value;

use crate::elf::Elf;
use crate::error::{Error, Result};
use crate::note;

/// Puts the merged note in the first object, and empties the others' note sections.
pub fn merge_metadata(objects: &mut [Vec<u8>]) -> Result<()> {
    let mut merged = Vec::new();
    let mut header_offsets = Vec::new();
    for object in objects.iter() {
        let elf = Elf::parse(object)?;
        let (section, mut document) = elf.metadata_note()?;
        header_offsets.push(elf.section_header_offset(section));
        let metadata = rmpv::decode::read_value(&mut document).map_err(Error::new)?;
        let Value::Map(entries) = metadata else {
            return Err(Error::new("its metadata is not a map"));
        };
        merge_entries(&mut merged, entries);
    }

    let mut document = Vec::new();
    rmpv::encode::write_value(&mut document, &Value::Map(merged)).map_err(Error::new)?;
    let mut contents = note::encode_metadata(&document);
    for (object, header_offset) in objects.iter_mut().zip(header_offsets) {
        replace_section(object, header_offset, &contents)?;
        contents.clear();
    }
    Ok(())
}

/// Adds `more` to `merged`: its lists of kernels and printf formats, and any keys that are new.
fn merge_entries(merged: &mut Vec<(Value, Value)>, more: Vec<(Value, Value)>) {
    for (key, value) in more {
        let Some((_, known)) = merged.iter_mut().find(|(other, _)| *other == key) else {
            merged.push((key, value));
            continue;
        };
        let is_list = matches!(key.as_str(), Some("amdhsa.kernels" | "amdhsa.printf"));
        if is_list && let (Value::Array(all), Value::Array(items)) = (known, value) {
            all.extend(items);
        }
    }
}

/// Appends `contents` to the file, and points the section's header at them.
fn replace_section(object: &mut Vec<u8>, header_offset: usize, contents: &[u8]) -> Result<()> {
    let offset = object.len().next_multiple_of(note::ALIGNMENT);
    object.resize(offset, 0);
    object.extend(contents);
    let (header, _) = pod::from_bytes_mut::<SectionHeader64<LE>>(&mut object[header_offset..])
        .map_err(|()| Error::new("a section header is cut off"))?;
    header.sh_offset.set(LE, offset as u64);
    header.sh_size.set(LE, contents.len() as u64);
    Ok(())
}
