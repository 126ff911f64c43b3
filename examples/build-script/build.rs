//! Renders `puzzles/` into `OUT_DIR`, and fails the build unless every puzzle is unique.

use std::error::Error;
use std::path::Path;

use gridpress::{CheckOptions, Diagnostic, FolderOptions, Inputs, Press, Theme};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=puzzles");
    let mut press = Press::default();
    press.render.theme = Some(Theme::Modern);
    let mut options = FolderOptions::default();
    options.prune = true;

    let site = Path::new(&std::env::var("OUT_DIR")?).join("site");
    let mut warn = |message: Diagnostic| println!("cargo::warning={message}");
    if !press.check(Inputs::new().path("puzzles"), &CheckOptions::default(), &mut warn)?.is_ok() {
        return Err("some puzzles are wrong".into());
    }
    let summary = press.transform_folder("puzzles", site, &options, &mut warn)?;
    if summary.is_ok() { Ok(()) } else { Err("some pages could not be written".into()) }
}
