//! Lays out the pages of a book.

use std::collections::HashSet;

use super::file::File;
use super::front::Chapter;
use super::geometry::{FOOT, HEAD};
use super::plan::Plan;
use super::tiles::{SMALLEST_SIDE, Tiles};
use super::{BookOptions, Item, Pdf, front, in_points};
use crate::error::{Error, Misuse};
use crate::model::{Diagnostic, Entry, Hint, Problem, Puzzle, Text};
use crate::render::drawing::{Align, Block, Captions, Ink, Mark, Measure, Style, Weight, point, too_small};
use crate::render::view::GridView;
use crate::render::{Sections, Show};

const HEADING: Style = Style::new("", 16.0, Weight::Bold);
const RUNNING: Style = Style::new("", 8.5, Weight::Regular);
/// The spaces above and below the line under a heading.
const UNDER_HEADING: [f32; 2] = [1.5, 7.0];
/// In millimetres. The digits of a smaller cell are under 4.5 points.
const SMALLEST_READABLE_CELL: f32 = 2.5;

struct Book<'a> {
    pdf: &'a Pdf,
    title: &'a str,
    items: &'a [Item],
    plan: &'a Plan,
    sections: Option<Sections>,
    answer_pages: Vec<Option<usize>>,
    /// If all puzzles have the same, the title page names that one.
    author: Option<&'a Text>,
    warnings: Vec<Diagnostic>,
    /// The sizes of grid that were warned of, for puzzles and for answers.
    too_small: HashSet<(usize, bool)>,
}

/// Returns the warnings.
pub fn write(
    pdf: &Pdf,
    options: &BookOptions,
    title: &str,
    items: &mut [Item],
    file: &mut File<'_>,
) -> Result<Vec<Diagnostic>, Error> {
    let plan = Plan::new(items, options, pdf);
    if plan.geometry.tiling(1, HEAD).side < SMALLEST_SIDE {
        return Err(Misuse::NoRoom.into());
    }
    let is_common = |author: &&Text| {
        plan.has_title_page && items.iter().all(|item| item.puzzle.labels().author.as_ref() == Some(author))
    };
    let mut book = Book {
        pdf,
        title,
        items,
        plan: &plan,
        sections: options.sections,
        answer_pages: plan.answer_pages(items.len()),
        author: items[0].puzzle.labels().author.as_ref().filter(is_common),
        warnings: plan.geometry.shortfall(plan.page_count).into_iter().collect(),
        too_small: HashSet::new(),
    };
    if let (Some(sections), [only]) = (options.sections, &plan.headings()[..])
        && *only == pdf.words.get("others")
    {
        let field = format!("{sections:?}").to_lowercase();
        let message = format!("no puzzle has a {field}, so the book has one section");
        book.warnings.push(Diagnostic::warning(Problem::Assumed, message));
    }
    book.add_front(file)?;
    plan.chapters.iter().try_for_each(|chapter| book.add_chapter(chapter, file))?;
    Ok(book.warnings)
}

impl<'a> Book<'a> {
    fn add_front(&self, file: &mut File<'_>) -> Result<(), Diagnostic> {
        let (geometry, words) = (&self.plan.geometry, &self.pdf.words);
        let mut pages = Vec::new();
        if self.plan.has_title_page {
            let author = self.author.map(|author| format!("{} {author}", words.get("by")));
            let kind = match self.pdf.show {
                Show::Solution => words.get("answers").to_owned(),
                _ => words.filled("count", self.items.len()),
            };
            let lines: Vec<String> = std::iter::once(kind).chain(author).collect();
            pages.push(front::title_page(self.title, &lines, geometry, file.font()));
        }
        let contents = self.plan.chapters.chunks(front::entries_per_page(geometry));
        for (index, chapters) in contents.enumerate().filter(|_| self.plan.has_contents) {
            let number = pages.len() + 1;
            let (mut marks, _) = self.head(words.get("contents"), index == 0, number, file.font());
            marks.extend(front::contents(chapters, geometry, file.font()));
            marks.extend(self.foot(number, file.font()));
            pages.push(marks);
        }
        for (number, marks) in (1..).zip(pages) {
            if number == 2 {
                file.add_bookmark(words.get("contents"));
            }
            let mut canvas = file.canvas(geometry.page.0, geometry.page.1);
            canvas.draw(marks, point(geometry.left_of(number), 0.0))?;
            let page = canvas.finish();
            file.add_page(page);
        }
        Ok(())
    }

    fn add_chapter(&mut self, chapter: &Chapter, file: &mut File<'_>) -> Result<(), Error> {
        let (geometry, all) = (&self.plan.geometry, self.items);
        if let Some(heading) = chapter.heading.as_deref().filter(|_| self.sections.is_some()) {
            file.add_bookmark(heading);
        }
        for (number, (count, items)) in (chapter.first_page..).zip(&chapter.pages) {
            let (mut canvas, origin) =
                (file.canvas(geometry.page.0, geometry.page.1), point(geometry.left_of(number), 0.0));
            let head =
                |heading: &String| self.head(heading, number == chapter.first_page, number, canvas.font());
            let (marks, head) = chapter.heading.as_ref().map(head).unwrap_or_default();
            canvas.draw(marks, origin)?;
            let parts: Vec<_> =
                items.iter().map(|&index| self.figure_of(index, chapter.has_answers)).collect();
            let Tiles { side, figures } = Tiles::new(&parts, *count, geometry, head, canvas.font())?;
            for ((figure, corner), item) in figures.into_iter().zip(items.iter().map(|&index| &all[index])) {
                canvas
                    .draw(figure.marks, point(origin.x + corner.x, corner.y))
                    .map_err(|error| item.place(error))?;
                self.check_size(item, side, chapter.has_answers);
            }
            canvas.draw(self.foot(number, canvas.font()), origin)?;
            let page = canvas.finish();
            file.add_page(page);
        }
        Ok(())
    }

    /// Large on the first page of a chapter, and then small at the outer edge. Returns its height too.
    fn head(&self, heading: &str, is_first: bool, page: usize, font: &dyn Measure) -> (Vec<Mark>, f32) {
        let (style, lines, weight) =
            if is_first { (HEADING, 3, 1.5) } else { (RUNNING.aligned(outer_edge(page)), 2, 0.75) };
        let width = self.plan.geometry.width();
        let block = Block::fitted(heading, style, width, lines, font);
        let height = HEAD.max(block.height() + UNDER_HEADING.iter().sum::<f32>());
        let rule = self.plan.geometry.margin + height - UNDER_HEADING[1];
        let segments = vec![[point(weight / 2.0, rule), point(width - weight / 2.0, rule)]];
        let line = Mark::Lines { class: "", segments, width: weight, ink: Ink::Black };
        (block.above(0.0, rule - UNDER_HEADING[0]).chain([line]).collect(), height)
    }

    /// The page's number at the outer edge, and the book's title at the spine.
    fn foot(&self, page: usize, font: &dyn Measure) -> Vec<Mark> {
        let geometry = &self.plan.geometry;
        let (width, baseline) = (geometry.width(), geometry.page.1 - geometry.margin - 0.2 * FOOT);
        let number = Style { size: 9.5, weight: Weight::Bold, ..RUNNING }.aligned(outer_edge(page));
        let at = point(if number.align == Align::Left { 0.0 } else { width }, baseline);
        let (title, room) = (if self.plan.has_title_page { self.title } else { "" }, 0.8 * width);
        let block = Block::fitted(title, RUNNING.aligned(outer_edge(page + 1)), room, 1, font);
        let left = if number.align == Align::Left { width - room } else { 0.0 };
        let top = baseline - block.ascent();
        block.marks(left, top).chain([Mark::Text { at, style: number, text: page.to_string() }]).collect()
    }

    fn figure_of(&self, index: usize, is_answer: bool) -> (GridView<'a>, Captions) {
        let (entry, words) = (self.items[index].entry(), &self.pdf.words);
        let grid =
            GridView::solution(&entry).filter(|_| is_answer).unwrap_or_else(|| GridView::puzzle(&entry));
        let mut captions =
            Captions { name: Some(words.numbered_name(&entry)), ..Captions::needed(&entry, &grid, words) };
        if !is_answer {
            // What the title page or the heading says is not said again.
            let mut labels = entry.puzzle.labels().clone();
            labels.author.take_if(|_| self.author.is_some());
            labels.level.take_if(|_| self.sections == Some(Sections::Level));
            let puzzle = Puzzle::new(entry.givens().clone()).with_labels(labels);
            captions.byline = Some(words.byline(&Entry { puzzle: &puzzle, ..entry }).join(" · "))
                .filter(|line| !line.is_empty());
            captions.pointer = self.answer_pages[index].map(|page| words.filled("answer-page", page));
        }
        (grid, captions)
    }

    fn check_size(&mut self, item: &Item, side: f32, is_answer: bool) {
        let (rules, scale) = (item.puzzle.givens().rules(), in_points(side));
        let (columns, rows) = (rules.width(), rules.height());
        let warning = if is_answer {
            let cause = || format!("the answer of a {columns}x{rows} grid is too small to read");
            let is_unreadable = scale.cell_in_millimetres(rules) < SMALLEST_READABLE_CELL;
            is_unreadable.then(|| Diagnostic::warning(Problem::TooSmall, Hint::EnlargeGrids.after(cause())))
        } else {
            too_small(rules, scale, Hint::EnlargeGrids)
        };
        let first_of_size = warning.filter(|_| self.too_small.insert((columns, is_answer)));
        self.warnings.extend(first_of_size.map(|warning| item.place(warning)));
    }
}

const fn outer_edge(page: usize) -> Align {
    if page % 2 == 1 { Align::Right } else { Align::Left }
}
