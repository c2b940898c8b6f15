//! Finished code, as the disassembler writes it.

pub struct IsaInstruction<'a> {
    /// In bytes, from the start of its function.
    offset: usize,
    pub mnemonic: &'a str,
    pub operands: Vec<&'a str>,
    /// What follows the operands, such as `offset:16 nt`.
    pub modifiers: &'a str,
}

/// A run of vector or accumulation registers.
#[derive(Clone, Copy, PartialEq)]
pub struct Registers {
    file: char,
    first: u32,
    last: u32,
}

impl<'a> IsaInstruction<'a> {
    pub fn parse(offset: usize, line: &'a str) -> Self {
        let (mnemonic, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let mut operands: Vec<_> = rest.split(", ").collect();
        let last = operands.pop().unwrap_or_default();
        let (last, modifiers) = last.split_once(' ').unwrap_or((last, ""));
        operands.push(last);
        Self {
            offset,
            mnemonic,
            operands,
            modifiers,
        }
    }

    /// Those of an operand such as `-|v3.h|` or `a[4:7]`.
    pub fn registers(&self, index: usize) -> Option<Registers> {
        let operand = self.operands.get(index)?.trim_start_matches("sext(");
        let operand = operand.trim_matches(['-', '|', ')']);
        let file = operand.chars().next().filter(|it| "va".contains(*it))?;
        let numbers = operand[1..].trim_matches(['[', ']', '.', 'l', 'h']);
        let (first, last) = numbers.split_once(':').unwrap_or((numbers, numbers));
        Some(Registers {
            file,
            first: first.parse().ok()?,
            last: last.parse().ok()?,
        })
    }

    pub fn wait_states(&self) -> u32 {
        match self.mnemonic {
            "s_nop" => 1 + self.operands[0].parse().unwrap_or(0),
            _ => 1,
        }
    }

    /// A branch's operand counts words from its end, in 16 signed bits.
    fn branch_target(&self) -> Option<usize> {
        if !super::is_among(self.mnemonic, &["s_branch", "s_cbranch*"]) {
            return None;
        }
        let words = self.operands[0].parse::<i32>().ok()? as i16;
        (self.offset + 4).checked_add_signed(4 * isize::from(words))
    }
}

impl Registers {
    pub fn count(self) -> u32 {
        self.last - self.first + 1
    }

    pub fn overlap(self, other: Self) -> bool {
        self.file == other.file && self.first <= other.last && other.first <= self.last
    }
}

/// The positions of the instructions that may run next.
pub fn successors(code: &[IsaInstruction], index: usize) -> Vec<usize> {
    let mut next = Vec::new();
    let is_end = ["s_branch", "s_endpgm", "s_setpc_b64"].contains(&code[index].mnemonic);
    if !is_end && index + 1 < code.len() {
        next.push(index + 1);
    }
    if let Some(target) = code[index].branch_target() {
        next.extend(code.binary_search_by_key(&target, |it| it.offset));
    }
    next
}
