use super::*;
use fastrand::Rng;

/// Some of these suit each kind of option, so a new option is tested without a change here.
pub const TEXTS: [&str; 20] = [
    "true",
    "false",
    "1",
    "2",
    "3",
    "64K",
    "off",
    "fast",
    "entry",
    "force",
    "ignore",
    "error",
    "2,4",
    "auto",
    "max-ilp",
    "iterative-ilp",
    "all",
    "none",
    "agent",
    "workgroup",
];

pub fn random_options(random: &mut Rng) -> Options {
    let mut options = Options::new();
    for _ in 0..random.usize(..40) {
        let name = random.choice(Options::ALL).unwrap().name;
        _ = options.set(name, random.choice(TEXTS).unwrap());
    }
    options
}

#[test]
fn options_survive_their_own_text() {
    let mut random = Rng::with_seed(6);
    for _ in 0..500 {
        let options = random_options(&mut random)
            .spelt_out()
            .with_link_bitcode(["a,b.bc", "c d.bc"])
            .with_function_attributes(["a=1,2", "b="])
            .with_llvm_options(["-a=1,2", "-b"]);
        let mut again = Options::new();
        for (name, text) in options.entries() {
            again.set(name, &text).unwrap();
        }
        assert_eq!(again, options);
    }
}

#[test]
fn wrong_text_is_quoted_and_changes_nothing() {
    let pieces = ["", "0", "-", "9999999999", ",", "G", "é", " ", "true", "\0"];
    let mut random = Rng::with_seed(7);
    let mut refusals = 0;
    for _ in 0..5000 {
        let text: String = (0..random.usize(..4))
            .filter_map(|_| random.choice(pieces))
            .collect();
        let mut options = Options::new();
        if let Err(error) = options.set(random.choice(Options::ALL).unwrap().name, &text) {
            refusals += 1;
            assert!(error.to_string().contains(&text));
            assert_eq!(options, Options::new());
        }
    }
    assert!(refusals > 1000);
}

#[test]
fn explicit_options_win_over_fast_math() {
    let options = Options::new().with_fast_math(true).with_daz(false);
    assert!(options.unsafe_math() && !options.correct_sqrt() && !options.daz());
    assert_eq!(options.fp_contract(), FpContract::Fast);
}

#[test]
fn a_setting_keeps_the_commas_of_its_value() {
    for (text, expected) in [
        ("a=1,2,b=+x,-y c=", &["a=1,2", "b=+x,-y", "c="][..]),
        (
            "-a=1,-2 , --b -c=x=y,z=w",
            &["-a=1,-2", "--b", "-c=x=y,z=w"],
        ),
        (" ", &[]),
    ] {
        let mut options = Options::new();
        options.set("llvm-options", text).unwrap();
        assert_eq!(options.llvm_options(), expected);
    }
}

#[test]
fn the_lowering_sees_the_options_that_say_so() {
    let seen = random_options(&mut Rng::with_seed(3))
        .with_index_bitwidth(32_u32)
        .for_lowering()
        .entries();
    for option in Options::ALL {
        let is_seen = seen.iter().any(|(name, _)| *name == option.name);
        assert_eq!(
            is_seen,
            option.help.starts_with(" When lowering"),
            "{}",
            option.name
        );
    }
}
