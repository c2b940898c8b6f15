//! `on-spill=retry`: each kernel that spills gets the scheduling strategy that suits it best.

use super::tries::{Attempt, Pressure, Retry, measure};
use crate::{config::Schedule, support::Result};
use std::{cmp::Reverse, collections::BTreeMap};

/// Of equally good ones, the first is kept.
const SCHEDULES: [Schedule; 6] = [
    Schedule::MaxOccupancy,
    Schedule::MaxIlp,
    Schedule::MaxMemoryClause,
    Schedule::IterativeIlp,
    Schedule::IterativeMaxOcc,
    Schedule::IterativeMinReg,
];

/// The lower, the better. A spilled SGPR costs least, since it goes to a lane and not to memory.
fn cost(kernel: &Pressure) -> (u32, u32, Reverse<u32>) {
    (kernel.vgpr_spills, kernel.spills, Reverse(kernel.occupancy))
}

pub fn improve(first: Attempt, chip: &str, retry: Retry) -> Result<Attempt> {
    let mut best = measure(&first.object, chip)?;
    best.retain(|_, kernel| kernel.spills_to_scratch);
    let with = |schedules: &BTreeMap<String, Schedule>| {
        let mut variation = first.variation.clone();
        variation.schedules = schedules.clone();
        retry(variation).inspect_err(|error| tracing::info!(%error, "another schedule failed"))
    };

    let (mut winners, mut latest_gain) = (BTreeMap::new(), None);
    for schedule in SCHEDULES {
        let has_it = |name: &String| {
            let info = first.object.info.kernels.get(name);
            info.is_some_and(|it| it.schedule.as_deref() == Some(schedule.name()))
        };
        let others = best.keys().filter(|name| !has_it(name));
        let wanted: BTreeMap<_, _> = others.map(|name| (name.clone(), schedule)).collect();
        if wanted.is_empty() {
            continue;
        }
        let Ok(trial) = with(&wanted) else {
            continue;
        };
        for (name, kernel) in measure(&trial.object, chip)? {
            if wanted.contains_key(&name) && cost(&kernel) < cost(&best[&name]) {
                winners.insert(name.clone(), schedule);
                best.insert(name, kernel);
            }
        }
        if winners.values().any(|&it| it == schedule) {
            latest_gain = Some(trial);
        }
    }
    let Some(trial) = latest_gain else {
        return Ok(first);
    };
    tracing::info!(?winners, "compiled with other schedules, to spill less");
    if trial.variation.schedules == winners {
        return Ok(trial);
    }
    Ok(with(&winners).unwrap_or(first))
}
