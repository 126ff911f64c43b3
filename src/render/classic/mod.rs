//! The stylesheet's page, byte for byte.

mod charset;
mod serialization;

use askama::Template;

pub use serialization::Serialization;

use super::escape::{printable, style_text};
use super::operation::PageOptions;
use super::view::GridView;
use super::{Frame, Layout, Parts, SLOT, Show, Writer, framed, text_of};
use crate::model::{CLASSIC_CELLS, Diagnostic, Entry, Grid};
use serialization::Method;

pub const TITLE: &str = "Sudoku - XSLT";
pub const STYLE: &str = include_str!("../../../templates/classic/style.css");

#[derive(Template)]
#[template(path = "classic/page.html")]
struct Page<'a> {
    out: &'a Serialization,
    /// Both are escaped.
    title: &'a str,
    style: &'a str,
    lang: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "classic/table.html")]
struct Table<'a> {
    out: &'a Serialization,
    grid: &'a GridView<'a>,
    /// What a blank cell shows.
    blank: &'a str,
}

/// The table of a classic grid, rendered once, and where in it each digit goes.
struct Stencil {
    bytes: Vec<u8>,
    digits: Vec<usize>,
}

pub struct Classic {
    out: Serialization,
    head: Vec<u8>,
    foot: Vec<u8>,
    stencil: Stencil,
    show: Show,
}

impl Classic {
    pub fn new(out: Serialization, title: &str, style: &str) -> Result<Self, String> {
        out.check()?;
        let (title, style) = (out.escape(title, false)?, out.escape(style, true)?);
        Ok(Self::of_escaped(out, &title, &style, None))
    }

    pub(super) fn of(options: PageOptions, show: Show) -> Self {
        let out = Serialization::default();
        let title = printable(options.title.as_deref().unwrap_or(TITLE));
        let style = STYLE.to_owned() + &options.css.as_deref().map(style_text).unwrap_or_default();
        let title = out.escape(&title, false).unwrap_or_default();
        Self { show, ..Self::of_escaped(out, &title, &style, options.lang.as_deref()) }
    }

    fn of_escaped(out: Serialization, title: &str, style: &str, lang: Option<&str>) -> Self {
        let page = text_of(&Page { out: &out, title, style, lang });
        let (head, foot) = page.split_once(SLOT).unwrap_or_default();
        let [ones, twos] = [1, 2].map(|digit| {
            let grid = Grid::classic([digit; CLASSIC_CELLS]);
            table(&out, &grid, "0")
        });
        let digits = (0..ones.len()).filter(|&at| ones[at] != twos[at]).collect();
        let (head, foot) = (out.charset.encode(head), out.charset.encode(foot));
        Self { out, head, foot, stencil: Stencil { bytes: ones, digits }, show: Show::Solution }
    }

    #[inline]
    fn append_result(&self, grid: &Grid, body: &mut Vec<u8>) {
        let Some(values) = grid.as_classic() else { return body.extend(table(&self.out, grid, "0")) };
        let start = body.len();
        body.extend_from_slice(&self.stencil.bytes);
        let table = &mut body[start..];
        self.stencil.digits.iter().zip(values).for_each(|(&at, value)| table[at] = b'0' + value);
    }
}

fn table(out: &Serialization, grid: &Grid, blank: &str) -> Vec<u8> {
    out.charset.encode(&text_of(&Table { out, grid: &GridView::new(grid, grid), blank }))
}

impl Layout for Classic {
    fn writer(&self) -> Box<dyn Writer + '_> {
        framed(|_| Frame { head: self.head.clone(), middle: Vec::new(), foot: self.foot.clone() })
    }

    fn entry(&self, entry: &Entry<'_>, Parts { body, .. }: &mut Parts) -> Result<(), Diagnostic> {
        if self.show != Show::Solution {
            body.extend(table(&self.out, entry.givens(), "&#160;"));
        }
        if self.show == Show::Solution || (self.show == Show::Both && entry.outcome.solution().is_some()) {
            self.append_result(entry.result(), body);
        }
        Ok(())
    }
}
