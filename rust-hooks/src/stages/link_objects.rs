//! Links the units' object files with lld, in process and in memory.

use super::{Dump, dump};
use crate::{
    host::{self, Guard},
    support::{Result, abridge, without_repeats},
    values::{Linkable, ModuleInfo, Relocatable, SharedObject},
};
use serde_bytes::ByteBuf;
use std::time::Instant;

/// The metadata lists the kernels in `order`, however they were divided among the objects. `info`
/// has what was known before they were.
pub fn gather_objects(
    objects: Vec<Relocatable>,
    mut info: ModuleInfo,
    order: &[String],
) -> Result<Linkable> {
    let mut files = Vec::new();
    for object in objects {
        files.push(object.bytes);
        info.append(object.info);
    }
    // A function that several units copy is reported by each.
    info.warnings = without_repeats(info.warnings);
    if files.len() > 1 {
        code_object::merge_metadata(&mut files, order)?;
    }
    let files = files.into_iter().map(ByteBuf::from).collect();
    Ok(Linkable { files, info })
}

pub fn link_objects(linkable: &Linkable, guard: Guard, dump: &Dump) -> Result<SharedObject> {
    let (started, mut info) = (Instant::now(), linkable.info.clone());
    let bytes = run_lld(&linkable.files, guard, dump).map_err(|it| it.after(&info.warnings))?;
    info.compile_time += started.elapsed();
    Ok(SharedObject { bytes, info })
}

fn run_lld(files: &[ByteBuf], guard: Guard, dump: &Dump) -> Result<Vec<u8>> {
    let files: Vec<_> = files.iter().map(|file| file.as_slice()).collect();
    let bytes = tracing::info_span!("lld")
        .in_scope(|| host::link_objects(&files, guard))
        .map_err(|messages| format!("cannot link the code object: {}", abridge(&messages)))?;
    dump.file(dump::CODE_OBJECT, &bytes)?;
    Ok(bytes)
}
