//! A `#rocdl.target` as options.

use crate::mlir::RocdlTarget;
use mlir_hsaco_core::{Options, Result};

/// Leaves out the features that `target_id`, the chip that the options give, sets itself.
pub fn options_of(target: &RocdlTarget, target_id: Option<&str>) -> Result<Options> {
    let mut options = Options::new();
    options.set("opt-level", &target.opt_level.to_string())?;
    options.set("triple", &target.triple)?;
    options.set("chip", &target.chip)?;
    let version = target.abi.strip_suffix("00").unwrap_or(&target.abi);
    options.set("code-object-version", version)?;

    let mut features: Vec<_> = target.features.split(',').collect();
    if let Some(target_id) = target_id {
        features.retain(|feature| !sets_feature(target_id, feature));
    }
    for flag in &target.flags {
        match flag.as_str() {
            "wave64" => features.push("+wavefrontsize64"),
            "no_wave64" => features.push("+wavefrontsize32"),
            "fast" => options.set("fast-math", "true")?,
            "daz" => options.set("daz", "true")?,
            "finite_only" => options.set("finite-only", "true")?,
            "unsafe_math" => options.set("unsafe-math", "true")?,
            "unsafe_sqrt" => options.set("correct-sqrt", "false")?,
            _ => {}
        }
    }

    for entry in &target.link {
        let Some(path) = entry else {
            return Err("the link list of #rocdl.target must hold paths".into());
        };
        options.set("link-bitcode", path)?;
    }
    Ok(options.with_features(features.join(",")))
}

fn sets_feature(target_id: &str, feature: &str) -> bool {
    let name = feature.trim().trim_start_matches(['+', '-']);
    !name.is_empty() && target_id.contains(&format!(":{name}"))
}
