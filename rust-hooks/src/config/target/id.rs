//! Target ids, such as `gfx90a:sramecc+:xnack-`.

use super::features::Switches;
use crate::support::Result;
use std::fmt;

/// The features that a target id can hold, in the order that it holds them.
pub const MODES: [&str; 2] = ["sramecc", "xnack"];

#[derive(Debug, PartialEq)]
pub struct TargetId {
    pub processor: String,
    pub switches: Switches,
}

impl TargetId {
    /// Reads an id in any letter case, with or without the triple that HSA puts before it.
    pub fn parse(text: &str) -> Result<Self> {
        let lower = text.trim().to_ascii_lowercase();
        let mut parts = without_triple(&lower).split(':');
        let processor = parts.next().unwrap_or_default().to_owned();
        let mut switches = Switches::new();
        for part in parts {
            let name = part.strip_suffix(['+', '-']).unwrap_or_default();
            if !MODES.contains(&name) {
                return Err(format!(
                    "'{part}' in the chip '{text}' must be one of xnack+, xnack-, sramecc+ and \
                     sramecc-"
                )
                .into());
            }
            if switches.insert(name.into(), part.ends_with('+')).is_some() {
                return Err(format!("the chip '{text}' sets {name} twice").into());
            }
        }
        Ok(Self {
            processor,
            switches,
        })
    }
}

impl fmt::Display for TargetId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.processor)?;
        for mode in MODES {
            if let Some(&on) = self.switches.get(mode) {
                write!(formatter, ":{mode}{}", if on { '+' } else { '-' })?;
            }
        }
        Ok(())
    }
}

/// LLVM 22 ends the triple with an empty environment, and 23 with `unknown`.
fn without_triple(id: &str) -> &str {
    match id.find("-gfx") {
        Some(end) if id.contains("-amd-amdhsa-") => &id[end + 1..],
        _ => id,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_does_not_matter() {
        let id = TargetId::parse(" amdgcn-amd-amdhsa--GFX90A:Xnack-:sramecc+").unwrap();
        assert_eq!(id.to_string(), "gfx90a:sramecc+:xnack-");
    }

    #[test]
    fn any_text_is_refused_or_survives_a_round_trip() {
        let pieces = [
            "gfx90a",
            ":",
            ":xnack+",
            ":sramecc-",
            "xnack",
            "+",
            "-",
            "é",
            "X",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        let mut outcomes = [0; 2];
        for _ in 0..5000 {
            let text: String = (0..random.usize(..5))
                .filter_map(|_| random.choice(pieces))
                .collect();
            let parsed = TargetId::parse(&text);
            outcomes[usize::from(parsed.is_ok())] += 1;
            match parsed {
                Ok(id) => assert_eq!(TargetId::parse(&id.to_string()).unwrap(), id),
                Err(error) => assert!(error.to_string().contains(&text)),
            }
        }
        assert!(outcomes.iter().all(|&count| count > 500));
    }
}
