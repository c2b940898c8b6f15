//! Reading a code object as a loader does, from files that are written here field by field.

use mlir_hsaco_code_object::{Elf, loader_metadata};
use object::elf::{EM_AMDGPU, PT_NOTE};
use rmpv::Value;

const HEADER_SIZE: usize = 64;
const SEGMENT_HEADER_SIZE: usize = 56;

fn map<const N: usize>(entries: [(&str, Value); N]) -> Value {
    Value::Map(entries.map(|(key, value)| (key.into(), value)).into())
}

/// Describes one kernel, whose one argument is called `arg`.
fn note(kernel_name: &str) -> Vec<u8> {
    let argument = map([(".name", "arg".into()), (".size", 8.into())]);
    let kernel = map([
        (".name", kernel_name.into()),
        (".args", vec![argument].into()),
    ]);
    let metadata = map([("amdhsa.kernels", vec![kernel].into())]);
    let mut document = Vec::new();
    rmpv::encode::write_value(&mut document, &metadata).unwrap();

    let mut note = [7, document.len() as u32, 32]
        .map(u32::to_le_bytes)
        .concat();
    note.extend(b"AMDGPU\0\0");
    note.extend(document);
    note.resize(note.len().next_multiple_of(4), 0);
    note
}

/// An ELF file with one segment, and no sections.
fn file_of(notes: &[u8]) -> Vec<u8> {
    let mut file = vec![0; HEADER_SIZE + SEGMENT_HEADER_SIZE];
    let notes_offset = file.len();
    let mut set =
        |offset: usize, bytes: &[u8]| file[offset..][..bytes.len()].copy_from_slice(bytes);
    set(0, b"\x7fELF\x02\x01\x01");
    set(18, &EM_AMDGPU.to_le_bytes()); // e_machine
    set(32, &HEADER_SIZE.to_le_bytes()); // e_phoff
    set(54, &[SEGMENT_HEADER_SIZE as u8]); // e_phentsize
    set(56, &[1]); // e_phnum
    set(HEADER_SIZE, &PT_NOTE.to_le_bytes()); // p_type
    set(HEADER_SIZE + 8, &notes_offset.to_le_bytes()); // p_offset
    set(HEADER_SIZE + 32, &notes.len().to_le_bytes()); // p_filesz
    file.extend(notes);
    file
}

#[test]
fn a_loader_needs_no_sections_and_reads_the_first_note() {
    let file = file_of(&[note("first"), note("second")].concat());
    assert_eq!(loader_metadata(&file).unwrap().kernels[0].name, "first");
    assert_eq!(
        Elf::parse(&file)
            .unwrap()
            .metadata()
            .unwrap_err()
            .to_string(),
        "not a valid AMDGPU code object: it has 0 metadata notes, and not one"
    );
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let file = file_of(&[note("first"), note("second")].concat());
    for length in 0..file.len() {
        assert!(loader_metadata(&file[..length]).is_err(), "{length} bytes");
    }
}

#[test]
fn the_name_of_an_argument_may_be_any_bytes() {
    let mut file = file_of(&note("kernel"));
    let name_offset = file.windows(4).position(|it| it == b"\xa3arg").unwrap() + 1;
    file[name_offset] = 0xff;
    let argument = &loader_metadata(&file).unwrap().kernels[0].arguments[0];
    assert_eq!(argument.name.as_deref(), Some("\u{fffd}rg"));
    assert_eq!(argument.size, 8);
}
