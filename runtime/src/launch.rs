//! What is checked before a launch goes to HIP.

use code_object::KernelMetadata;

use crate::device::Device;
use crate::error::{Error, Result};
use crate::hip::Hip;

const MAX_BLOCKS_X: u32 = i32::MAX as u32;
/// What every chip and every HIP allows in y and z. From gfx12 on, those block ids have 16 bits.
const MAX_BLOCKS_YZ: u32 = 1 << 16;
/// What HIP 6.0 to 6.3 allow in y and z.
const MAX_BLOCKS_YZ_HIP_6: u32 = MAX_BLOCKS_X / 1024;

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

    pub fn check_grid(&self, hip: &Hip, chip: &str) -> Result<()> {
        let [x, y, z] = self.grid;
        check_block_count('x', x, MAX_BLOCKS_X, "HIP")?;
        if y.max(z) <= MAX_BLOCKS_YZ {
            return Ok(());
        }
        let (limit, imposed_by) = if has_16_bit_block_ids(chip) {
            (MAX_BLOCKS_YZ, chip)
        } else if hip.is_older_than(6, 0) {
            (MAX_BLOCKS_X, "this HIP")
        } else if hip.is_older_than(6, 4) {
            (MAX_BLOCKS_YZ_HIP_6, "this HIP")
        } else {
            (MAX_BLOCKS_YZ, "this HIP")
        };
        check_block_count('y', y, limit, imposed_by)?;
        check_block_count('z', z, limit, imposed_by)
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
        // LLVM has folded that size into the code, and HIP does not compare the two.
        if let [x, y, z] = kernel.required_work_group_size[..]
            && self.block.map(u64::from) != [x, y, z]
        {
            let block = format_size(self.block);
            return Err(Error::new(
                format!("the block size is {block}, and it was compiled for exactly {x}x{y}x{z}"),
                "Use that size, or change or remove its known_block_size",
            ));
        }
        Ok(())
    }

    /// HIP holds the fixed and the dynamic part to the device's limit, but not their sum.
    pub fn check_lds(&self, hip: &Hip, device: &Device, kernel: &KernelMetadata) -> Result<()> {
        let (fixed, dynamic) = (kernel.lds_bytes, self.shared_bytes);
        if fixed == 0 || dynamic == 0 {
            return Ok(());
        }
        let limit = device.lds_bytes_per_block(hip)?;
        if fixed as isize + dynamic as isize > limit {
            return Err(Error::new(
                format!(
                    "it has {fixed} bytes of fixed shared memory and asks for {dynamic} more, \
                     and the device allows {limit} in all"
                ),
                "Ask for less, or make its workgroup buffers smaller",
            ));
        }
        Ok(())
    }
}

pub fn format_size([x, y, z]: [u32; 3]) -> String {
    format!("{x}x{y}x{z}")
}

/// True from gfx12 on. Older HIP does not know, and the kernel would see wrong ids.
fn has_16_bit_block_ids(chip: &str) -> bool {
    // The name ends in the version, whose last two digits are hexadecimal: gfx90a, gfx1201.
    let version = u32::from_str_radix(chip.trim_start_matches("gfx"), 16);
    matches!(version, Ok(0x1200..))
}

fn check_block_count(axis: char, blocks: u32, limit: u32, imposed_by: &str) -> Result<()> {
    if blocks > limit {
        return Err(Error::new(
            format!(
                "in {axis}, the grid size is {blocks}, and {imposed_by} allows at most {limit}"
            ),
            "Use fewer blocks along that axis, and loop in the kernel",
        ));
    }
    Ok(())
}

/// A dispatch packet counts an axis's threads in 32 bits. HIP 5.7 truncates that in y and z.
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

/// HIP fills in the hidden arguments itself.
pub fn explicit_argument_count(kernel: &KernelMetadata) -> usize {
    kernel.arguments.iter().filter(|it| !it.is_hidden()).count()
}

/// HIP reads as many pointers as the kernel has arguments, however many there are.
pub fn check_argument_count(kernel: &KernelMetadata, given: usize) -> Result<()> {
    let expected = explicit_argument_count(kernel);
    if given != expected {
        return Err(Error::new(
            format!("its argument count is {expected}, and the launch passes {given}"),
            "Lower the host and the kernel alike: bare pointers for memrefs in both, or in neither",
        ));
    }
    Ok(())
}
