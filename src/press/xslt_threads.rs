//! Runs one stylesheet on many sources at once.

use std::convert::Infallible;

use super::ordered;
use crate::model::{Diagnostic, Observer};

/// The messages of one transformation, held back until those of the earlier sources are out.
#[derive(Default)]
struct Recording(Vec<Event>);

enum Event {
    Report(Diagnostic),
    Message(String),
}

impl Observer for Recording {
    fn report(&mut self, message: Diagnostic) {
        self.0.push(Event::Report(message));
    }

    fn message(&mut self, line: &str) {
        self.0.push(Event::Message(line.to_owned()));
    }
}

/// The results and the messages come in the order of the sources, which `transform` gets by their index.
///
/// A compiled stylesheet cannot leave its thread. So this thread uses `compiled`, and each other calls `compile`.
pub fn transform_each<S, U: Send>(
    threads: usize,
    sources: usize,
    (compiled, compile): (S, impl Fn(&mut dyn Observer) -> S + Sync),
    transform: impl Fn(&S, usize, &mut dyn Observer) -> U + Sync,
    observer: &mut dyn Observer,
) -> Vec<U> {
    if threads.min(sources) <= 1 {
        return (0..sources).map(|index| transform(&compiled, index, observer)).collect();
    }
    let work = |stylesheet: &S, index: usize| {
        let mut recording = Recording::default();
        (transform(stylesheet, index, &mut recording), recording)
    };
    let mut results = Vec::new();
    let take = |(result, Recording(all)): (U, Recording)| {
        for event in all {
            match event {
                Event::Report(message) => observer.report(message),
                Event::Message(line) => observer.message(&line),
            }
        }
        results.push(result);
        Ok::<(), Infallible>(())
    };
    // The warnings from compiling have been reported once already.
    let compile_again = || compile(&mut |_| {});
    let Ok(()) = ordered::run_with(|| threads, 0..sources, (compiled, compile_again), work, take);
    results
}
