//! The log that `MLIR_HSACO_LOG` asks for.

use std::{env, io, sync::LazyLock};
use tracing::{Dispatch, Level, dispatcher, level_filters::LevelFilter, subscriber::NoSubscriber};
use tracing_subscriber::{
    filter::Targets,
    fmt::{self, format::FmtSpan},
    layer::SubscriberExt,
};

static LOG: LazyLock<Option<Dispatch>> = LazyLock::new(|| {
    let filter = filter_for(&env::var("MLIR_HSACO_LOG").ok()?)?;
    let subscriber = fmt::fmt()
        .with_max_level(Level::TRACE)
        .with_writer(io::stderr)
        .with_target(false)
        .with_span_events(FmtSpan::CLOSE)
        .with_timer(())
        .finish();
    Some(Dispatch::new(subscriber.with(filter)))
});

fn filter_for(setting: &str) -> Option<Targets> {
    if matches!(setting, "" | "0") {
        return None;
    }
    let is_level = setting != "1" && setting.parse::<LevelFilter>().is_ok();
    let is_filter = is_level || setting.contains('=') || setting.contains("mlir_hsaco");
    if is_filter && let Ok(filter) = setting.parse() {
        return Some(filter);
    }
    // Any other word, such as `1` or `on`, asks for the usual log.
    Some(Targets::new().with_default(Level::INFO))
}

/// Runs `work` with our log, unless the host has a subscriber. Nothing global is installed.
pub fn scoped<T>(work: impl FnOnce() -> T) -> T {
    match &*LOG {
        Some(log) if dispatcher::get_default(Dispatch::is::<NoSubscriber>) => {
            dispatcher::with_default(log, work)
        }
        _ => work(),
    }
}
