//! The GPUs that HIP sees, and what we have asked about each.

use std::ffi::c_int;
use std::sync::{Mutex, OnceLock};

use crate::error::{Error, Result};
use crate::hip::{self, Failure, Hip, Pool, Status};
use crate::stack;

pub struct Devices(Vec<Device>);

impl Devices {
    pub fn find(hip: &Hip) -> Result<Self> {
        const CURE: &str = "Check that the amdgpu driver is loaded, that this user may open \
            /dev/kfd, and that HIP_VISIBLE_DEVICES and ROCR_VISIBLE_DEVICES do not hide the GPU";
        let mut count = 0;
        // SAFETY: `count` is writable.
        let error = match unsafe { hip.hipGetDeviceCount(&mut count) } {
            Ok(()) if count > 0 => return Ok(Self((0..count).map(Device::new).collect())),
            Ok(()) => Error::new("HIP counts no devices", CURE),
            Err(missing @ Failure::Missing(_)) => return Err(missing.into()),
            Err(failure) => Error::from(failure).with_cure(CURE),
        };
        Err(error.cannot("find an AMD GPU"))
    }

    /// HIP keeps the choice for each thread, and the host may change it without telling us.
    pub fn current(&self, hip: &Hip) -> Result<&Device> {
        let mut index = 0;
        // SAFETY: `index` is writable.
        unsafe { hip.hipGetDevice(&mut index) }?;
        self.get(index)
    }

    pub fn get(&self, index: c_int) -> Result<&Device> {
        let device = self.0.iter().find(|device| device.index == index);
        device.ok_or_else(|| {
            Error::new(
                format!("there is no device {index}"),
                format!("Choose one from 0 to {}", self.0.len() - 1),
            )
        })
    }
}

pub struct Device {
    pub index: c_int,
    has_pool: OnceLock<Result<bool>>,
    capacity: OnceLock<Result<Capacity>>,
    lds_bytes_per_block: OnceLock<Result<isize>>,
    stack_limit_set: OnceLock<Result<()>>,
    /// The largest stack that a launch has needed.
    pub stack_limit: Mutex<usize>,
}

#[derive(Clone)]
struct Capacity {
    compute_units: isize,
    threads_per_unit: isize,
    threads_per_block: isize,
}

impl Device {
    fn new(index: c_int) -> Self {
        Self {
            index,
            has_pool: OnceLock::new(),
            capacity: OnceLock::new(),
            lds_bytes_per_block: OnceLock::new(),
            stack_limit_set: OnceLock::new(),
            stack_limit: Mutex::new(0),
        }
    }

    fn attribute(&self, hip: &Hip, attribute: c_int) -> Result<isize> {
        let mut value = 0;
        // SAFETY: `value` is writable.
        unsafe { hip.hipDeviceGetAttribute(&mut value, attribute, self.index) }?;
        Ok(value as isize)
    }

    pub fn lds_bytes_per_block(&self, hip: &Hip) -> Result<isize> {
        let query = || self.attribute(hip, hip::MAX_SHARED_MEMORY_PER_BLOCK);
        self.lds_bytes_per_block.get_or_init(query).clone()
    }

    /// Only the first call does anything, and this must be the current device.
    pub fn set_stack_limit_once(&self, hip: &Hip, bytes: usize) -> Result<()> {
        let set = || stack::set_limit(hip, bytes);
        self.stack_limit_set.get_or_init(set).clone()
    }

    /// Whether `hipMallocAsync` works here. The first call sets up the default pool.
    pub fn has_pool(&self, hip: &Hip, release_threshold: u64) -> Result<bool> {
        let probe = || self.set_up_pool(hip, release_threshold);
        self.has_pool.get_or_init(probe).clone()
    }

    fn set_up_pool(&self, hip: &Hip, release_threshold: u64) -> Result<bool> {
        // A HIP that predates the attribute rejects the question.
        if !hip.has_pool_functions()
            || !matches!(self.attribute(hip, hip::MEMORY_POOLS_SUPPORTED), Ok(1..))
        {
            return Ok(false);
        }
        match self.set_release_threshold(hip, release_threshold) {
            Ok(()) => Ok(true),
            Err(failure) if failure.is_not_supported() => Ok(false),
            Err(failure) => Err(Error::from(failure).cannot("set up the memory pool")),
        }
    }

    fn set_release_threshold(&self, hip: &Hip, mut bytes: u64) -> Status {
        let mut pool = Pool::default();
        // SAFETY: `pool` is writable.
        unsafe { hip.hipDeviceGetDefaultMemPool(&mut pool, self.index) }?;
        let value = (&raw mut bytes).cast();
        // SAFETY: the default pool always exists, and HIP reads this attribute as a `uint64_t`.
        unsafe { hip.hipMemPoolSetAttribute(pool, hip::MEM_POOL_ATTR_RELEASE_THRESHOLD, value) }
    }

    /// How many blocks of `block_size` threads fill every compute unit.
    pub fn saturating_grid_size(&self, hip: &Hip, block_size: isize) -> Result<isize> {
        let capacity = self.capacity(hip)?;
        if !(1..=capacity.threads_per_block).contains(&block_size) {
            return Err(Error::new(
                format!("cannot size a grid for blocks of {block_size} threads"),
                format!("Use 1 to {} threads", capacity.threads_per_block),
            ));
        }
        Ok(capacity.compute_units * (capacity.threads_per_unit / block_size).max(1))
    }

    fn capacity(&self, hip: &Hip) -> Result<Capacity> {
        let query = || {
            Ok(Capacity {
                compute_units: self.attribute(hip, hip::MULTIPROCESSOR_COUNT)?,
                threads_per_unit: self.attribute(hip, hip::MAX_THREADS_PER_MULTIPROCESSOR)?,
                threads_per_block: self.attribute(hip, hip::MAX_THREADS_PER_BLOCK)?,
            })
        };
        self.capacity.get_or_init(query).clone()
    }
}
