//! The width of a text in the font that an SVG asks its viewer for. Arial and Liberation Sans have the same.

use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::render::drawing::{Measure, Weight};

/// The characters that are no wider than so many thousandths of the type's size: regular, then bold.
const WIDTHS: [(&str, [u16; 2]); 8] = [
    ("ijl'|", [260, 280]),
    (" !,./:;I[\\]ft·", [278, 333]),
    ("()-`r{}*\"", [389, 474]),
    ("Jcksvxyz^", [500, 584]),
    ("0123456789#$_ae", [556, 556]),
    ("+<=>?~FLTZbdghnopqu", [584, 611]),
    ("&ABEKPSVXY", [667, 722]),
    ("CDGHNOQRUw", [778, 778]),
];
/// For any other, which the viewer takes from a font that is not known here.
const WIDE: u16 = 1015;
const LOWER_CASE: [u16; 2] = [640, 700];
const EMOJI: u16 = 1300;

pub struct Helvetica;

fn width_of(symbol: char, weight: Weight) -> u16 {
    // A letter is as wide as it is without its accents.
    let symbol = std::iter::once(symbol).nfd().next().unwrap_or(symbol);
    match WIDTHS.iter().find(|(symbols, _)| symbols.contains(symbol)) {
        Some((_, widths)) => widths[weight as usize],
        None if is_combining_mark(symbol) => 0,
        None if symbol > '\u{ffff}' => EMOJI,
        None if symbol.is_lowercase() && !symbol.is_ascii() => LOWER_CASE[weight as usize],
        None => WIDE,
    }
}

static IN_ASCII: LazyLock<[[u16; 2]; 128]> = LazyLock::new(|| {
    std::array::from_fn(|code| {
        [Weight::Regular, Weight::Bold].map(|weight| width_of(char::from(code as u8), weight))
    })
});

impl Measure for Helvetica {
    fn width(&self, text: &str, weight: Weight) -> f32 {
        let width = |symbol: char| {
            IN_ASCII
                .get(symbol as usize)
                .map_or_else(|| width_of(symbol, weight), |widths| widths[weight as usize])
        };
        text.chars().map(|symbol| f32::from(width(symbol))).sum::<f32>() / 1000.0
    }
}
