//! The cache key sees an option exactly when the compilation does.

use super::recipe::{Conditions, Product, Recipe};
use crate::{
    cache::Key,
    config::{Options, TEXTS, Target, random_options},
    hooks::{DefaultHooks, HookSet},
    host::LlvmOptions,
    libraries::Libraries,
    stages::{Keep, Settings},
};
use fastrand::Rng;
use std::collections::HashMap;

fn key_of(options: &Options, target: &Target, libraries: &Libraries) -> Key {
    let settings = Settings {
        options: options.for_compilation(),
        is_limit_given: false,
        retries_spills: false,
        target: target.clone(),
        libraries: libraries.clone(),
    };
    let conditions = &Conditions {
        hooks: HookSet::new(DefaultHooks),
        llvm_options: LlvmOptions::now(),
        keep: Keep::Nothing,
    };
    let settings = settings.into();
    Recipe {
        settings,
        conditions,
    }
    .key(Product::CodeObject([0; 32]))
}

fn no_libraries() -> Libraries {
    Libraries::new(&[], &Err(String::new()), false)
}

#[test]
fn an_option_changes_the_key_exactly_when_the_compilation_can_see_it() {
    let (target, libraries) = (
        Target::resolve("gfx942", &Options::new()).unwrap(),
        no_libraries(),
    );
    let mut random = Rng::with_seed(5);
    for option in Options::ALL {
        let mut changes = 0;
        for _ in 0..200 {
            let before = random_options(&mut random);
            let mut after = before.clone();
            if after
                .set(option.name, random.choice(TEXTS).unwrap())
                .is_err()
                || after.spelt_out() == before.spelt_out()
            {
                continue;
            }
            changes += 1;
            let is_seen = before.for_compilation() != after.for_compilation();
            let is_in_key =
                key_of(&before, &target, &libraries) != key_of(&after, &target, &libraries);
            assert_eq!(
                [is_seen, is_in_key],
                [option.reaches_compilation; 2],
                "{}",
                option.name
            );
        }
        assert!(changes > 0, "no text suits {}", option.name);
    }
}

#[test]
fn the_options_that_make_the_target_change_the_key() {
    let libraries = no_libraries();
    let mut seen = HashMap::new();
    for chip in ["gfx1010", "gfx1011", "gfx1010:xnack+", "gfx1010:xnack-"] {
        for features in ["", "+wavefrontsize64", "+cumode"] {
            for version in [4, 5, 6] {
                let options = Options::new()
                    .with_features(features)
                    .with_code_object_version(version);
                let key = key_of(
                    &options,
                    &Target::resolve(chip, &options).unwrap(),
                    &libraries,
                );
                assert_eq!(seen.insert(key, (chip, features, version)), None);
            }
        }
    }
}
