//! The hardware's ways to look at other lanes of a wave.

use super::words;
use crate::lowering::{
    chip::Chip,
    snippet::{Snippet, Val},
};

/// A snippet that the lanes of a wave run together.
#[derive(Clone, Copy)]
pub struct Wave<'a, 'e> {
    pub s: &'a Snippet<'e>,
    pub chip: &'a Chip,
}

impl<'e> Wave<'_, 'e> {
    pub fn size(self) -> i64 {
        self.chip.wave_size
    }

    /// This lane's number, as an i32.
    pub fn lane(self) -> Val<'e> {
        let s = self.s;
        s.cast("index_cast", s.emit(s.ty("index"), "gpu.lane_id"), "i32")
    }

    /// A bit for each lane that runs this and meets the condition.
    pub fn ballot(self, condition: Val<'e>) -> Val<'e> {
        let ty = self.s.ty(format!("i{}", self.size()));
        self.s.generic("rocdl.ballot", &[condition], &[ty], "")[0]
    }

    /// The number of the lowest lane in a ballot, as an i32.
    pub fn first_lane(self, lanes: Val<'e>) -> Val<'e> {
        self.s.resize(self.s.math("cttz", &[lanes]), 32)
    }

    /// Each lane gets the value of its own `source`, which is in its aligned run of `reach` lanes.
    pub fn permute(self, value: Val<'e>, source: Val<'e>, reach: i64) -> Val<'e> {
        words::join(
            self.s,
            &self.permute_words(&words::split(self.s, value), source, reach),
            value.ty,
        )
    }

    pub fn permute_words(self, words: &[Val<'e>], source: Val<'e>, reach: i64) -> Vec<Val<'e>> {
        let s = self.s;
        let address = s.arith("shli", source, 2);
        let mut moved = Vec::new();
        for word in words {
            let text = format!("rocdl.ds_bpermute {address}, {word} : (i32, i32) -> i32");
            moved.push(s.emit(word.ty, text));
        }
        if reach <= 32 || !self.chip.permutes_in_halves() {
            return moved;
        }
        let crosses = s.compare("uge", s.arith("xori", source, self.lane()), 32);
        let waiting = self.ballot(crosses);
        let read_across = || self.read_one_by_one(words, source, waiting, &moved);
        s.if_else(s.compare("ne", waiting, 0), read_across, || moved.clone())
    }

    /// Serves the `waiting` lanes with one round for each source that they name.
    fn read_one_by_one(
        self,
        words: &[Val<'e>],
        source: Val<'e>,
        waiting: Val<'e>,
        results: &[Val<'e>],
    ) -> Vec<Val<'e>> {
        let s = self.s;
        let read = |word: Val<'e>, lane| {
            s.emit(
                word.ty,
                format!("rocdl.readlane {word}, {lane} : (i32, i32) -> i32"),
            )
        };
        let last = s.do_while(&[&[waiting], results].concat(), |carried| {
            let chosen = read(source, self.first_lane(carried[0]));
            let is_served = s.compare("eq", source, chosen);
            let others = s.arith("xori", self.ballot(is_served), -1);
            let mut next = vec![s.arith("andi", carried[0], others)];
            for (&word, &result) in words.iter().zip(&carried[1..]) {
                next.push(s.select(is_served, read(word, chosen), result));
            }
            (s.compare("ne", next[0], 0), next)
        });
        last[1..].to_vec()
    }
}
