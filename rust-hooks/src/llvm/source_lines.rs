//! The places in a producer's source that debug information names.

use super::{Value, bridge};
use crate::support::ffi::strings;

/// A file, and a line and a column in it that count from one.
pub type SourcePlace = (String, (u32, u32));

impl Value<'_> {
    /// Where a function is defined. For an instruction, its own place, and then that of each call
    /// that it was inlined through.
    pub(crate) fn source_places(self) -> Vec<SourcePlace> {
        // SAFETY: the value is live, and the bridge tests the class of each node that it reads.
        let fields = strings(|sink| unsafe { bridge::mlirHsacoSourcePlaces(self.raw, sink) });
        let read = |[file, line, column]: &[String; 3]| {
            let (line, column): (u32, u32) = (line.parse().ok()?, column.parse().ok()?);
            (line > 0).then(|| (file.clone(), (line, column.max(1))))
        };
        fields.as_chunks().0.iter().filter_map(read).collect()
    }
}
