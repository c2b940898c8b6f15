//! Which GPUs HIP shows a program, and as which chips. The rules are those of ROCm's runtime.

use crate::support::without_repeats;

/// A GPU as the kernel driver lists it.
#[derive(Clone)]
pub struct Gpu {
    pub chip: String,
    /// Its number among all of the driver's nodes, CPUs included.
    pub node: Option<usize>,
    /// Zero if it has none.
    pub unique_id: u64,
}

/// An environment variable's value.
pub type Environment<'a> = &'a dyn Fn(&str) -> Option<String>;

/// The chips of the GPUs that are not hidden, in HIP's order.
pub fn visible_chips(mut gpus: Vec<Gpu>, environment: Environment) -> Vec<String> {
    // The second list counts in what the first has left.
    let for_hip =
        environment("HIP_VISIBLE_DEVICES").or_else(|| environment("CUDA_VISIBLE_DEVICES"));
    for list in [environment("ROCR_VISIBLE_DEVICES"), for_hip]
        .into_iter()
        .flatten()
    {
        gpus = select(&gpus, &list);
    }
    let chip_of = |gpu: Gpu| overriding_chip(gpu.node, environment).unwrap_or(gpu.chip);
    gpus.into_iter().map(chip_of).collect()
}

/// The chip that `HSA_OVERRIDE_GFX_VERSION` has a node pose as, or else has all of them.
pub fn overriding_chip(node: Option<usize>, environment: Environment) -> Option<String> {
    let for_node = node.and_then(|node| environment(&format!("HSA_OVERRIDE_GFX_VERSION_{node}")));
    let version = for_node.or_else(|| environment("HSA_OVERRIDE_GFX_VERSION"))?;
    let numbers: Option<Vec<u32>> = version.split('.').map(|it| it.parse().ok()).collect();
    let [major, minor, stepping] = numbers?[..] else {
        return None;
    };
    Some(chip_name(major, minor, stepping))
}

pub fn chip_name(major: u32, minor: u32, stepping: u32) -> String {
    format!("gfx{major}{minor:x}{stepping:x}")
}

/// The GPUs that a list names, up to its first entry that names none.
fn select(gpus: &[Gpu], list: &str) -> Vec<Gpu> {
    let entries = list.trim_matches('"').split(',');
    let positions: Vec<_> = entries
        .map_while(|entry| position_of(gpus, entry.trim()))
        .collect();
    let positions = without_repeats(positions).into_iter();
    positions.map(|position| gpus[position].clone()).collect()
}

/// An entry is a position, or the start of `GPU-` and the unique id in hex.
fn position_of(gpus: &[Gpu], entry: &str) -> Option<usize> {
    let entry = entry.to_ascii_lowercase();
    let Some(digits) = entry.strip_prefix("gpu-") else {
        return entry.parse().ok().filter(|&position| position < gpus.len());
    };
    let is_named = |gpu: &Gpu| format!("{:016x}", gpu.unique_id).starts_with(digits);
    gpus.iter()
        .position(|gpu| gpu.unique_id != 0 && !digits.is_empty() && is_named(gpu))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chips_with(variables: &[(&str, &str)]) -> String {
        let gpus = [("gfx90a", 0xa1), ("gfx1031", 0xb2), ("gfx942", 0)]
            .into_iter()
            .zip(1..);
        let gpus = gpus.map(|((chip, id), node)| Gpu {
            chip: chip.into(),
            node: Some(node),
            unique_id: id << 56,
        });
        let environment = |name: &str| {
            let variable = variables.iter().find(|(other, _)| *other == name);
            variable.map(|(_, value)| value.to_string())
        };
        visible_chips(gpus.collect(), &environment).join(" ")
    }

    #[test]
    fn lists_hide_and_reorder() {
        let (rocr, hip, cuda) = (
            "ROCR_VISIBLE_DEVICES",
            "HIP_VISIBLE_DEVICES",
            "CUDA_VISIBLE_DEVICES",
        );
        assert_eq!(chips_with(&[]), "gfx90a gfx1031 gfx942");
        assert_eq!(chips_with(&[(hip, "2,0,7,1")]), "gfx942 gfx90a");
        assert_eq!(chips_with(&[(rocr, "2,1"), (hip, "1")]), "gfx1031");
        assert_eq!(chips_with(&[(rocr, "GPU-B2,0")]), "gfx1031 gfx90a");
        assert_eq!(chips_with(&[(cuda, "1")]), "gfx1031");
        assert_eq!(chips_with(&[(hip, ""), (cuda, "1")]), "");
    }

    #[test]
    fn a_nodes_own_override_wins() {
        let all = ("HSA_OVERRIDE_GFX_VERSION", "9.0.10");
        let second = ("HSA_OVERRIDE_GFX_VERSION_2", "10.3.0");
        assert_eq!(chips_with(&[all, second]), "gfx90a gfx1030 gfx90a");
        assert_eq!(chips_with(&[(all.0, "10.3")]), "gfx90a gfx1031 gfx942");
    }
}
