//! Finding this machine's GPUs.

use super::visible::{Gpu, chip_name, overriding_chip, visible_chips};
use crate::{config::rocm, host, llvm::tables};
use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::OnceLock,
};

fn variable(name: &str) -> Option<String> {
    env::var(name).ok()
}

/// The chips of the GPUs that a HIP program would see here, in its order.
pub fn detected_chips() -> Vec<String> {
    static GPUS: OnceLock<Vec<Gpu>> = OnceLock::new();
    let gpus = GPUS.get_or_init(|| {
        let found = from_topology("/sys/class/kfd/kfd/topology/nodes".as_ref());
        if found.is_empty() {
            from_enumerator()
        } else {
            found
        }
    });
    visible_chips(gpus.clone(), &variable)
}

/// The first GPU's. With none here, an override still says what any GPU will pose as.
pub fn default_chip() -> Option<String> {
    let first = detected_chips().into_iter().next();
    first.or_else(|| overriding_chip(None, &variable))
}

fn from_topology(nodes: &Path) -> Vec<Gpu> {
    let read_node = |node: usize| {
        let text = fs::read_to_string(nodes.join(format!("{node}/properties"))).ok()?;
        let property = |name: &str| text.lines().find_map(|line| line.strip_prefix(name));
        let version: u32 = property("gfx_target_version ")?.trim().parse().ok()?;
        let unique_id = property("unique_id ").and_then(|id| id.trim().parse().ok());
        // A CPU's node has version 0.
        (version != 0).then(|| Gpu {
            chip: chip_name(version / 10000, version / 100 % 100, version % 100),
            node: Some(node),
            unique_id: unique_id.unwrap_or(0),
        })
    };
    let count = fs::read_dir(nodes).map_or(0, Iterator::count);
    (0..count).filter_map(read_node).collect()
}

fn from_enumerator() -> Vec<Gpu> {
    const PROGRAM: &str = "rocm_agent_enumerator";
    let installed = rocm::roots()
        .into_iter()
        .map(|root| root.join("bin").join(PROGRAM))
        .filter(|program| program.exists());
    let mut programs = installed.chain([PathBuf::from(PROGRAM)]);
    let Some(listing) = programs.find_map(|program| host::output_of(&program)) else {
        return Vec::new();
    };
    let gpu = |name: &str| Gpu {
        chip: name.into(),
        node: None,
        unique_id: 0,
    };
    listing
        .split_whitespace()
        .filter(|name| name.split(':').next().and_then(tables::chip).is_some())
        .map(gpu)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn topology_skips_cpus_and_spells_steppings_in_hex() {
        let nodes = tempfile::tempdir().unwrap();
        for (node, version) in [0, 90010, 110001].iter().enumerate() {
            let folder = nodes.path().join(node.to_string());
            fs::create_dir(&folder).unwrap();
            let properties = format!("gfx_target_version {version}\nunique_id 7{node}\n");
            fs::write(folder.join("properties"), properties).unwrap();
        }
        let gpus = from_topology(nodes.path());
        let found: Vec<_> = gpus
            .iter()
            .map(|it| (&*it.chip, it.node, it.unique_id))
            .collect();
        assert_eq!(found, [("gfx90a", Some(1), 71), ("gfx1101", Some(2), 72)]);
    }
}
