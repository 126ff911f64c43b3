//! No input may make a reader, a mapping, or the embedding that uses their offsets, panic or stay silent.

#![no_main]

use std::io::{Cursor, Write};

use gridpress::{Format, Grid, Press, ReadOptions, Reader, RenderOptions, Solver};
use zip::write::SimpleFileOptions;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    read(input);
    // Mutation cannot get past a checksum, so the input is also put into each container.
    match input {
        [b'W', content @ ..] => read(&office("word/document.xml", &[("word/document.xml", content)])),
        [b'X', content @ ..] => read(&office(
            "workbook.xml",
            &[
                ("workbook.xml", b"<w><sheet name='S' id='s'/></w>"),
                (
                    "_rels/workbook.xml.rels",
                    b"<r><Relationship Id='s' Type='/worksheet' Target='s.xml'/></r>",
                ),
                ("s.xml", content),
            ],
        )),
        [b'O', content @ ..] => read(&zipped(&[("mimetype", b"spreadsheet"), ("content.xml", content)])),
        [b'E', content @ ..] => read(&zipped(&[
            ("META-INF/container.xml", b"<rootfile full-path='p'/>"),
            ("p", content),
            ("c", content),
        ])),
        _ => {}
    }
});

fn read(input: &[u8]) {
    let items: Vec<_> = Reader::new(input).collect();
    assert!(!items.is_empty());
    for givens in items.iter().flatten().map(|puzzle| puzzle.givens()) {
        assert!(Grid::new(givens.rules().clone(), givens.values()).is_ok());
    }
    // An inspection also runs the mappings that it proposes.
    let found: u64 =
        gridpress::inspect(input, &ReadOptions::default()).runs.iter().map(|run| run.count).sum();
    assert_eq!(found, items.iter().flatten().count() as u64);
    if input.starts_with(b"<") && items.iter().flatten().any(|puzzle| puzzle.givens().size() <= 9) {
        let mut press = Press::new(RenderOptions::new(Format::Embed));
        press.solver = Solver::new().budget(0);
        _ = press.transform(input, std::io::sink(), &mut Vec::new());
    }
}

fn office(main: &str, members: &[(&str, &[u8])]) -> Vec<u8> {
    let links = format!("<r><Relationship Id='m' Type='/officeDocument' Target='{main}'/></r>");
    zipped(&[members, &[("_rels/.rels", links.as_bytes())]].concat())
}

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(
            *name,
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
        )
        .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
