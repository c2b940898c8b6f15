//! Pieces of messages.

use std::cmp::Reverse;

/// ` Did you mean 'x'?` for the candidate that is nearest to `given`, if any is near.
pub fn suggestion<'a>(given: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    if given.len() >= 100 {
        return String::new();
    }
    let distance = |candidate: &str| strsim::damerau_levenshtein(given, candidate);
    let common_prefix = |candidate: &str| {
        let pairs = given.bytes().zip(candidate.bytes());
        pairs.take_while(|(left, right)| left == right).count()
    };
    // Swapped letters are a likelier slip than a wrong one: gfx924 is gfx942, and not gfx904.
    let is_anagram = |candidate: &str| {
        candidate.len() == given.len() && given.chars().all(|letter| candidate.contains(letter))
    };
    let nearest = candidates
        .into_iter()
        .filter(|candidate| distance(candidate) <= (given.len() / 2).max(2))
        .min_by_key(|it| (distance(it), !is_anagram(it), Reverse(common_prefix(it))));
    match nearest {
        Some(nearest) => format!(" Did you mean '{nearest}'?"),
        None => String::new(),
    }
}

/// The first few lines of LLVM's message, each cut to a readable length.
pub fn abridge(text: &str) -> String {
    let cut = |line: &str| match line.char_indices().nth(200) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.to_owned(),
    };
    let lines: Vec<_> = text
        .lines()
        .filter(|line| !line.trim().is_empty())
        .take(3)
        .map(cut)
        .collect();
    lines.join("\n")
}
