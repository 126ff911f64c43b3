//! Draws the pages of a book.

use std::collections::HashSet;

use super::file::File;
use super::markdown::{Kind, Paragraph};
use super::options::{BookOptions, LARGE_TYPE};
use super::plan::{ABOVE_PROSE, Chapter, Page, Plan, column};
use super::sections::heading_of;
use super::tiles::Tiles;
use super::{Pdf, front, kdp};
use crate::error::{Error, Misuse};
use crate::model::{Diagnostic, Entry, Hint, OwnedEntry, Problem, Puzzle};
use crate::render::drawing::{Captions, Mark, Measure, board, point, too_small, unreadable};
use crate::render::view::GridView;
use crate::render::words::Words;
use crate::render::{Difficulty, Sections, Show};

const COPYRIGHT_SIZE: f32 = 8.5;

pub struct Book<'a> {
    pub pdf: &'a Pdf,
    pub options: &'a BookOptions,
    pub title: &'a str,
    /// The one that is stated, or else the one that all puzzles have.
    pub author: Option<&'a str>,
    pub items: &'a [OwnedEntry],
    pub plan: Plan,
    answer_pages: Vec<Option<usize>>,
}

/// Of each size of grid, for puzzles and for answers, only the first is warned of.
#[derive(Default)]
struct Warnings {
    list: Vec<Diagnostic>,
    sizes: HashSet<(usize, bool)>,
}

impl<'a> Book<'a> {
    pub fn new(
        pdf: &'a Pdf,
        options: &'a BookOptions,
        title: &'a str,
        items: &'a mut [OwnedEntry],
        font: &dyn Measure,
    ) -> Result<Self, Misuse> {
        pdf.figures.lettering.check_words(items)?;
        let plan = Plan::new(items, options, pdf, font)?;
        let mut authors = items.iter().map(|item| item.puzzle.metadata().author.as_deref());
        let common = authors
            .next()
            .flatten()
            .filter(|&first| plan.has_title_page && authors.all(|other| other == Some(first)));
        let (author, answer_pages) = (options.author.as_deref().or(common), plan.answer_pages(items.len()));
        Ok(Self { pdf, options, title, author, items, plan, answer_pages })
    }

    const fn words(&self) -> &'a Words {
        &self.pdf.figures.words
    }

    /// Returns the warnings.
    pub fn write(&self, file: &mut File<'_>) -> Result<Vec<Diagnostic>, Error> {
        let (plan, mut warnings) = (&self.plan, Warnings::default());
        self.add_front(file)?;
        for chapter in &plan.chapters {
            self.add_blank_pages(chapter.first_page - 1, file)?;
            self.add_chapter(chapter, file, &mut warnings)?;
        }
        self.add_blank_pages(plan.page_count, file)?;
        let shortfalls = kdp::shortfalls(self.options, &plan.geometry, plan.page_count, file.smallest_type());
        let smallest = file.smallest_type();
        let is_short = self.options.is_large_print && smallest < LARGE_TYPE;
        let cause = || {
            Hint::EnlargeGrids
                .after(format!("the sums of cages have {smallest:.1} pt, and large print has {LARGE_TYPE}"))
        };
        warnings.list.extend(is_short.then(|| Diagnostic::warning(Problem::TooSmall, cause())));
        Ok(shortfalls.into_iter().chain(self.lack_of_sections()).chain(warnings.list).collect())
    }

    fn lack_of_sections(&self) -> Option<Diagnostic> {
        let sections = self.options.sections?;
        let message = format!(
            "no puzzle has a {}, so the book has one section",
            format!("{sections:?}").to_lowercase()
        );
        let lacks_all = self.items.iter().all(|item| heading_of(item, sections, self.words()).is_none());
        lacks_all.then(|| Diagnostic::warning(Problem::Assumed, message))
    }

    /// Adds the next page, from some marks and then the marks of each of some puzzles.
    fn add_page(
        &self,
        marks: Vec<Mark>,
        tiles: Option<(Tiles, &[usize])>,
        file: &mut File<'_>,
    ) -> Result<(), Diagnostic> {
        let geometry = &self.plan.geometry;
        let left = geometry.left_of(file.page_count() + 1);
        let mut canvas = file.canvas(geometry.page.0, geometry.page.1);
        // A reader of the text gets the page's number last.
        let (above, below): (Vec<Mark>, _) = marks.into_iter().partition(|mark| !matches!(mark, Mark::Text { at, .. } if at.y > geometry.page.1 - geometry.margin - geometry.foot));
        canvas.draw(above, point(left, 0.0))?;
        for ((figure, corner), &index) in
            tiles.into_iter().flat_map(|(tiles, indices)| tiles.figures.into_iter().zip(indices))
        {
            canvas
                .draw(figure.marks, point(left + corner.x, corner.y))
                .map_err(|error| self.items[index].place(error))?;
        }
        canvas.draw(below, point(left, 0.0))?;
        let page = canvas.finish();
        file.add_page(page);
        Ok(())
    }

    fn add_blank_pages(&self, last: usize, file: &mut File<'_>) -> Result<(), Diagnostic> {
        (file.page_count()..last).try_for_each(|_| self.add_page(Vec::new(), None, file))
    }

    fn foot(&self, page: usize, font: &dyn Measure) -> Vec<Mark> {
        front::foot(if self.plan.has_title_page { self.title } else { "" }, page, &self.plan.geometry, font)
    }

    fn add_front(&self, file: &mut File<'_>) -> Result<(), Error> {
        let (geometry, words) = (&self.plan.geometry, self.words());
        if self.plan.has_title_page {
            let subtitle = self.options.subtitle.as_deref();
            let kind = match self.pdf.figures.show {
                Show::Solution => Some(words.get("answers").to_owned()),
                _ => (subtitle.is_none() && self.items.len() > 1)
                    .then(|| words.filled("count", self.items.len())),
            };
            let lines = Vec::from_iter(
                kind.into_iter().chain(self.author.map(|author| format!("{} {author}", words.get("by")))),
            );
            self.add_page(
                front::title_page(self.title, subtitle, &lines, geometry, file.font()),
                None,
                file,
            )?;
        }
        if self.plan.has_copyright_page {
            self.add_page(self.copyright_page(file.font())?, None, file)?;
        }
        let Some(first) = self.plan.contents else { return Ok(()) };
        file.add_bookmark(words.get("contents"));
        for (page, entries) in (first..).zip(self.plan.listed().chunks(front::entries_per_page(geometry))) {
            let (mut marks, _) =
                front::head(words.get("contents"), page == first, page, geometry, file.font());
            marks.extend(front::contents(entries, geometry, file.font()));
            marks.extend(self.foot(page, file.font()));
            self.add_page(marks, None, file)?;
        }
        Ok(())
    }

    /// Its text stands at the bottom.
    fn copyright_page(&self, font: &dyn Measure) -> Result<Vec<Mark>, Misuse> {
        let owner = self.author.map(|author| format!("© {author}"));
        let usual = [Some(self.title), owner.as_deref(), Some(self.words().get("rights"))];
        let usual = [Paragraph::of(Kind::Plain, &usual.into_iter().flatten().collect::<Vec<_>>().join("\n"))];
        let (top, height) = self.plan.geometry.body(0.0);
        let paragraphs = self.options.copyright.as_deref().unwrap_or(&usual);
        let pages =
            column(&self.plan.geometry, COPYRIGHT_SIZE, self.pdf, font).pages(paragraphs, [height; 2]);
        let too_long = |_| Misuse::Detail {
            setting: "copyright",
            index: 0,
            cause: "the text fills more than a page".into(),
        };
        let [(marks, used)] = <[_; 1]>::try_from(pages).map_err(too_long)?;
        Ok(marks.into_iter().map(|mark| mark.moved(point(0.0, top + height - used))).collect())
    }

    fn add_chapter(
        &self,
        chapter: &Chapter,
        file: &mut File<'_>,
        warnings: &mut Warnings,
    ) -> Result<(), Error> {
        let (geometry, heading) = (&self.plan.geometry, chapter.heading.as_deref());
        if let Some(heading) = heading.filter(|_| self.options.sections.is_some()) {
            file.add_bookmark(heading);
        }
        for (number, page) in (chapter.first_page..).zip(&chapter.pages) {
            let head =
                |heading| front::head(heading, number == chapter.first_page, number, geometry, file.font());
            let (mut marks, head) = heading.map(head).unwrap_or_default();
            marks.extend(self.foot(number, file.font()));
            match page {
                Page::Prose(text) => {
                    let top = point(0.0, geometry.body(head + ABOVE_PROSE).0);
                    marks.extend(text.iter().map(|mark| mark.clone().moved(top)));
                    self.add_page(marks, None, file)?;
                }
                Page::Grids(count, indices) => {
                    let figure = |&index: &usize| {
                        self.figure_of(index, chapter).map_err(|error| self.items[index].place(error))
                    };
                    let parts: Vec<_> = indices.iter().map(figure).collect::<Result<_, _>>()?;
                    let tiles = Tiles::new(&parts, *count, geometry, head, file.font())?;
                    for &index in indices {
                        self.check_size(&self.items[index], tiles.side, chapter.has_answers(), warnings)?;
                    }
                    self.add_page(marks, Some((tiles, indices)), file)?;
                }
            }
        }
        Ok(())
    }

    fn figure_of(&self, index: usize, chapter: &Chapter) -> Result<(GridView<'a>, Captions), Diagnostic> {
        let (entry, words, is_answer) = (self.items[index].entry(), self.words(), chapter.has_answers());
        let mut grid =
            GridView::solution(&entry).filter(|_| is_answer).unwrap_or_else(|| GridView::puzzle(&entry));
        grid.letters = self.pdf.figures.lettering.of(&entry)?;
        let mut captions =
            Captions { name: Some(words.numbered_name(&entry)), ..Captions::needed(&entry, &grid, words) };
        if !is_answer {
            // What the title page or the heading says is not said again.
            let mut labels = entry.puzzle.metadata().clone();
            let heading = chapter.heading.as_deref().unwrap_or_default();
            let is_in_heading = |grade| words.is_grade(heading, grade);
            labels.author.take_if(|author| self.author == Some(author));
            labels.level.take_if(|level| {
                self.options.sections == Some(Sections::Level)
                    || entry.grade.is_some_and(|grade| is_in_heading(grade) && words.is_grade(level, grade))
            });
            let grade = entry
                .grade
                .filter(|&grade| words.difficulty == Some(Difficulty::Stars) || !is_in_heading(grade));
            let puzzle = Puzzle::new(entry.givens().clone()).with_metadata(labels);
            let byline = words.byline(&Entry { puzzle: &puzzle, grade, ..entry }).join(" · ");
            captions.byline = Some(byline).filter(|line| !line.is_empty());
            captions.pointer = self.answer_pages[index].map(|page| words.filled("answer-page", page));
        }
        Ok((grid, captions))
    }

    /// Fails if the book promises large print, and has no room for it.
    fn check_size(
        &self,
        item: &OwnedEntry,
        side: f32,
        is_answer: bool,
        warnings: &mut Warnings,
    ) -> Result<(), Diagnostic> {
        let (rules, scale) = (item.puzzle.givens().rules(), self.options.scale(side));
        let digits = board::largest_digits(rules, scale);
        if self.options.is_large_print && digits < LARGE_TYPE {
            let cause = format!("its digits would have {digits:.1} pt, and large print has {LARGE_TYPE}");
            return Err(item.place(Diagnostic::new(Problem::TooSmall, Hint::EnlargeGrids.after(cause))));
        }
        let warning = if is_answer { unreadable } else { too_small }(rules, scale, Hint::EnlargeGrids);
        let first_of_size = warning.filter(|_| warnings.sizes.insert((rules.width(), is_answer)));
        warnings.list.extend(first_of_size.map(|warning| item.place(warning)));
        Ok(())
    }
}
