//! Compressed clang offload bundles, which HIP takes from 6.2 on.
//!
//! After the magic come the version, the method, the file's size (from version 2 on), the size of
//! the contents, a hash of them, and the compressed contents. Sizes have 64 bits from version 3 on.

use crate::error::{Error, Result};
use flate2::read::ZlibDecoder;
use ruzstd::decoding::StreamingDecoder;
use std::{borrow::Cow, io::Read};

const MAGIC: &[u8] = b"CCOB";
const HASH_BYTES: usize = 8;

/// The contents of a compressed bundle. Any other bytes come back as they are.
pub fn decompress(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    let Some(mut rest) = bytes.strip_prefix(MAGIC) else {
        return Ok(bytes.into());
    };
    let (version, method) = (take_number(&mut rest, 2)?, take_number(&mut rest, 2)?);
    let (file_size_bytes, size_bytes) = match version {
        1 => (0, 4),
        2 => (4, 4),
        3 => (8, 8),
        _ => {
            return Err(Error::new(format!(
                "it is a compressed bundle of version {version}, and not 1 to 3"
            )));
        }
    };
    take_number(&mut rest, file_size_bytes)?;
    let size = take_number(&mut rest, size_bytes)?;
    take_number(&mut rest, HASH_BYTES)?;

    let decoder: Box<dyn Read> = match method {
        0 => Box::new(ZlibDecoder::new(rest)),
        1 => Box::new(StreamingDecoder::new(rest).map_err(|_| damaged())?),
        _ => return Err(Error::new("it is compressed with neither zlib nor zstd")),
    };
    let mut contents = Vec::new();
    let outcome = decoder
        .take(size.saturating_add(1))
        .read_to_end(&mut contents);
    if outcome.is_err() || contents.len() as u64 != size {
        return Err(damaged());
    }
    Ok(contents.into())
}

fn take_number(bytes: &mut &[u8], width: usize) -> Result<u64> {
    let mut number = [0; 8];
    number[..width].copy_from_slice(bytes.split_off(..width).ok_or_else(damaged)?);
    Ok(u64::from_le_bytes(number))
}

fn damaged() -> Error {
    Error::new("it is a compressed bundle that is damaged or cut off")
}
