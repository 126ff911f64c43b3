//! What a stylesheet can ask about its processor. What is refused counts as not available.

use crate::xpath::functions::{self, find_among, one};
use crate::xpath::{AtomicType, Call, Result, Sequence, uris, words};
use crate::xslt::compile::DECLARATIONS;
use crate::xslt::instructions::INSTRUCTIONS;
use crate::xslt::{NAMESPACE, Run};

/// The elements that stand only in certain others.
const PARTS: &str = "stylesheet transform package import include when otherwise sort with-param matching-substring \
    non-matching-substring output-character catch context-item on-completion accumulator-rule merge-source merge-key merge-action";

pub const PROPERTIES: &[(&str, &str)] = &[
    ("version", "3.0"),
    ("vendor", env!("CARGO_PKG_NAME")),
    ("vendor-url", ""),
    ("product-name", env!("CARGO_PKG_NAME")),
    ("product-version", env!("CARGO_PKG_VERSION")),
    ("is-schema-aware", "no"),
    ("supports-serialization", "yes"),
    ("supports-backwards-compatibility", "yes"),
    ("supports-namespace-axis", "yes"),
    ("supports-streaming", "no"),
    ("supports-dynamic-evaluation", "yes"),
    ("supports-higher-order-functions", "yes"),
    ("xpath-version", "3.1"),
    ("xsd-version", "1.1"),
];

pub fn system_property(call: &Call<'_>) -> Result<Sequence> {
    let name = call.name(0, "", "XTDE1390")?;
    one(PROPERTIES.iter().find(|(known, _)| name.is(NAMESPACE, known)).map_or("", |(_, value)| value))
}

pub fn element(call: &Call<'_>) -> Result<Sequence> {
    let name = call.name(0, call.site.namespaces.default_uri(), "XTDE1440")?;
    let mut supported =
        INSTRUCTIONS.iter().map(|row| row.0).chain(DECLARATIONS.iter().map(|row| row.0)).chain(words(PARTS));
    one(supported.any(|known| name.is(NAMESPACE, known)))
}

pub fn function(run: &mut Run<'_>, call: &Call<'_>) -> Result<Sequence> {
    let name = call.name(0, uris::FUNCTIONS, "XTDE1400")?;
    let arity = call.item(1).map(|_| call.integer(1) as usize);
    let built_in = functions::find(&name)
        .or_else(|| super::find(&name))
        .or_else(|| find_among(run.stylesheet.extensions, &name));
    let has_arity = |taken: usize| arity.is_none_or(|arity| arity == taken);
    one(match (name.uri(), name.local(), built_in) {
        (.., Some((signature, _))) => arity.is_none_or(|arity| signature.takes(arity)),
        (uris::FUNCTIONS, "concat", _) => arity.is_none_or(|arity| arity >= 2),
        (uris::FUNCTIONS, "position" | "last" | "true" | "false" | "current", _) => has_arity(0),
        (uris::SCHEMA, ..) => {
            has_arity(1)
                && AtomicType::listed_by(&name)
                    .or(AtomicType::named(&name).ok())
                    .is_some_and(AtomicType::is_concrete)
        }
        _ => {
            run.stylesheet.signatures.numbers.keys().any(|(known, taken)| *known == name && has_arity(*taken))
        }
    })
}

pub fn schema_type(call: &Call<'_>) -> Result<Sequence> {
    let name = call.name(0, &call.site.default_uri, "XTDE1428")?;
    let is_complex = ["anyType", "anySimpleType", "untyped"].iter().any(|known| name.is(uris::SCHEMA, known));
    one(is_complex || AtomicType::listed_by(&name).is_some() || AtomicType::named(&name).is_ok())
}
