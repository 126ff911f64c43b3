//! Saxon-HE 12.5's command line. Every option is implemented, harmless here, or refused by name.

use std::ffi::{OsStr, OsString};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use gridpress::{Parameter, Strip, XsltJob};

/// What an option takes after its colon.
#[derive(Clone, Copy)]
enum Takes {
    /// Nothing, `on` or `off`.
    Switch,
    OneOf(&'static [&'static str]),
    Text,
}

/// Options that cannot change what the original writes.
const HARMLESS: &[(&str, Takes)] = &[
    ("cr", Takes::Text),
    ("jit", Takes::Switch),
    ("l", Takes::Switch),
    ("license", Takes::Switch),
    ("ns", Takes::Text),
    ("opt", Takes::Text),
    ("or", Takes::Text),
    ("outval", Takes::OneOf(&["recover", "fatal"])),
    ("p", Takes::Switch),
    ("quit", Takes::OneOf(&["on", "off"])),
    ("relocate", Takes::Switch),
    ("target", Takes::OneOf(&["EE", "PE", "HE", "JS", "JS2", "JS3"])),
    ("TJ", Takes::Switch),
    ("Tlevel", Takes::OneOf(&["none", "low", "normal", "high"])),
    ("tree", Takes::OneOf(&["linked", "tiny", "tinyc"])),
    ("expand", Takes::Switch),
    ("versionmsg", Takes::Switch),
    ("warnings", Takes::OneOf(&["silent", "recover", "fatal"])),
    ("xmlversion", Takes::OneOf(&["1.0", "1.1"])),
    ("xsdversion", Takes::OneOf(&["1.0", "1.1"])),
    ("xsiloc", Takes::Switch),
];

/// Those of them that could change what another stylesheet writes, in any form that starts so.
const ONLY_FOR_ORIGINAL: &[&str] =
    &["-cr", "-or", "-ns", "-expand:off", "-xmlversion:1.1", "--strip-whitespace"];

/// Saxon's old spellings, and what they are now.
const OLD_SPELLINGS: &[(&str, &str)] = &[
    ("-novw", "-versionmsg:off"),
    ("-w0", "-warnings:silent"),
    ("-w1", "-warnings:recover"),
    ("-w2", "-warnings:fatal"),
    ("-sall", "-strip:all"),
    ("-snone", "-strip:none"),
    ("-signorable", "-strip:ignorable"),
];

/// The harmless ones among the configuration features, which are written `--name:value`.
const HARMLESS_FEATURES: &[&str] = &[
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
    ("xsd", "loads a schema", &[]),
    ("y", "parses the stylesheet with Java code", &[]),
];

#[derive(Default)]
pub struct Options {
    pub job: XsltJob,
    pub wants_help: bool,
    pub depfile: Option<PathBuf>,
    /// Whether `-u` makes the names of the source and the stylesheet URIs.
    takes_uris: bool,
}

/// The arguments as Saxon spells them today: `-o:out.html` for `-o out.html`.
fn respelt(arguments: &[OsString]) -> Vec<OsString> {
    let (mut rest, mut all) = (arguments.iter().peekable(), Vec::new());
    while let Some(argument) = rest.next() {
        let is_value = |next: &&OsString| match (argument.to_str(), next.to_string_lossy()) {
            (Some("--depfile" | "-o" | "-s" | "-xsl" | "-im"), next) => next == "-" || !next.starts_with('-'),
            // Alone, this one starts with xsl:initial-template.
            (Some("-it"), text) => {
                !text.starts_with('-') && !text.contains('=') && !Path::new(next).is_file()
            }
            _ => false,
        };
        let mut argument = OLD_SPELLINGS
            .iter()
            .find(|(old, _)| argument == old)
            .map_or(argument.clone(), |(_, new)| new.into());
        argument.extend(rest.next_if(is_value).into_iter().flat_map(|value| [OsStr::new(":"), value]));
        all.push(argument);
    }
    all
}

impl Options {
    pub fn parse(arguments: &[OsString]) -> Result<Self> {
        let (mut options, mut positional) = (Self::default(), Vec::new());
        options.takes_uris = arguments.iter().any(|argument| argument == "-u" || argument == "-u:on");
        for argument in &respelt(arguments) {
            let text = argument.to_string_lossy();
            if ONLY_FOR_ORIGINAL.iter().any(|start| text.starts_with(start)) {
                options.job.only_for_original = Some(text.to_string());
            }
            match (text.strip_prefix('-').filter(|option| !option.is_empty()), text.split_once('=')) {
                (Some(option), _) => {
                    let (name, value) =
                        option.split_once(':').map_or((option, None), |(name, value)| (name, Some(value)));
                    options.option(name, value, argument)?;
                }
                (None, Some((name, value))) => options.parameter(name, value)?,
                (None, None) => positional.push(path_of(argument, 0, options.takes_uris)?),
            }
        }
        options.take_positional(positional)?;
        options.check()?;
        Ok(options)
    }

    /// `[SOURCE [STYLESHEET]]`, for whichever no option has named. After `-it`, a single name is the stylesheet.
    fn take_positional(&mut self, paths: Vec<PathBuf>) -> Result<()> {
        let job = &mut self.job;
        let wants_source = job.options.template.is_none() || (paths.len() == 2 && job.stylesheet.is_none());
        let mut paths = paths.into_iter();
        if job.source.is_none() && wants_source {
            job.source = paths.next();
        }
        if job.stylesheet.is_none() && !job.uses_associated {
            job.stylesheet = paths.next();
        }
        if let Some(extra) = paths.next() {
            bail!("unrecognised argument {}; a parameter is written name=value", extra.display());
        }
        Ok(())
    }

    fn check(&self) -> Result<()> {
        let job = &self.job;
        let has_template = job.options.template.is_some();
        ensure!(!(job.uses_associated && job.stylesheet.is_some()), "-a and -xsl cannot be used together");
        ensure!(!(job.uses_associated && has_template), "-a and -it cannot be used together");
        let has_start = job.source.is_some() || has_template || job.only_compiles || self.wants_help;
        ensure!(has_start, "there is no source: give -s:FILE, or -it:NAME to start without one");
        Ok(())
    }

    /// `name` lacks the first dash, so that of `--depfile` is `-depfile`.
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
        let path = |is_uri: bool| {
            required().and_then(|_| path_of(argument, "-".len() + name.len() + ":".len(), is_uri)).map(Some)
        };
        match name {
            "s" => self.job.source = path(self.takes_uris)?,
            // A catalog may have a file for it.
            "xsl" if required()?.starts_with("http") && required()?.contains("://") => {
                self.job.stylesheet = Some(required()?.into())
            }
            "xsl" => self.job.stylesheet = path(self.takes_uris)?,
            "xi" => self.job.options.xinclude = switch()?,
            "ea" => self.job.options.checks_assertions = switch()?,
            "catalog" => {
                let files = required()?.split(';').map(|name| XsltJob::path_of(name, false));
                self.job.options.catalogs = files.collect::<Result<_, _>>()?;
                if let Some(absent) = self.job.options.catalogs.iter().find(|path| !path.exists()) {
                    bail!("there is no catalog {}", absent.display())
                }
            }
            "-depfile" => self.depfile = path(false)?,
            "o" => self.job.output = path(false)?,
            "it" => self.job.options.template = Some(value.unwrap_or("xsl:initial-template").to_owned()),
            "im" => {
                self.job.options.mode = Some(required()?)
                    .filter(|mode| !matches!(*mode, "#default" | "#unnamed"))
                    .map(String::from)
            }
            "now" => self.job.options.now = Some(required()?.to_owned()),
            "u" => _ = switch()?,
            "strip" => {
                self.job.options.strip = match required()? {
                    "all" => Strip::All,
                    "none" => Strip::None,
                    "ignorable" => Strip::Ignorable,
                    _ => bail!("-strip takes one of all, none, ignorable"),
                }
            }
            "a" => self.job.uses_associated = switch()?,
            "t" => self.job.is_verbose = switch()?,
            "nogo" => self.job.only_compiles = switch()?,
            "threads" => {
                let count = required()?.parse().map_err(|_| anyhow!("-threads takes a number"))?;
                self.job.threads = NonZeroUsize::new(count)
            }
            "ext" => self.job.options.is_confined = !switch()?,
            "-allow-external-functions" => {
                self.job.options.is_confined = match required()? {
                    "on" | "true" | "yes" | "1" => false,
                    "off" | "false" | "no" | "0" => true,
                    _ => bail!("-{name} takes on or off"),
                }
            }
            "?" | "-?" | "h" | "-help" => self.wants_help = true,
            _ => match (HARMLESS.iter().find(|(known, _)| *known == name), name.strip_prefix('-')) {
                (Some((_, Takes::Switch)), _) => _ = switch()?,
                (Some((_, Takes::Text)), _) => _ = required()?,
                (Some((_, Takes::OneOf(values))), _) => {
                    ensure!(values.contains(&required()?), "-{name} takes one of {}", values.join(", "))
                }
                (None, Some(feature)) => ensure!(
                    HARMLESS_FEATURES.contains(&feature),
                    "--{feature} is no option of gridpress, and as one of Saxon's configuration features it may matter"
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
        let (name, parameter) = match name.split_at_checked(1) {
            None if name.is_empty() => bail!("a parameter needs a name before its ="),
            Some(("!", name)) => {
                self.job.options.serialization.push((name.to_owned(), value.to_owned()));
                return Ok(());
            }
            Some(("+", name)) => {
                let path = XsltJob::path_of(value, self.takes_uris)?;
                let files = if path.is_dir() { XsltJob::files_in(&path)? } else { vec![path] };
                (name, Parameter::Documents(files))
            }
            Some(("?", name)) => (name, Parameter::Expression(value.to_owned())),
            _ => (name, Parameter::Text(value.to_owned())),
        };
        self.job.options.parameters.push((name.to_owned(), parameter));
        Ok(())
    }
}

/// The file name or `file:` URI that follows the first `skipped` bytes of an argument.
fn path_of(argument: &OsStr, skipped: usize, is_uri: bool) -> Result<PathBuf> {
    match argument.to_str() {
        Some(text) => Ok(XsltJob::path_of(&text[skipped..], is_uri)?),
        #[cfg(unix)]
        None => {
            Ok(<OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(&argument.as_encoded_bytes()[skipped..])
                .into())
        }
        #[cfg(not(unix))]
        None => bail!("{} is not valid Unicode", argument.display()),
    }
}
