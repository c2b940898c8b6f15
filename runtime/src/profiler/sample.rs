//! What the profiler knows of one launch.

use std::sync::Arc;

use crate::launch::Shape;
use crate::modules::Kernel;

pub struct Sample {
    pub kernel: Arc<Kernel>,
    pub shape: Shape,
    /// Since the profiler started.
    pub start_us: f64,
    pub duration_us: f64,
}
