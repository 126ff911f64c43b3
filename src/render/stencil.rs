//! A template for a grid, rendered once and then only copied.
//!
//! A classic cell is blank, filled or given, and its markup is otherwise always the same. So the template
//! is rendered for a grid of each kind, and cut at the [`SLOT`] that it puts before each cell and after the last.
//! Any other grid goes through the template itself.

use std::io::{self, BufRead, Write};
use std::sync::OnceLock;

use super::SLOT;
use super::view::GridView;
use crate::model::{CLASSIC_CELLS, Grid};

/// Starts a grid that is [abridged](Stencil::abridge). No text in UTF-8 has this byte.
const ABRIDGED: u8 = 0xff;
const EXPANDED_AT_ONCE: usize = 128 << 10;

type Cells = [u8; CLASSIC_CELLS];

/// The markup of a cell, with padding. Copying a fixed `WIDTH` takes no branch.
struct Piece<const WIDTH: usize> {
    bytes: [u8; WIDTH],
    length: u16,
    /// Where its digit is. A blank has it in the padding.
    digit: u16,
}

struct Pieces<const WIDTH: usize> {
    head: String,
    /// For each cell: as a blank, filled, and given.
    cells: Vec<[Piece<WIDTH>; 3]>,
    foot: String,
    /// The most bytes that the cells can take, with the padding of the last.
    room: usize,
    /// The cells of a grid in which all are given, and where each has its digit.
    solved: (Vec<u8>, Vec<usize>),
}

/// `WIDTH` must be more than the markup of any cell.
#[derive(Default)]
pub struct Stencil<const WIDTH: usize>(OnceLock<Pieces<WIDTH>>);

type Render<'a> = &'a dyn Fn(&GridView<'_>) -> String;

impl<const WIDTH: usize> Pieces<WIDTH> {
    fn new(render: Render<'_>) -> Self {
        let [blank, ones, twos] = [0, 1, 2].map(|digit| Grid::classic([digit; CLASSIC_CELLS]));
        let cut = |givens: &Grid, shown: &Grid| -> Vec<String> {
            render(&GridView::new(givens, shown)).split(SLOT).map(String::from).collect()
        };
        let blanks = cut(&blank, &blank);
        let kinds = [
            [&blanks, &blanks],
            [&cut(&blank, &ones), &cut(&blank, &twos)],
            [&cut(&ones, &ones), &cut(&twos, &twos)],
        ];
        let piece = |one: &str, two: &str| {
            let digit = one.bytes().zip(two.bytes()).position(|(one, two)| one != two).unwrap_or(one.len());
            let mut piece = Piece { bytes: [0; WIDTH], length: one.len() as u16, digit: digit as u16 };
            piece.bytes[..one.len()].copy_from_slice(one.as_bytes());
            piece
        };
        let cells: Vec<_> =
            (1..=CLASSIC_CELLS).map(|cell| kinds.map(|[one, two]| piece(&one[cell], &two[cell]))).collect();
        let longest =
            |kinds: &[Piece<WIDTH>; 3]| kinds.iter().fold(0, |most, piece| most.max(piece.length.into()));
        let room = cells.iter().map(longest).sum::<usize>() + WIDTH;
        let mut solved = (Vec::new(), Vec::new());
        for [.., given] in &cells {
            solved.1.push(solved.0.len() + usize::from(given.digit));
            solved.0.extend(&given.bytes[..given.length.into()]);
        }
        Self { head: blanks[0].clone(), cells, room, solved, foot: blanks[CLASSIC_CELLS + 1].clone() }
    }

    fn append(&self, givens: &Cells, shown: &Cells, out: &mut Vec<u8>) {
        let Self { head, cells, foot, room, solved } = self;
        out.extend_from_slice(head.as_bytes());
        let mut end = out.len();
        if !givens.contains(&0) {
            out.extend_from_slice(&solved.0);
            let bytes = &mut out[end..];
            solved.1.iter().zip(shown).for_each(|(&at, value)| bytes[at] = b'0' + value);
            return out.extend_from_slice(foot.as_bytes());
        }
        out.resize(end + room, 0);
        let bytes = &mut out[..];
        for ((kinds, &given), &value) in cells.iter().zip(givens).zip(shown) {
            let (piece, room) =
                (&kinds[usize::from(value != 0) + usize::from(given != 0)], &mut bytes[end..][..WIDTH]);
            room.copy_from_slice(&piece.bytes);
            room[usize::from(piece.digit)] = b'0' + value;
            end += usize::from(piece.length);
        }
        out.truncate(end);
        out.extend_from_slice(foot.as_bytes());
    }
}

impl<const WIDTH: usize> Stencil<WIDTH> {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    /// The pieces and the cells of a classic grid. Any other is appended here.
    fn pieces_or_append<'a>(
        &'a self,
        grid: &GridView<'a>,
        render: Render<'_>,
        out: &mut Vec<u8>,
    ) -> Option<(&'a Pieces<WIDTH>, &'a Cells, &'a Cells)> {
        let Some((givens, shown)) =
            grid.givens.as_classic().zip(grid.shown.as_classic()).filter(|_| !grid.has_clashes)
        else {
            render(grid).split(SLOT).for_each(|part| out.extend_from_slice(part.as_bytes()));
            return None;
        };
        Some((self.0.get_or_init(|| Pieces::new(render)), givens, shown))
    }

    /// Appends what `render` makes of a grid. That must be the same function each time.
    pub fn append(&self, grid: &GridView<'_>, render: Render<'_>, out: &mut Vec<u8>) {
        if let Some((pieces, givens, shown)) = self.pieces_or_append(grid, render, out) {
            pieces.append(givens, shown, out);
        }
    }

    /// The same for markup that must wait in a file. A classic grid is just its cells, until it is [expanded](Expand).
    pub fn abridge(&self, grid: &GridView<'_>, render: Render<'_>, out: &mut Vec<u8>) {
        if let Some((_, givens, shown)) = self.pieces_or_append(grid, render, out) {
            [&[ABRIDGED][..], givens, shown].into_iter().for_each(|bytes| out.extend_from_slice(bytes));
        }
    }
}

pub trait Expand: Sync {
    /// Copies markup, and writes its [abridged](Stencil::abridge) grids out.
    fn expand(&self, markup: &mut dyn BufRead, out: &mut dyn Write) -> io::Result<()>;
}

impl<const WIDTH: usize> Expand for Stencil<WIDTH> {
    fn expand(&self, markup: &mut dyn BufRead, out: &mut dyn Write) -> io::Result<()> {
        let (mut expanded, mut cells) = (Vec::new(), [[0; CLASSIC_CELLS]; 2]);
        while let buffer = markup.fill_buf()?
            && !buffer.is_empty()
        {
            let grid = memchr::memchr(ABRIDGED, buffer).zip(self.0.get());
            let length = grid.map_or(buffer.len(), |(start, _)| start);
            expanded.extend_from_slice(&buffer[..length]);
            markup.consume(length);
            if let Some((_, pieces)) = grid {
                markup.consume(1);
                markup.read_exact(cells.as_flattened_mut())?;
                pieces.append(&cells[0], &cells[1], &mut expanded);
            }
            if expanded.len() >= EXPANDED_AT_ONCE {
                out.write_all(&expanded).map(|()| expanded.clear())?;
            }
        }
        out.write_all(&expanded)
    }
}

/// What [`Stencil::append`] and [`append_around`] have written.
pub fn as_text(markup: &[u8]) -> &str {
    std::str::from_utf8(markup).expect("templates give text")
}

/// Appends a template whose slots each get a grid, which `fill` appends.
pub fn append_around(
    template: &impl askama::Template,
    out: &mut Vec<u8>,
    mut fill: impl FnMut(&mut Vec<u8>),
) {
    struct Filler<'a>(&'a mut Vec<u8>, &'a mut dyn FnMut(&mut Vec<u8>));
    impl std::fmt::Write for Filler<'_> {
        #[inline]
        fn write_str(&mut self, text: &str) -> std::fmt::Result {
            if text == SLOT {
                self.1(self.0)
            } else {
                self.0.extend_from_slice(text.as_bytes())
            }
            Ok(())
        }
    }
    template.render_into(&mut Filler(out, &mut fill)).expect("writing to memory succeeds");
    out.push(b'\n');
}
