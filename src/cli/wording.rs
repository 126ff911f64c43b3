//! The library's hints and errors, in terms of the command line.

use gridpress::{Diagnostic, Hint};

/// A diagnostic's cause, with the options that would settle it.
pub fn message(diagnostic: &Diagnostic) -> String {
    let cause = diagnostic.message();
    let Some(hint) = diagnostic.hint() else { return cause.to_owned() };
    let advice = match hint {
        Hint::RaiseBudget => ", which --budget raises",
        Hint::CountFromZero => ", and --base 0 states otherwise",
        Hint::StateSize => ", and --size states otherwise",
        Hint::StateSizeAndBase => "; --size and --base state otherwise",
        Hint::ConfirmAxes => "; --order columns swaps them, and --order rows confirms them",
        Hint::StateGroups => "; --order rows or --order boxes states which",
        Hint::StateRegions => "; state them with --regions",
        Hint::StateRules => "; --rules adds diagonal or hyper",
        Hint::ReadAsHtml => "; --from html reads it as a browser would",
        Hint::ReadAsText => "; --from text takes its rows as a text grid",
        Hint::ChooseAnother { choice, puzzles } => {
            &format!(" for --select {choice}; there are {puzzles}, and each name needs a --select of its own")
        }
        other => &format!("; {other}"),
    };
    format!("{cause}{advice}")
}
