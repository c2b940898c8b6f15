//! Reading code objects and bundles that may be damaged.

mod common;

use common::{adder, compile, uncached};
use mlir_hsaco_core::{Report, bundle, unbundle};

fn damage(bytes: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.usize(1..6) {
        let (place, any) = (random.usize(..bytes.len()), random.u8(..));
        bytes[place] = random.choice([0, 0xff, any]).unwrap();
    }
    if random.u8(..8) == 0 {
        bytes.truncate(random.usize(..bytes.len()));
    }
    bytes
}

#[test]
fn a_damaged_code_object_is_read_or_refused() {
    let object = compile(uncached(), &adder(1)).unwrap();
    let mut expected = object.report().unwrap().kernels;
    // The bytes do not say that.
    expected[0].schedule = None;
    assert_eq!(
        Report::from_bytes(object.bytes()).unwrap().kernels,
        expected
    );
    let mut random = fastrand::Rng::with_seed(2);
    let mut refusals = 0;
    for _ in 0..2000 {
        if let Err(error) = Report::from_bytes(&damage(object.bytes(), &mut random)) {
            assert!(error.to_string().contains("not a valid AMDGPU code object"));
            refusals += 1;
        }
    }
    assert!((200..1800).contains(&refusals), "{refusals}");
}

#[test]
fn a_bundle_gives_back_its_objects_unless_it_is_damaged() {
    let objects =
        ["gfx942", "gfx1100"].map(|chip| compile(uncached().with_chip(chip), &adder(1)).unwrap());
    let whole = bundle(&objects);
    assert_eq!(
        unbundle(&whole).unwrap(),
        objects.each_ref().map(|object| object.bytes())
    );
    let mut random = fastrand::Rng::with_seed(3);
    let (header, contents) = whole.split_at(256);
    let refusals = (0..2000)
        .filter(|_| unbundle(&[&damage(header, &mut random), contents].concat()).is_none());
    assert!((200..1800).contains(&refusals.count()));
}
