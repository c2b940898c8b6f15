//! Feature strings, checked against LLVM's tables.

use super::{Target, id::MODES};
use crate::{
    llvm::tables,
    support::{Result, lock, suggestion},
};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    sync::{Arc, LazyLock, Mutex},
};

/// Features by name, each on or off.
pub type Switches = BTreeMap<String, bool>;

pub fn parse(text: &str) -> Result<Switches> {
    let mut switches = Switches::new();
    for item in text
        .split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty())
    {
        let name = item
            .strip_prefix(['+', '-'])
            .unwrap_or(item)
            .to_ascii_lowercase();
        let known = tables::features();
        if known.binary_search(&name).is_err() {
            let hint = suggestion(&name, known.iter().map(String::as_str));
            return Err(format!("unknown feature '{item}'.{hint}").into());
        }
        if name.len() == item.len() {
            return Err(format!("the feature '{item}' needs a sign: +{name} or -{name}").into());
        }
        switches.insert(name, item.starts_with('+'));
    }
    Ok(switches)
}

pub fn join(switches: &Switches) -> String {
    let sign = |on| if on { '+' } else { '-' };
    let items: Vec<_> = switches
        .iter()
        .map(|(name, &on)| format!("{}{name}", sign(on)))
        .collect();
    items.join(",")
}

/// The features that are on for a chip with a valid feature string.
pub fn enabled(chip: &str, features: &str) -> Arc<BTreeSet<String>> {
    type Known = HashMap<(String, String), Arc<BTreeSet<String>>>;
    static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
    let look_up = || {
        Arc::new(BTreeSet::from_iter(tables::enabled_features(
            chip, features,
        )))
    };
    let key = (chip.into(), features.into());
    lock(&KNOWN).entry(key).or_insert_with(look_up).clone()
}

/// These have neither 64-lane waves nor pairs of compute units. gfx13 has their instructions, and
/// both.
pub fn is_gfx125x(chip: &str) -> bool {
    let enabled = enabled(chip, "");
    enabled.contains("gfx1250-insts") && !enabled.contains("gfx13-insts")
}

/// Takes the wave sizes out of `switches`, and returns the one that they ask for.
pub fn take_wave_size(switches: &mut Switches, target: &Target) -> Result<Option<u32>> {
    let [wave16, wave32, wave64] =
        [16, 32, 64].map(|size| switches.remove(&format!("wavefrontsize{size}")));
    let size = match (wave32, wave64) {
        _ if wave16 == Some(true) => 16,
        (None, None) => return Ok(None),
        (Some(true), Some(true)) | (Some(false), Some(false)) => {
            return Err("exactly one of wavefrontsize32 and wavefrontsize64 can be on".into());
        }
        (Some(true), _) | (_, Some(false)) => 32,
        (_, Some(true)) | (Some(false), _) => 64,
    };
    let possible = match size {
        32 => target.facts.wave32,
        64 => !is_gfx125x(&target.chip),
        _ => false,
    };
    if !possible {
        let chip = &target.chip;
        return Err(format!(
            "{chip} has no {size}-lane waves, so it cannot have wavefrontsize{size}"
        )
        .into());
    }
    Ok(Some(size))
}

/// Whether a feature is a piece of hardware, and not a mode or a tuning choice.
fn is_hardware(feature: &str) -> bool {
    static RECORDED: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let chips = tables::chips();
        let names = chips.iter().filter(|name| name.starts_with("gfx"));
        names
            .flat_map(|chip| tables::front_end_features(chip))
            .collect()
    });
    const SUFFIXES: [&str; 6] = [
        "-inst",
        "-insts",
        "-vgprs",
        "xvgprs",
        "-support",
        "kernarg-preload",
    ];
    if feature.starts_with("wavefrontsize") {
        return false;
    }
    SUFFIXES.iter().any(|suffix| feature.ends_with(suffix))
        || feature.starts_with("addressablelocalmemorysize")
        || RECORDED.contains(feature)
}

/// Whether the chip cannot have the feature, or one of those that it implies.
fn lacks(target: &Target, feature: &str) -> bool {
    match feature {
        "sramecc" => !target.facts.sramecc,
        "xnack" => !target.facts.xnack,
        _ => {
            let native = enabled(&target.chip, "");
            let with_it = enabled(&target.chip, &format!("+{feature}"));
            with_it.difference(&native).any(|added| is_hardware(added))
        }
    }
}

/// The switches that change something on the target's chip. Asking for what it lacks is an error.
pub fn supported(switches: &Switches, target: &Target) -> Result<Switches> {
    let chip = &target.chip;
    let mut effective = Switches::new();
    for (name, &on) in switches {
        let is_mode = MODES.contains(&name.as_str());
        if on && !is_mode && enabled(chip, "").contains(name) {
            continue;
        }
        if on && lacks(target, name) {
            return Err(format!("{chip} lacks the feature '{name}'").into());
        }
        // Any other feature that is turned off counts: some are on by default without being in
        // the chip's table.
        if is_mode && lacks(target, name) {
            continue;
        }
        effective.insert(name.clone(), on);
    }
    Ok(effective)
}
