//! Vectors so long that lowering or translating them would run out of memory.

use crate::mlir::{Located, Operation};
use mlir_hsaco_core::internal::{MAX_VECTOR_ELEMENTS, vector_refusal};

/// An error for the first.
pub fn check_vectors(root: Operation) -> Result<(), Vec<Located>> {
    for found in root.vector_types() {
        let elements = found
            .ty
            .shape()
            .iter()
            .copied()
            .fold(1, i64::saturating_mul);
        if elements as u64 > MAX_VECTOR_ELEMENTS {
            return Err(vec![found.location.error(vector_refusal(found.ty.text()))]);
        }
    }
    Ok(())
}
