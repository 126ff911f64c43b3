//! Tells a command that is mistyped or out of place from the name of a file.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};
use clap::{CommandFactory, Parser, Subcommand};

use super::args::{Cli, Command};

/// The argument, if it is a bare word that names no file.
fn as_word(argument: &OsString) -> Option<&str> {
    let is_word = |word: &&str| !word.is_empty() && word.chars().all(|symbol| symbol.is_ascii_alphabetic());
    argument.to_str().filter(is_word).filter(|word| Path::new(word).symlink_metadata().is_err())
}

/// Turns `help` and `version` into their options, and fails for any other first word that is no command and no file.
pub fn settle(arguments: &mut Vec<OsString>) -> Result<()> {
    let first = arguments.get(1).filter(|first| !first.to_str().is_some_and(Command::has_subcommand));
    let Some(word) = first.and_then(as_word) else { return Ok(()) };
    let slips = |name: &&str| strsim::damerau_levenshtein(name, &word.to_lowercase());
    let cli = Cli::command();
    let names = cli.get_subcommands().map(clap::Command::get_name);
    match names.filter(|name| slips(name) <= name.len() / 3).min_by_key(slips) {
        Some(name) => bail!("there is no command or file \"{word}\"; the nearest command is \"{name}\""),
        None if matches!(word, "help" | "version") => {
            let option = format!("--{word}");
            arguments.remove(1);
            arguments.push(option.into());
        }
        None => bail!("there is no command or file \"{word}\"; `gridpress -h` lists the commands"),
    }
    Ok(())
}

/// Fails if the arguments would be right with a command that is among them moved to the front.
pub fn check_order(arguments: &[OsString]) -> Result<()> {
    for (index, word) in
        arguments.iter().enumerate().skip(2).filter_map(|(at, word)| Some((at, as_word(word)?)))
    {
        let mut moved = arguments.to_vec();
        moved[1..=index].rotate_right(1);
        if Command::has_subcommand(word) && Cli::try_parse_from(moved).is_ok() {
            bail!("the command \"{word}\" must come first, before any option");
        }
    }
    Ok(())
}
