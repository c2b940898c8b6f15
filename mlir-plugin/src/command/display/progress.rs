//! A line of progress on a terminal.

use super::terminal;
use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

const INTERVAL: Duration = Duration::from_millis(300);
const CLEAR_LINE: &str = "\r\x1b[K";

/// Runs `work`. If that takes long, a terminal shows what it reports as done and to do.
pub fn show_during<T>(
    name: &str,
    is_wanted: bool,
    work: impl FnOnce(&(dyn Fn(usize, usize) + Sync)) -> T,
) -> T {
    if !is_wanted || !io::stderr().is_terminal() {
        return work(&|_, _| {});
    }
    thread::scope(|scope| {
        // The drawing ends when the sender is dropped, after a panic too.
        let (sender, receiver) = mpsc::channel();
        scope.spawn(|| draw(name, receiver));
        work(&|done, total| _ = sender.send((done, total)))
    })
}

fn draw(name: &str, updates: Receiver<(usize, usize)>) {
    let start = Instant::now();
    let mut last_drawn = None;
    let mut counts = String::new();
    loop {
        let wait = INTERVAL.saturating_sub(last_drawn.unwrap_or(start).elapsed());
        match updates.recv_timeout(wait) {
            Ok((done, total)) => counts = format!("{done} of {total} code objects, "),
            Err(RecvTimeoutError::Timeout) => {
                let seconds = start.elapsed().as_secs_f32();
                terminal::eprint(&format!(
                    "{CLEAR_LINE}compiling {name}: {counts}{seconds:.1} s"
                ));
                last_drawn = Some(Instant::now());
            }
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    if last_drawn.is_some() {
        terminal::eprint(CLEAR_LINE);
    }
}
