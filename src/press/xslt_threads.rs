//! Runs one stylesheet on many sources at once.

use std::convert::Infallible;

use super::ordered;
use crate::model::{Diagnostic, Observer};

/// What one transformation has said, until it is its turn.
#[derive(Default)]
struct Recording(Vec<Said>);

enum Said {
    Report(Diagnostic),
    Message(String),
}

impl Observer for Recording {
    fn report(&mut self, message: Diagnostic) {
        self.0.push(Said::Report(message));
    }

    fn message(&mut self, line: &str) {
        self.0.push(Said::Message(line.to_owned()));
    }
}

/// The results and the messages come in the order of the sources, which `transform` gets by their index.
///
/// A compiled stylesheet cannot leave its thread. So this thread uses its `own`, and each other calls `compile`.
pub fn transform_each<S, U: Send>(
    threads: usize,
    sources: usize,
    (own, compile): (S, impl Fn(&mut dyn Observer) -> S + Sync),
    transform: impl Fn(&S, usize, &mut dyn Observer) -> U + Sync,
    observer: &mut dyn Observer,
) -> Vec<U> {
    if threads.min(sources) <= 1 {
        return (0..sources).map(|index| transform(&own, index, observer)).collect();
    }
    let work = |stylesheet: &S, index: usize| {
        let mut recording = Recording::default();
        (transform(stylesheet, index, &mut recording), recording)
    };
    let mut results = Vec::new();
    let take = |(result, Recording(all)): (U, Recording)| {
        for said in all {
            match said {
                Said::Report(message) => observer.report(message),
                Said::Message(line) => observer.message(&line),
            }
        }
        results.push(result);
        Ok::<(), Infallible>(())
    };
    // What compiling has to say has been said once.
    let another = || compile(&mut |_| {});
    let Ok(()) = ordered::run_with(|| threads, 0..sources, (own, another), work, take);
    results
}
