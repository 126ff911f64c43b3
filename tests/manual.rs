//! Each item of the library that the manual names, used as the manual says.

use gridpress::{
    Cell, CheckOptions, Destination, Diagnostic, Error, ExplainFormat, FolderOptions, Format, Grid, Hint,
    Inputs, Inspection, Mapping, Misuse, Position, Press, Problem, Puzzle, ReadOptions, Reader,
    RenderOptions, Report, Solver, Stylesheet, Theme, Xslt, XsltJob, XsltOptions,
};

use crate::support::command::Sandbox;
use crate::support::{PUZZLE, SOLUTION, fixture, invalid, multiple, pack};

#[test]
fn the_stages_work_one_by_one() {
    let puzzles: Vec<Puzzle> = Reader::new(pack(&[PUZZLE]).as_bytes()).collect::<Result<_, _>>().unwrap();
    let (grid, solver): (&Grid, _) = (puzzles[0].givens(), Solver::new());
    assert_eq!([grid.rows().count(), grid.columns().count(), grid.boxes().count()], [9; 3]);
    assert!(grid.clash().is_none() && !grid.candidates(Cell { row: 1, column: 2 }).is_empty());
    assert_eq!(solver.solutions(&multiple().parse().unwrap()).take(2).count(), 2);

    let (outcomes, mut line) = (solver.solve_all(&puzzles), Vec::new());
    gridpress::render(puzzles.iter().zip(&outcomes), &RenderOptions::new(Format::Line), &mut line).unwrap();
    assert_eq!(line, format!("{SOLUTION} unique\n").as_bytes());
    assert_eq!(
        gridpress::rate(grid, &solver.solve(grid)),
        Some(gridpress::explain(grid, &outcomes[0]).rating)
    );
}

#[test]
fn a_mapping_is_followed_and_inspected() {
    let (input, mut options) = (format!("<a><b t='Tea'>{PUZZLE}</b></a>"), ReadOptions::default());
    options.mapping = Some(Mapping::new().with_lines("puzzle=//b\nname=@t").unwrap());
    let inspection: Inspection = gridpress::inspect(input.as_bytes(), &options);
    let puzzle = Reader::with_options(input.as_bytes(), options).next().unwrap().unwrap();
    assert_eq!((inspection.runs[0].count, puzzle.metadata().name.as_deref()), (1, Some("Tea")));
}

#[test]
fn a_press_does_what_the_command_does() {
    let (sandbox, mut press, messages) = (Sandbox::with(&[]), Press::default(), &mut Vec::new());
    let (week, file) = (|| Inputs::new().path(fixture("week.xml")), sandbox.path("out"));
    press.render.theme = Some(Theme::Modern);
    press.selection.add("1-3");
    press.query.sort.push("-number".parse().unwrap());
    press.rate = true;
    let to = || Destination::File(&file);
    let summaries = [
        press.transform(std::fs::File::open(fixture("week.xml")).unwrap(), Vec::new(), messages),
        press.transform_all(week(), to(), messages),
        press.transform_folder(fixture("week.xml"), sandbox.path("a"), &FolderOptions::default(), messages),
        press.transform_into_folder(week(), sandbox.path("b"), &FolderOptions::default(), messages),
        press.check(week(), &CheckOptions::default(), messages),
        press.check_with_report(week(), &CheckOptions::default(), Report::Junit, to(), messages),
        press.explain(week(), ExplainFormat::Text, to(), messages),
    ];
    assert_eq!(summaries.map(|summary| summary.unwrap().puzzles()), [3; 7]);
    assert_eq!(press.inspect(week(), to(), messages, |_, _| Ok(())).unwrap().inspected, 7);

    let (mut press, mut source) = (Press::new(RenderOptions::new(Format::Source)), Vec::new());
    (press.render.fill, press.render.add) = (true, vec!["clues".parse().unwrap()]);
    press.transform(format!("<game data='{PUZZLE}'/>").as_bytes(), &mut source, messages).unwrap();
    assert_eq!(source, format!("<game data='{SOLUTION}' clues='25'/>").as_bytes());
}

#[test]
fn a_stylesheet_runs_in_three_ways() {
    let text = "<xsl:transform version='2.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'><xsl:output method='text'/>\
        <xsl:template match='/'><xsl:value-of select='name(*)'/></xsl:template></xsl:transform>";
    let (sandbox, mut output, messages) = (Sandbox::with(&[("a.xsl", text)]), Vec::new(), &mut Vec::new());
    let mut press = Press::default();
    press.xslt = Some(Xslt::new(sandbox.path("a.xsl")));
    press.transform(PUZZLE.as_bytes(), &mut output, messages).unwrap();

    let stylesheet = Stylesheet::open(sandbox.path("a.xsl"), &XsltOptions::default(), messages).unwrap();
    for source in ["<a/>", "<b/>"] {
        let results = stylesheet.transform(
            Some(("in.xml".as_ref(), source.as_bytes())),
            None,
            &XsltOptions::default(),
            messages,
        );
        results.unwrap()[0].write(&mut output).unwrap();
    }
    let mut job = XsltJob::default();
    (job.source, job.stylesheet) = (Some("-".into()), Some(sandbox.path("a.xsl")));
    assert!(job.run(&b"<c/>"[..], &mut output, messages).is_ok());
    assert_eq!(output, b"gridpressabc");
}

#[test]
fn errors_say_what_and_where() {
    let (mut press, mut messages) = (Press::new(RenderOptions::new(Format::Line)), Vec::<Diagnostic>::new());
    press.transform(format!("\n{}", invalid()).as_bytes(), Vec::new(), &mut messages).unwrap();
    press.transform(&b"<a/>"[..], Vec::new(), &mut messages).unwrap();
    assert!(
        messages[0].problem() == Problem::Invalid
            && matches!(messages[0].position(), Some(Position { line: 2, .. }))
    );
    assert_eq!(messages[1].hint(), Some(&Hint::Inspect));
    press.rate = true;
    let result = press.transform(PUZZLE.as_bytes(), Vec::new(), &mut messages);
    assert!(matches!(result, Err(Error::Misuse(Misuse::Inapplicable { .. }))));
}
