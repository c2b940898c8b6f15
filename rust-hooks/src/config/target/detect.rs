//! Finding this machine's GPUs.

use crate::{config::rocm, host, llvm::tables};
use std::{
    fs,
    path::{Path, PathBuf},
    sync::OnceLock,
};

/// The chips of this machine's GPUs, in the driver's order. Asked once a process.
pub fn detected_chips() -> &'static [String] {
    static CHIPS: OnceLock<Vec<String>> = OnceLock::new();
    CHIPS.get_or_init(|| {
        let found = from_topology("/sys/class/kfd/kfd/topology/nodes".as_ref());
        if found.is_empty() {
            from_enumerator()
        } else {
            found
        }
    })
}

fn from_topology(nodes: &Path) -> Vec<String> {
    let chip_of = |node: usize| {
        let properties =
            fs::read_to_string(nodes.join(node.to_string()).join("properties")).ok()?;
        let version = properties
            .lines()
            .find_map(|line| line.strip_prefix("gfx_target_version "))?;
        // A CPU's node has version 0.
        let version: u32 = version
            .trim()
            .parse()
            .ok()
            .filter(|&version| version != 0)?;
        Some(format!(
            "gfx{}{:x}{:x}",
            version / 10000,
            version / 100 % 100,
            version % 100
        ))
    };
    let count = fs::read_dir(nodes).map_or(0, Iterator::count);
    (0..count).filter_map(chip_of).collect()
}

fn from_enumerator() -> Vec<String> {
    const PROGRAM: &str = "rocm_agent_enumerator";
    let installed = rocm::roots()
        .into_iter()
        .map(|root| root.join("bin").join(PROGRAM))
        .filter(|program| program.exists());
    let mut programs = installed.chain([PathBuf::from(PROGRAM)]);
    let Some(listing) = programs.find_map(|program| host::output_of(&program)) else {
        return Vec::new();
    };
    listing
        .split_whitespace()
        .filter(|name| name.split(':').next().and_then(tables::chip).is_some())
        .map(String::from)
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
            let properties = format!("simd_count 4\ngfx_target_version {version}\n");
            fs::write(folder.join("properties"), properties).unwrap();
        }
        assert_eq!(from_topology(nodes.path()), ["gfx90a", "gfx1101"]);
    }
}
