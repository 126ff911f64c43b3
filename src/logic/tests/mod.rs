mod cages;
mod endings;
mod patterns;
mod position;
#[allow(dead_code, reason = "the solver's tests use the rest")]
#[path = "../../../tests/support/reference.rs"]
mod reference;
mod singles;
mod soundness;
mod uniqueness;
mod variants;
