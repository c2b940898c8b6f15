//! Which lines of the source spill. The back end says so only in its assembly text, where each
//! access to a spill slot has a comment, and follows the `.loc` of its line.

use crate::support::Diagnostic;
use std::{cmp::Reverse, collections::BTreeMap};

/// More would bury the warning.
const MAX_NOTES: usize = 5;

#[derive(Clone, Copy)]
struct Place<'a> {
    file: &'a str,
    line: u32,
    column: u32,
}

struct Traffic<'a> {
    place: Place<'a>,
    stored_bytes: u32,
    loaded_bytes: u32,
}

/// A note for each of the lines that spill most in a function, the worst first.
pub fn spill_notes(isa: &str, function: &str) -> Vec<Diagnostic> {
    let Some((_, code)) = isa.split_once(&format!("; -- Begin function {function}\n")) else {
        return Vec::new();
    };
    let mut by_line = BTreeMap::new();
    let mut current = None;
    for text in code.lines() {
        if text.ends_with("; -- End function") {
            break;
        }
        // Code of no line, such as a spill itself, counts for the line before it.
        current = place_of(text).or(current);
        let (stored, loaded) = (bytes_in(text, "Spill"), bytes_in(text, "Reload"));
        if let Some(place) = current
            && stored + loaded > 0
        {
            let traffic = by_line.entry((place.file, place.line)).or_insert(Traffic {
                place,
                stored_bytes: 0,
                loaded_bytes: 0,
            });
            traffic.stored_bytes += stored;
            traffic.loaded_bytes += loaded;
        }
    }
    let mut lines: Vec<_> = by_line.into_values().collect();
    lines.sort_by_key(|it| Reverse(it.stored_bytes + it.loaded_bytes));
    lines.iter().take(MAX_NOTES).map(note).collect()
}

fn note(traffic: &Traffic) -> Diagnostic {
    let message = format!(
        "the code for this line spills {} bytes to scratch, and reloads {}",
        traffic.stored_bytes, traffic.loaded_bytes
    );
    let Place { file, line, column } = traffic.place;
    Diagnostic::note(message).at_file(file, Some((line, column)))
}

/// Reads `.loc 1 12 5 is_stmt 1 ; FILE:12:5 @[ CALLER ]`.
fn place_of(text: &str) -> Option<Place<'_>> {
    let (directive, comment) = text.strip_prefix("\t.loc\t")?.split_once("; ")?;
    let mut numbers = directive.split(' ').skip(1).map(str::parse);
    let (line, column) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
    let (file, _) = comment.split_once(&format!(":{line}"))?;
    (line > 0).then_some(Place { file, line, column })
}

/// Reads `; 16-byte Folded Spill`.
fn bytes_in(text: &str, access: &str) -> u32 {
    let before = text
        .strip_suffix(access)
        .and_then(|it| it.strip_suffix("-byte Folded "));
    let number = before.and_then(|it| it.rsplit(' ').next());
    number.and_then(|it| it.parse().ok()).unwrap_or(0)
}
