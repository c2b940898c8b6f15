//! Changes the metadata and the symbols of relocatable objects, before they are linked.

use object::{LittleEndian as LE, elf::SectionHeader64, pod, read::elf::Sym};
use rmpv::Value;

use crate::elf::Elf;
use crate::error::{Error, Result};
use crate::note;
use std::collections::HashMap;

/// Enough for a note and for a symbol table.
const SECTION_ALIGNMENT: usize = 8;

/// Gives several objects one metadata note between them, in the first. lld would put their notes
/// one after another, and a loader may read only the first. The kernels that `order` names come
/// first, in that order.
pub fn merge_metadata(objects: &mut [Vec<u8>], order: &[String]) -> Result<()> {
    let mut merged = Vec::new();
    let mut header_offsets = Vec::new();
    for object in objects.iter() {
        let (header_offset, entries) = read_entries(object)?;
        header_offsets.push(header_offset);
        merge_entries(&mut merged, entries);
    }
    let places: HashMap<_, _> = order.iter().map(String::as_str).zip(0..).collect();
    list_in(&mut merged, "amdhsa.kernels")?.sort_by_key(|kernel| {
        let place = kernel[".name"].as_str().and_then(|name| places.get(name));
        place.copied().unwrap_or(usize::MAX)
    });

    let mut contents = encode_note(merged)?;
    for (object, header_offset) in objects.iter_mut().zip(header_offsets) {
        replace_section(object, header_offset, &contents)?;
        contents.clear();
    }
    Ok(())
}

/// Takes the arguments of one value kind out of the lists of the kernels at these positions. No
/// other argument moves.
pub fn remove_argument(object: &mut Vec<u8>, kernels: &[usize], value_kind: &str) -> Result<()> {
    let (header_offset, mut entries) = read_entries(object)?;
    let all = list_in(&mut entries, "amdhsa.kernels")?;
    for &position in kernels {
        let Some(Value::Map(kernel)) = all.get_mut(position) else {
            return Err(Error::new(format!("it has no kernel {position}")));
        };
        list_in(kernel, ".args")?.retain(|it| it[".value_kind"].as_str() != Some(value_kind));
    }
    replace_section(object, header_offset, &encode_note(entries)?)
}

/// Gives new names to the symbols that `rename` has one for, in the metadata too.
pub fn rename_symbols(object: &mut Vec<u8>, rename: impl Fn(&str) -> Option<String>) -> Result<()> {
    let elf = Elf::parse(object)?;
    let (table, old_strings) = elf.symbol_table()?;
    let (mut symbols, mut strings) = (table.symbols().to_vec(), old_strings.to_vec());
    for symbol in &mut symbols {
        if let Some(name) = rename(&String::from_utf8_lossy(symbol.name(LE, table.strings())?)) {
            symbol.st_name.set(LE, strings.len() as u32);
            strings.extend(name.bytes().chain([0]));
        }
    }
    let headers = [table.section(), table.string_section()].map(|it| elf.section_header_offset(it));
    // Of a module's objects, only the first has the note.
    let has_metadata = elf.metadata_note().is_ok();
    replace_section(object, headers[0], pod::bytes_of_slice(&symbols))?;
    replace_section(object, headers[1], &strings)?;
    if !has_metadata {
        return Ok(());
    }

    let (header_offset, mut entries) = read_entries(object)?;
    for kernel in list_in(&mut entries, "amdhsa.kernels")? {
        let Value::Map(fields) = kernel else {
            return Err(Error::new("a kernel's metadata is not a map"));
        };
        for (key, value) in fields {
            if matches!(key.as_str(), Some(".name" | ".symbol"))
                && let Some(name) = value.as_str().and_then(&rename)
            {
                *value = name.into();
            }
        }
    }
    replace_section(object, header_offset, &encode_note(entries)?)
}

type Entries = Vec<(Value, Value)>;

/// Where the header of the note's section is, and the metadata.
fn read_entries(object: &[u8]) -> Result<(usize, Entries)> {
    let elf = Elf::parse(object)?;
    let (section, mut document) = elf.metadata_note()?;
    match rmpv::decode::read_value(&mut document).map_err(Error::new)? {
        Value::Map(entries) => Ok((elf.section_header_offset(section), entries)),
        _ => Err(Error::new("its metadata is not a map")),
    }
}

fn encode_note(entries: Entries) -> Result<Vec<u8>> {
    let mut document = Vec::new();
    rmpv::encode::write_value(&mut document, &Value::Map(entries)).map_err(Error::new)?;
    Ok(note::encode_metadata(&document))
}

fn list_in<'a>(entries: &'a mut Entries, key: &str) -> Result<&'a mut Vec<Value>> {
    match entries
        .iter_mut()
        .find(|(name, _)| name.as_str() == Some(key))
    {
        Some((_, Value::Array(list))) => Ok(list),
        _ => Err(Error::new(format!("its metadata has no list {key}"))),
    }
}

/// Adds `more` to `merged`: its lists of kernels and printf formats, and any keys that are new.
fn merge_entries(merged: &mut Entries, more: Entries) {
    for (key, value) in more {
        let Some((_, known)) = merged.iter_mut().find(|(other, _)| *other == key) else {
            merged.push((key, value));
            continue;
        };
        match (key.as_str(), known, value) {
            (Some("amdhsa.kernels"), Value::Array(all), Value::Array(items)) => all.extend(items),
            // Each part of a module has the whole module's formats.
            (Some("amdhsa.printf"), Value::Array(all), Value::Array(items)) if *all != items => {
                all.extend(items)
            }
            _ => {}
        }
    }
}

/// Appends `contents` to the file, and points the section's header at them.
fn replace_section(object: &mut Vec<u8>, header_offset: usize, contents: &[u8]) -> Result<()> {
    let offset = object.len().next_multiple_of(SECTION_ALIGNMENT);
    object.resize(offset, 0);
    object.extend(contents);
    let (header, _) = pod::from_bytes_mut::<SectionHeader64<LE>>(&mut object[header_offset..])
        .map_err(|()| Error::new("a section header is cut off"))?;
    header.sh_offset.set(LE, offset as u64);
    header.sh_size.set(LE, contents.len() as u64);
    Ok(())
}
