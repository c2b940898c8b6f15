//! An AMDGPU ELF file as a linker sees it, through its sections.

use std::collections::BTreeMap;

use object::elf::{EM_AMDGPU, FileHeader64, SHT_DYNSYM, SHT_SYMTAB, SectionHeader64, Sym64};
use object::read::elf::{FileHeader, SectionHeader, SectionTable, Sym, SymbolTable};
use object::{LittleEndian as LE, SectionIndex};

use crate::error::{Error, Result};
use crate::metadata::Metadata;
use crate::note;
use crate::target_id::target_id;

/// A code object, or a relocatable object for one.
pub struct Elf<'a> {
    bytes: &'a [u8],
    header: &'a FileHeader64<LE>,
    sections: SectionTable<'a, FileHeader64<LE>>,
}

/// An entry of a symbol table.
pub struct Symbol<'a> {
    /// Whether this file defines it.
    pub is_defined: bool,
    /// Whether it is marked as one.
    pub is_function: bool,
    /// In bytes.
    pub size: u64,
    /// The greatest power of two that its address is sure to be a multiple of.
    pub alignment: u64,
    /// Whether other files can refer to it.
    pub is_global: bool,
    /// Its contents. Empty if the file does not hold them.
    pub bytes: &'a [u8],
}

pub fn parse_header(bytes: &[u8]) -> Result<&FileHeader64<LE>> {
    let header = FileHeader64::<LE>::parse(bytes)?;
    if header.e_machine(LE) != EM_AMDGPU {
        return Err(Error::new("it is an ELF file for another machine"));
    }
    Ok(header)
}

impl<'a> Elf<'a> {
    /// Reads the header and the section table.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let header = parse_header(bytes)?;
        let sections = header.sections(LE, bytes)?;
        Ok(Self {
            bytes,
            header,
            sections,
        })
    }

    /// The version that the header's ABI version stands for.
    pub fn code_object_version(&self) -> u32 {
        u32::from(self.header.e_ident.abi_version) + 2
    }

    /// The target id, such as `gfx90a:xnack+`, if the header's flags name a processor that is known.
    pub fn target_id(&self) -> Option<String> {
        let mut flags = self.header.e_flags(LE);
        // Before version 4, the modes had other bits and no "either".
        if self.code_object_version() < 4 {
            flags &= 0xff;
        }
        target_id(flags)
    }

    /// Decodes the metadata note. There must be exactly one.
    pub fn metadata(&self) -> Result<Metadata> {
        let (_section, document) = self.metadata_note()?;
        Metadata::decode(document)
    }

    /// The section of the one metadata note, and the note's MessagePack document.
    pub(crate) fn metadata_note(&self) -> Result<(SectionIndex, &'a [u8])> {
        let mut found = Vec::new();
        for (index, section) in self.sections.enumerate() {
            let Some(notes) = section.notes(LE, self.bytes)? else {
                continue;
            };
            for note in notes {
                let note = note?;
                if note::is_metadata(&note) {
                    found.push((index, note.desc()));
                }
            }
        }
        let [only] = found[..] else {
            let count = found.len();
            return Err(Error::new(format!(
                "it has {count} metadata notes, and not one"
            )));
        };
        Ok(only)
    }

    pub(crate) fn section_header_offset(&self, section: SectionIndex) -> usize {
        self.header.e_shoff(LE) as usize + section.0 * size_of::<SectionHeader64<LE>>()
    }

    /// The symbols that a linker sees, and the strings that their names are in.
    pub(crate) fn symbol_table(&self) -> Result<(SymbolTable<'a, FileHeader64<LE>>, &'a [u8])> {
        let table = self.sections.symbols(LE, self.bytes, SHT_SYMTAB)?;
        let strings = self.sections.section(table.string_section())?;
        Ok((table, strings.data(LE, self.bytes)?))
    }

    /// The symbols that a loader sees, by name.
    pub fn dynamic_symbols(&self) -> Result<BTreeMap<String, Symbol<'a>>> {
        self.symbols_of(SHT_DYNSYM)
    }

    /// The dynamic symbols, and the internal ones unless they were stripped.
    pub fn all_symbols(&self) -> Result<BTreeMap<String, Symbol<'a>>> {
        let mut symbols = self.symbols_of(SHT_SYMTAB)?;
        symbols.extend(self.dynamic_symbols()?);
        Ok(symbols)
    }

    fn symbols_of(&self, section_type: u32) -> Result<BTreeMap<String, Symbol<'a>>> {
        let table = self.sections.symbols(LE, self.bytes, section_type)?;
        let mut symbols = BTreeMap::new();
        // The first entry is the null symbol.
        for entry in table.iter().skip(1) {
            let name = String::from_utf8_lossy(table.symbol_name(LE, entry)?);
            let symbol = Symbol {
                is_defined: !entry.is_undefined(LE),
                is_function: entry.st_type() == object::elf::STT_FUNC,
                size: entry.st_size(LE),
                alignment: self.alignment_of(entry).unwrap_or(1),
                is_global: !entry.is_local(),
                bytes: self.contents_of(entry).unwrap_or_default(),
            };
            symbols.insert(name.into_owned(), symbol);
        }
        Ok(symbols)
    }

    fn alignment_of(&self, symbol: &Sym64<LE>) -> Option<u64> {
        let index = SectionIndex(symbol.st_shndx(LE).into());
        let of_section = self.sections.section(index).ok()?.sh_addralign(LE).max(1);
        Some(1 << (symbol.st_value(LE) | of_section).trailing_zeros())
    }

    fn contents_of(&self, symbol: &Sym64<LE>) -> Option<&'a [u8]> {
        let index = SectionIndex(symbol.st_shndx(LE).into());
        let section = self.sections.section(index).ok()?;
        let start = symbol.st_value(LE).checked_sub(section.sh_addr(LE))? as usize;
        let data = section.data(LE, self.bytes).ok()?;
        data.get(start..)?.get(..symbol.st_size(LE) as usize)
    }
}

/// A word of a kernel descriptor or of code, or 0 if the bytes end before it does.
pub fn word_at(bytes: &[u8], offset: usize) -> u32 {
    let word = bytes.get(offset..).and_then(<[u8]>::first_chunk);
    word.map_or(0, |&word| u32::from_le_bytes(word))
}
