//! The words that files use. Shapes are recognised by content; words only settle what content
//! cannot, such as which coordinate is the row.

mod names;
mod rules;
mod terms;
mod values;

pub use names::{
    Role, is_decoration, is_reference, label_of_list, may_name_cells, names_earlier_day, names_exact_size,
    names_group, names_marked_cells, rank_of, role_of, stem,
};
pub use rules::{Variants, hinted_variant, names_other_rule, shows_by_shape};
pub use terms::{Term, term_of};
pub use values::{Part, has_long_word, is_level, names_level, order_named, truth_of, words_in};

/// Whether a list of words with spaces between them has this one, in any case.
fn has_word(words: &str, word: &str) -> bool {
    words.split_ascii_whitespace().any(|known| known.eq_ignore_ascii_case(word))
}
