//! Draws marks on one page.

use pdf_writer::types::{LineCapStyle, TextRenderingMode};
use pdf_writer::{Content, Finish, Name, Settings, Str, TextStr};

use super::fonts::{Glyph, Typesetter};
use super::subset::{GLYPH_UNITS, Subset};
use crate::model::{Diagnostic, Hint, Problem};
use crate::render::drawing::{Align, Ink, Mark, Point, Style, Weight};

/// In sizes of the type: the outline that makes a face bold which is not.
const EMBOLDENING: f32 = 0.035;

/// The operators of a page, with its width and height.
pub struct PageContent(pub Vec<u8>, pub f32, pub f32);

pub struct Canvas<'a, 'b> {
    typesetter: &'b Typesetter<'a>,
    subsets: &'b mut [Subset],
    content: Content,
    size: (f32, f32),
    /// Within a text object: the face, size and weight that are set.
    current: Option<(usize, f32, Weight)>,
}

/// How much of the paper shows through. A thin line in a tint would print as a row of dots.
const fn lightness(ink: Ink) -> f32 {
    match ink {
        Ink::Black | Ink::Thin => 0.0,
        Ink::Diagonal => 0.55,
        Ink::Clash => 0.7,
        Ink::Parity => 0.76,
        Ink::Shade => 0.86,
    }
}

fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn translation(x: f32, y: f32) -> [f32; 6] {
    [1.0, 0.0, 0.0, 1.0, rounded(x), rounded(y)]
}

pub fn resource_name(face: usize) -> String {
    format!("F{face}")
}

impl<'a, 'b> Canvas<'a, 'b> {
    pub fn new(typesetter: &'b Typesetter<'a>, subsets: &'b mut [Subset], size: (f32, f32)) -> Self {
        let mut content = Content::with_settings(Settings { pretty: false });
        content.set_line_cap(LineCapStyle::ProjectingSquareCap);
        Self { typesetter, subsets, content, size, current: None }
    }

    pub const fn font(&self) -> &'b Typesetter<'a> {
        self.typesetter
    }

    pub fn finish(self) -> PageContent {
        PageContent(self.content.finish().into_vec(), self.size.0, self.size.1)
    }

    /// Fails for a character that no font has.
    pub fn draw(&mut self, marks: impl IntoIterator<Item = Mark>, origin: Point) -> Result<(), Diagnostic> {
        // Upwards is positive in PDF. Drawing from an origin makes each grid repeat the last, which compresses well.
        self.content.save_state().transform(translation(origin.x, self.size.1 - origin.y));
        for mark in marks {
            self.mark(mark)?;
        }
        self.content.restore_state();
        Ok(())
    }

    fn square(&mut self, corner: Point, side: f32) -> &mut Content {
        self.content.rect(rounded(corner.x), rounded(-corner.y - side), rounded(side), rounded(side))
    }

    fn mark(&mut self, mark: Mark) -> Result<(), Diagnostic> {
        match mark {
            Mark::Square { corner, side, ink, .. } => {
                self.content.set_fill_gray(lightness(ink));
                self.square(corner, side).fill_nonzero();
            }
            Mark::Disc { centre, radius, ink, .. } => {
                // PDF has no circles, but a line of no length with round caps is one.
                let (x, y) = (rounded(centre.x), rounded(-centre.y));
                self.content.save_state().set_line_cap(LineCapStyle::RoundCap);
                self.content.set_stroke_gray(lightness(ink)).set_line_width(rounded(2.0 * radius));
                self.content.move_to(x, y).line_to(x + 0.01, y).stroke().restore_state();
            }
            Mark::Frame { corner, side, width, .. } => {
                self.content.set_stroke_gray(0.0).set_line_width(rounded(width));
                self.square(corner, side).stroke();
            }
            Mark::Lines { segments, .. } if segments.is_empty() => {}
            Mark::Lines { segments, width, ink, .. } => {
                self.content.set_stroke_gray(lightness(ink)).set_line_width(rounded(width));
                for [from, to] in segments {
                    self.content
                        .move_to(rounded(from.x), rounded(-from.y))
                        .line_to(rounded(to.x), rounded(-to.y));
                }
                self.content.stroke();
            }
            Mark::Text { at, style, text } => self.texts([(at, style, text)])?,
            Mark::Digits { size, digits } => {
                self.texts(digits.into_iter().filter_map(|(at, digit, is_given)| {
                    let weight = if is_given { Weight::Bold } else { Weight::Regular };
                    Some((at, Style::new("", size, weight).aligned(Align::Centre), digit?.to_string()))
                }))?
            }
        }
        Ok(())
    }

    fn texts(&mut self, texts: impl IntoIterator<Item = (Point, Style, String)>) -> Result<(), Diagnostic> {
        self.content.set_fill_gray(0.0).set_stroke_gray(0.0).begin_text();
        self.current = None;
        texts.into_iter().try_for_each(|(at, style, text)| self.text(at, style, &text))?;
        self.content.end_text();
        Ok(())
    }

    fn text(&mut self, at: Point, style: Style, text: &str) -> Result<(), Diagnostic> {
        let line = self.typesetter.line(text, style.weight);
        if let Some(missing) = line.glyphs.iter().find(|glyph| glyph.id == 0) {
            let symbol = text[missing.text.clone()].chars().next().unwrap_or_default();
            let cause = format!(
                "the font has no \"{symbol}\" (U+{:04X}), which the line \"{text}\" needs",
                u32::from(symbol)
            );
            return Err(Diagnostic::new(Problem::MissingGlyph, Hint::ChooseFont.after(cause)));
        }
        let code = |glyph: &Glyph| self.subsets[glyph.face].code_of(glyph.id, &text[glyph.text.clone()]);
        let (codes, are_faithful): (Vec<u16>, Vec<bool>) = line.glyphs.iter().map(code).unzip();
        // Where the glyphs do not spell the text, the page says what it is.
        let needs_text =
            are_faithful.contains(&false) || line.glyphs.windows(2).any(|pair| pair[0].text == pair[1].text);
        if needs_text {
            self.content
                .begin_marked_content_with_properties(Name(b"Span"))
                .properties()
                .actual_text(TextStr(text));
        }
        let mut x = at.x - style.size * line.width * style.align.fraction();
        let mut codes = codes.into_iter();
        for run in line.glyphs.chunk_by(|a, b| (a.face, a.offset.1) == (b.face, b.offset.1)) {
            self.set_font(run[0].face, style);
            self.content.set_text_matrix(translation(x, run[0].offset.1 * style.size - at.y));
            self.show(run, &mut codes);
            x += style.size * run.iter().map(|glyph| glyph.advance).sum::<f32>();
        }
        if needs_text {
            self.content.end_marked_content();
        }
        Ok(())
    }

    fn set_font(&mut self, face: usize, Style { size, weight, .. }: Style) {
        if self.current.replace((face, size, weight)) == Some((face, size, weight)) {
            return;
        }
        self.content.set_font(Name(resource_name(face).as_bytes()), rounded(size));
        if weight == Weight::Bold && !self.typesetter.faces[face].is_bold {
            self.content
                .set_text_rendering_mode(TextRenderingMode::FillStroke)
                .set_line_width(rounded(EMBOLDENING * size));
        } else {
            self.content.set_text_rendering_mode(TextRenderingMode::Fill);
        }
    }

    /// Shows glyphs of one face. A viewer advances by each glyph's own width, so kerning is written as shifts.
    fn show(&mut self, run: &[Glyph], codes: &mut impl Iterator<Item = u16>) {
        let mut operator = self.content.show_positioned();
        let (mut items, mut pending, mut owed) = (operator.items(), Vec::new(), 0.0);
        for (glyph, code) in run.iter().zip(codes) {
            let shift = (GLYPH_UNITS * (owed + glyph.offset.0)).round();
            if shift != 0.0 {
                items.show(Str(&std::mem::take(&mut pending))).adjust(-shift);
            }
            pending.extend(code.to_be_bytes());
            owed = glyph.advance - glyph.offset.0 - self.typesetter.advance(glyph.face, glyph.id);
        }
        items.show(Str(&pending));
        items.finish();
    }
}
