//! Saxon-HE 12.5's command line. Every option is implemented, harmless here, or refused by name.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use gridpress::internal::{Serialization, percent_decoded};

/// What an option takes after its colon.
#[derive(Clone, Copy)]
enum Takes {
    /// Nothing, `on` or `off`.
    Switch,
    OneOf(&'static [&'static str]),
    Text,
}

/// Options that cannot change what this stylesheet writes.
const HARMLESS: &[(&str, Takes)] = &[
    ("catalog", Takes::Text),
    ("cr", Takes::Text),
    ("ea", Takes::Switch),
    ("ext", Takes::Switch),
    ("jit", Takes::Switch),
    ("l", Takes::Switch),
    ("license", Takes::Switch),
    ("now", Takes::Text),
    ("ns", Takes::Text),
    ("opt", Takes::Text),
    ("or", Takes::Text),
    ("outval", Takes::OneOf(&["recover", "fatal"])),
    ("p", Takes::Switch),
    ("quit", Takes::OneOf(&["on", "off"])),
    ("relocate", Takes::Switch),
    ("strip", Takes::OneOf(&["all", "none", "ignorable"])),
    ("target", Takes::OneOf(&["EE", "PE", "HE", "JS", "JS2", "JS3"])),
    ("TJ", Takes::Switch),
    ("Tlevel", Takes::OneOf(&["none", "low", "normal", "high"])),
    ("tree", Takes::OneOf(&["linked", "tiny", "tinyc"])),
    ("u", Takes::Switch),
    ("expand", Takes::Switch),
    ("versionmsg", Takes::Switch),
    ("warnings", Takes::OneOf(&["silent", "recover", "fatal"])),
    ("xmlversion", Takes::OneOf(&["1.0", "1.1"])),
    ("xsdversion", Takes::OneOf(&["1.0", "1.1"])),
    ("xsiloc", Takes::Switch),
];

/// The same among the configuration features, which are written `--name:value`.
const HARMLESS_FEATURES: &[&str] = &[
    "allow-external-functions",
    "allow-multithreading",
    "generateByteCode",
    "linenumbering",
    "optimizationLevel",
    "recoveryPolicy",
    "recoveryPolicyName",
    "strip-whitespace",
    "suppressXPathWarnings",
    "suppressXsltNamespaceCheck",
    "treeModelName",
    "version-warning",
];

/// Options that would change the result: what each does, and the values with which it does nothing.
const REFUSED: &[(&str, &str, &[&str])] = &[
    ("config", "reads a configuration file", &[]),
    ("diag", "writes diagnostics", &[]),
    ("dtd", "validates against a DTD", &["off"]),
    ("explain", "prints the compiled stylesheet", &[]),
    ("export", "saves the compiled stylesheet", &[]),
    ("im", "starts in another mode", &["#default", "#unnamed"]),
    ("init", "runs Java code", &[]),
    ("json", "reads JSON as the source", &[]),
    ("lib", "loads XSLT packages", &[]),
    ("r", "resolves files through Java code", &[]),
    ("repeat", "runs several times", &["1"]),
    ("sa", "needs a schema-aware Saxon", &["off"]),
    ("scmin", "loads a schema", &[]),
    ("stublib", "loads function signatures", &[]),
    ("T", "traces the stylesheet's instructions", &[]),
    ("Tout", "traces the stylesheet's instructions", &[]),
    ("TP", "profiles the stylesheet", &[]),
    ("TPxsl", "profiles the stylesheet", &[]),
    ("traceout", "redirects trace output", &["#err"]),
    ("val", "validates against a schema", &[]),
    ("x", "parses the source with Java code", &[]),
    ("xi", "opens the files that XInclude names", &["off"]),
    ("xsd", "loads a schema", &[]),
    ("y", "parses the stylesheet with Java code", &[]),
];

pub struct Parameter {
    pub name: String,
    pub value: String,
    pub is_expression: bool,
}

#[derive(Default)]
pub struct Options {
    pub source: Option<PathBuf>,
    pub stylesheet: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub has_initial_template: bool,
    pub uses_associated: bool,
    pub shows_timing: bool,
    pub only_compiles: bool,
    pub ignores_edits: bool,
    pub wants_help: bool,
    pub parameters: Vec<Parameter>,
    pub serialization: Serialization,
}

impl Options {
    pub fn parse(arguments: &[OsString]) -> Result<Self> {
        let (mut options, mut positional) = (Self::default(), Vec::new());
        for argument in arguments {
            let text = argument.to_string_lossy();
            match (text.strip_prefix('-').filter(|option| !option.is_empty()), text.split_once('=')) {
                (Some(option), _) => {
                    let (name, value) =
                        option.split_once(':').map_or((option, None), |(name, value)| (name, Some(value)));
                    options.option(name, value, argument)?;
                }
                (None, Some((name, value))) => options.parameter(name, value)?,
                (None, None) => positional.push(path_of(argument, 0)?),
            }
        }
        let mut positional = positional.into_iter();
        let wants_source =
            !options.has_initial_template || (positional.len() == 2 && options.stylesheet.is_none());
        if options.source.is_none() && wants_source {
            options.source = positional.next();
        }
        if options.stylesheet.is_none() && !options.uses_associated {
            options.stylesheet = positional.next();
        }
        if let Some(extra) = positional.next() {
            bail!("unrecognised argument {}; a parameter is written name=value", extra.display());
        }
        ensure!(
            !(options.uses_associated && options.stylesheet.is_some()),
            "-a and -xsl cannot be used together"
        );
        ensure!(
            !(options.uses_associated && options.has_initial_template),
            "-a and -it cannot be used together"
        );
        let has_start = options.source.is_some()
            || options.has_initial_template
            || options.only_compiles
            || options.wants_help;
        ensure!(has_start, "there is no source: give -s:FILE, or -it:main to start without one");
        Ok(options)
    }

    fn option(&mut self, name: &str, value: Option<&str>, argument: &OsStr) -> Result<()> {
        let switch = || match value {
            None | Some("on") => Ok(true),
            Some("off") => Ok(false),
            Some(_) => Err(anyhow!("-{name} takes on or off")),
        };
        let required = || {
            value
                .filter(|value| !value.is_empty())
                .ok_or_else(|| anyhow!("-{name} needs a value, as in -{name}:VALUE"))
        };
        let path = || required().and_then(|_| path_of(argument, name.len() + 2)).map(Some);
        match name {
            "s" => self.source = path()?,
            "xsl" => self.stylesheet = path()?,
            "o" => self.output = path()?,
            "it" if matches!(value, Some("main" | "{}main" | "Q{}main")) => self.has_initial_template = true,
            "it" => bail!(
                "the template {} is not one to start with; use -it:main",
                value.unwrap_or("xsl:initial-template")
            ),
            "a" => self.uses_associated = switch()?,
            "t" => self.shows_timing = switch()?,
            "nogo" => self.only_compiles = switch()?,
            "threads" => ensure!(required()?.parse::<u32>().is_ok(), "-threads takes a number"),
            "-ignore-edits" => self.ignores_edits = true,
            "?" | "-?" | "h" | "-help" => self.wants_help = true,
            _ => match (HARMLESS.iter().find(|(known, _)| *known == name), name.strip_prefix('-')) {
                (Some((_, Takes::Switch)), _) => _ = switch()?,
                (Some((_, Takes::Text)), _) => _ = required()?,
                (Some((_, Takes::OneOf(values))), _) => {
                    ensure!(values.contains(&required()?), "-{name} takes one of {}", values.join(", "))
                }
                (None, Some(feature)) => ensure!(
                    HARMLESS_FEATURES.contains(&feature),
                    "Saxon's configuration feature --{feature} is unknown to gridpress, and may matter"
                ),
                (None, None) => {
                    let Some((_, effect, idle)) = REFUSED.iter().find(|(known, ..)| *known == name) else {
                        bail!("unknown option -{name}; -? lists the options")
                    };
                    ensure!(
                        value.is_some_and(|value| idle.contains(&value)),
                        "Saxon's option -{name} {effect}, which gridpress does not do"
                    );
                }
            },
        }
        Ok(())
    }

    fn parameter(&mut self, name: &str, value: &str) -> Result<()> {
        let local = |name: &str| name.trim_start_matches("Q{}").trim_start_matches("{}").to_owned();
        match name.split_at_checked(1) {
            None if name.is_empty() => bail!("a parameter needs a name before its ="),
            Some(("!", name)) => self.serialization.set(name, value).map_err(|error| anyhow!(error))?,
            Some(("+", name @ ("board" | "verbose"))) => {
                bail!("+{name} passes a document, which the parameter cannot take")
            }
            Some(("+", _)) => {
                ensure!(std::path::Path::new(value).exists(), "the document {value} of {name} does not exist")
            }
            Some(("?", name)) => self.parameters.push(Parameter {
                name: local(name),
                value: value.to_owned(),
                is_expression: true,
            }),
            _ => self.parameters.push(Parameter {
                name: local(name),
                value: value.to_owned(),
                is_expression: false,
            }),
        }
        Ok(())
    }
}

/// The file name or `file:` URI that follows the first `skipped` bytes of an argument.
fn path_of(argument: &OsStr, skipped: usize) -> Result<PathBuf> {
    match argument.to_str() {
        Some(text) => path_of_uri(&text[skipped..], false),
        #[cfg(unix)]
        None => {
            Ok(<OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(&argument.as_encoded_bytes()[skipped..])
                .into())
        }
        #[cfg(not(unix))]
        None => bail!("{} is not valid Unicode", argument.display()),
    }
}

/// A name is taken as it is, unless it starts with `file:` or `is_uri` says that it is a URI.
pub fn path_of_uri(name: &str, is_uri: bool) -> Result<PathBuf> {
    ensure!(
        !name.starts_with("http:") && !name.starts_with("https:"),
        "gridpress fetches nothing from the network: {name}"
    );
    let path = match name.strip_prefix("file:") {
        Some(path) => path.strip_prefix("//").map_or(path, |path| path.trim_start_matches("localhost")),
        None if is_uri => name,
        None => return Ok(name.into()),
    };
    // In `file:///C:/x`, the slash before the drive is not part of the path.
    let has_drive = |rest: &&str| cfg!(windows) && rest.get(1..2) == Some(":");
    Ok(percent_decoded(path.strip_prefix('/').filter(has_drive).unwrap_or(path)))
}
