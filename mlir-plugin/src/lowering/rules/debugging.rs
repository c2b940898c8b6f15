//! Assertions and prints in a kernel, most of which MLIR lowers to calls of the host's libraries.

use super::small_floats::widen;
use crate::{
    lowering::snippet::{Outcome, Snippet, Val, list, types_of},
    mlir::TypeKind,
};

pub fn rewrite<'e>(s: &Snippet<'e>, prints_assertions: bool) -> Outcome<'e> {
    match s.op.name() {
        "cf.assert" => s.if_then(s.arith("xori", s.operand(0), 1), || {
            if prints_assertions {
                let message = s.op.string("msg").replace('%', "%%");
                report_and_trap(s, &format!("assertion failed: {message}"), &[]);
            } else {
                s.run("llvm.intr.trap");
            }
        }),
        "vector.print" => return print(s),
        "gpu.printf" => extend_signed_arguments(s),
        _ => return Outcome::Keep,
    }
    Outcome::Replace(Vec::new())
}

/// Prints a line with the operation's place and the work-item. `format` is as `printf`'s, for `i64`s.
pub fn report_and_trap<'e>(s: &Snippet<'e>, format: &str, arguments: &[Val<'e>]) {
    let place = s.op.operation().location().position();
    let place = place.map_or(String::new(), |(file, line, column)| {
        format!("{file}:{line}:{column}: ")
    });
    let line = format!(
        "{}{format}, in work-item (%ld, %ld, %ld) of group (%ld, %ld, %ld)\n",
        place.replace('%', "%%")
    );
    let literal: String = line.bytes().map(|it| format!("\\{it:02X}")).collect();
    let mut arguments = arguments.to_vec();
    for id in ["thread_id", "block_id"] {
        let ids = ["x", "y", "z"].map(|axis| s.emit(s.ty("index"), format!("gpu.{id} {axis}")));
        arguments.extend(ids.map(|it| s.cast("index_cast", it, "i64")));
    }
    s.run(format!(
        "gpu.printf \"{literal}\", {} : {}",
        list(&arguments),
        list(types_of(&arguments))
    ));
    s.run("llvm.intr.trap");
}

/// MLIR extends each integer with zeros, so that a short negative one would print as positive.
fn extend_signed_arguments(s: &Snippet) {
    let format = s.op.attribute("format").map_or("", |it| it.text());
    let mut arguments = s.operands();
    for (argument, conversion) in arguments.iter_mut().zip(conversions(format)) {
        let ty = argument.ty;
        if !matches!(conversion, 'd' | 'i' | '*') {
            continue;
        }
        if ty.kind() == TypeKind::Index {
            *argument = s.cast("index_cast", *argument, "i64");
        } else if ty.kind() == TypeKind::Integer
            && (2..64).contains(&ty.bits())
            && !ty.text().starts_with('u')
        {
            let signless = s.unrealized_cast(*argument, s.ty(format!("i{}", ty.bits())));
            *argument = s.cast("extsi", signless, "i64");
        }
    }
    s.repeat(s.op, &arguments, &[]);
}

/// The character that takes each argument of a `printf`.
fn conversions(format: &str) -> Vec<char> {
    let (mut found, mut is_inside) = (Vec::new(), false);
    for character in format.chars() {
        if character == '%' {
            is_inside = !is_inside;
        } else if is_inside && "*diouxXfFeEgGaAcspn".contains(character) {
            found.push(character);
            is_inside = character == '*';
        }
    }
    found
}

/// One `printf` for all of it, so that work-items do not mix their lines.
fn print<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    if let Some(literal) = s.op.attribute("stringLiteral") {
        s.run(format!("gpu.printf {}", literal.text().replace('%', "%%")));
        return Outcome::Replace(Vec::new());
    }
    let (mut format, mut arguments) = (String::new(), Vec::new());
    if let Some(&value) = s.operands().first() {
        let scalar = value.ty.scalar();
        if !(1..=64).contains(&scalar.bits()) && scalar.kind() != TypeKind::Index {
            return Outcome::Refuse("a kernel prints only numbers of at most 64 bits".into());
        }
        format = describe(s, value, &mut arguments);
    }
    format += match s.op.keyword("punctuation") {
        "no_punctuation" => "",
        "comma" => ", ",
        "open" => "( ",
        "close" => " )",
        _ => "\\n",
    };
    let mut text = format!("gpu.printf \"{format}\"");
    if !arguments.is_empty() {
        text += &format!(", {} : {}", list(&arguments), list(types_of(&arguments)));
    }
    s.run(text);
    Outcome::Replace(Vec::new())
}

/// The format for a value, whose arguments it adds.
fn describe<'e>(s: &Snippet<'e>, value: Val<'e>, arguments: &mut Vec<Val<'e>>) -> String {
    if value.ty.is_vector() {
        let value = if value.ty.rank() == 0 {
            s.flatten(value)
        } else {
            value
        };
        let mut parts = Vec::new();
        for index in 0..value.ty.shape()[0] {
            parts.push(describe(s, s.extract(value, &[index]), arguments));
        }
        return format!("( {} )", parts.join(", "));
    }
    let (format, argument) = match value.ty.kind() {
        TypeKind::Float => ("%g", widen(s, value)),
        TypeKind::Index => ("%lu", s.cast("index_castui", value, "i64")),
        _ => {
            let bits = value.ty.bits();
            let signless = s.unrealized_cast(value, s.ty(format!("i{bits}")));
            if bits == 1 || value.ty.text().starts_with('u') {
                ("%lu", s.resize(signless, 64))
            } else {
                ("%ld", s.cast("extsi", signless, "i64"))
            }
        }
    };
    arguments.push(argument);
    format.into()
}
