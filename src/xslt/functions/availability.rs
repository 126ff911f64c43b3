//! What a stylesheet can ask about its processor.
//!
//! What Saxon has counts as available even if it is out of scope. A stylesheet that asks then takes
//! the same branch as it does in Saxon, and is refused, where another branch might differ in silence.

use crate::xpath::functions::{self, find_among, one};
use crate::xpath::{AtomicType, Call, Result, Sequence, uris, words};
use crate::xslt::compile::{DECLARATIONS, OTHER_DECLARATIONS};
use crate::xslt::instructions::{INSTRUCTIONS, OUT_OF_SCOPE};
use crate::xslt::{NAMESPACE, Run};

/// The elements that stand only in certain others.
const PARTS: &str = "stylesheet transform import include when otherwise sort with-param matching-substring \
    non-matching-substring output-character catch";

pub fn system_property(call: &Call<'_>) -> Result<Sequence> {
    let name = call.name(0, "", "XTDE1390")?;
    one(match name.local() {
        _ if name.uri() != NAMESPACE => "",
        "version" => "3.0",
        "xpath-version" => "3.1",
        "xsd-version" => "1.1",
        "vendor" | "product-name" => env!("CARGO_PKG_NAME"),
        "product-version" => env!("CARGO_PKG_VERSION"),
        "supports-serialization" | "supports-backwards-compatibility" | "supports-namespace-axis" => "yes",
        "is-schema-aware"
        | "supports-streaming"
        | "supports-dynamic-evaluation"
        | "supports-higher-order-functions" => "no",
        _ => "",
    })
}

pub fn element(call: &Call<'_>) -> Result<Sequence> {
    let name = call.name(0, call.site.namespaces.default_uri(), "XTDE1440")?;
    let supported =
        INSTRUCTIONS.iter().map(|row| row.0).chain(DECLARATIONS.iter().map(|row| row.0)).chain(words(PARTS));
    one(supported
        .chain(OUT_OF_SCOPE.iter().chain(OTHER_DECLARATIONS).copied())
        .any(|known| name.is(NAMESPACE, known)))
}

pub fn function(run: &mut Run<'_>, call: &Call<'_>) -> Result<Sequence> {
    let (name, arity) =
        (call.name(0, uris::FUNCTIONS, "XTDE1400")?, call.item(1).map(|_| call.integer(1) as usize));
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
                && AtomicType::named(&name)
                    .map_or_else(|error| error.code().is_none(), |atomic| atomic != AtomicType::Any)
        }
        (uri, ..) if uri.starts_with(uris::FUNCTIONS) => functions::is_out_of_scope(&name),
        _ => run
            .stylesheet
            .functions
            .iter()
            .any(|function| function.name == name && has_arity(function.parameters.len())),
    })
}

pub fn schema_type(call: &Call<'_>) -> Result<Sequence> {
    let name = call.name(0, &call.site.default_uri, "XTDE1428")?;
    let is_complex = ["anyType", "anySimpleType", "untyped"].iter().any(|known| name.is(uris::SCHEMA, known));
    one(is_complex || AtomicType::named(&name).map_or_else(|error| error.code().is_none(), |_| true))
}
