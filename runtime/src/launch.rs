//! What is checked before a launch goes to HIP.

use code_object::KernelMetadata;

use crate::error::{Error, Result};

/// The size of a launch, in HIP's types.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
}

impl Shape {
    pub fn new(grid: [isize; 3], block: [isize; 3], shared_bytes: i32) -> Result<Self> {
        let Ok(shared_bytes) = u32::try_from(shared_bytes) else {
            return Err(Error::new(
                format!("it asks for {shared_bytes} bytes of dynamic shared memory"),
                "Ask for 0 or more",
            ));
        };
        for (index, axis) in ['x', 'y', 'z'].into_iter().enumerate() {
            check_axis(axis, grid[index], block[index])?;
        }
        Ok(Self {
            grid: grid.map(|blocks| blocks as u32),
            block: block.map(|threads| threads as u32),
            shared_bytes,
        })
    }

    pub fn check_block(&self, kernel: &KernelMetadata) -> Result<()> {
        let threads: u128 = self.block.map(u128::from).iter().product();
        let limit = kernel.max_work_group_size;
        if threads > limit.into() {
            return Err(Error::new(
                format!("a block has {threads} threads, and it was compiled for at most {limit}"),
                "Use smaller blocks, or raise its known_block_size or max-work-group-size",
            ));
        }
        Ok(())
    }
}

/// A dispatch packet counts an axis's threads in 32 bits. HIP 6 truncates that product in y and z.
fn check_axis(axis: char, blocks: isize, threads: isize) -> Result<()> {
    let cure = if blocks < 0 || threads < 1 {
        "Use 0 or more blocks of 1 or more threads"
    } else if threads.saturating_mul(blocks.max(1)) > u32::MAX as isize {
        "HIP allows 4294967295 threads along an axis: use fewer, and loop in the kernel"
    } else {
        return Ok(());
    };
    let cause = format!("in {axis}, the grid size is {blocks} and the block size is {threads}");
    Err(Error::new(cause, cure))
}

/// HIP reads as many pointers as the kernel has arguments, however many there are.
pub fn check_argument_count(kernel: &KernelMetadata, given: usize) -> Result<()> {
    // HIP fills in the hidden arguments itself.
    let explicit = kernel.arguments.iter().filter(|it| !it.is_hidden());
    let expected = explicit.count();
    if given != expected {
        return Err(Error::new(
            format!("its argument count is {expected}, and the launch passes {given}"),
            "Lower the host and the kernel alike: bare pointers for memrefs in both, or in neither",
        ));
    }
    Ok(())
}
