//! The chips of AMD's products, so that a user can name the card.

const PRODUCTS: [(&str, &[&str]); 15] = [
    ("gfx900", &["mi25"]),
    ("gfx906", &["mi50", "mi60", "radeonvii"]),
    ("gfx908", &["mi100"]),
    ("gfx90a", &["mi210", "mi250", "mi250x"]),
    ("gfx942", &["mi300a", "mi300x", "mi308x", "mi325x"]),
    ("gfx950", &["mi350x", "mi355x"]),
    (
        "gfx1030",
        &[
            "rx6800", "rx6800xt", "rx6900xt", "rx6950xt", "v620", "w6800",
        ],
    ),
    ("gfx1031", &["rx6700xt", "rx6750xt"]),
    ("gfx1032", &["rx6600", "rx6600xt", "rx6650xt"]),
    (
        "gfx1100",
        &["rx7900gre", "rx7900xt", "rx7900xtx", "w7800", "w7900"],
    ),
    ("gfx1101", &["rx7700xt", "rx7800xt", "v710", "w7700"]),
    ("gfx1102", &["rx7600", "rx7600xt"]),
    ("gfx1151", &["strixhalo"]),
    ("gfx1200", &["rx9060xt"]),
    ("gfx1201", &["r9700", "rx9070", "rx9070xt"]),
];

pub fn products_of(chip: &str) -> &'static [&'static str] {
    PRODUCTS
        .iter()
        .find(|it| it.0 == chip)
        .map_or(&[], |it| it.1)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    PRODUCTS.iter().flat_map(|it| it.1).copied()
}

/// A name in lower case, in which spaces and hyphens do not count.
pub fn chip_of(product: &str) -> Option<&'static str> {
    let name = product.replace([' ', '-'], "");
    PRODUCTS
        .iter()
        .find(|it| it.1.contains(&name.as_str()))
        .map(|it| it.0)
}
