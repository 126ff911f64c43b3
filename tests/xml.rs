//! Well-formedness, encodings, entities and limits.

use crate::support::command::pipe;
use crate::support::{PUZZLE, fixture, only, only_error, pack, read, read_with};
use fastrand::Rng;
use gridpress::{Position, Problem, ReadOptions, Syntax};

#[test]
fn malformed_documents_are_refused() {
    let inside = [
        "<1a/>",
        "<></>",
        "<a b='<'/>",
        "<a b='1'c='2'/>",
        "<a b='1' b='2'/>",
        "<a b=1/>",
        "<a b/>",
        "<a b='&'/>",
        "<a/ >",
        "< a/>",
        "<a></b>",
        "<a></a b>",
        "<a>",
        "</a>",
        "\0",
        "\u{1}",
        "\u{ffff}",
        "&#1;",
        "&#xd800;",
        "&#X41;",
        "&#+65;",
        "&;",
        "a & b",
        "&nope;",
        "]]>",
        "<!-- a -- b -->",
        "<!-- a --->",
        "<?xml version='1.0'?>",
        "<?XML x?>",
        "<? x?>",
        "<!DOCTYPE a>",
        "<![cdata[x]]>",
        "<!x>",
    ];
    let good = format!("<game data='{PUZZLE}'/>");
    let mut documents: Vec<String> = inside.iter().map(|fault| format!("<r>{good}{fault}</r>")).collect();
    documents.extend(
        ["<a/>", "text", "&amp;", "<![CDATA[]]>", "<!DOCTYPE a>", "<!-- open", "<"]
            .map(|after| format!("{good}{after}")),
    );
    let prologs = [
        " <?xml version='1.0'?>",
        "<?xml?>",
        "<?xml version='2'?>",
        "<?xml encoding='UTF-8' version='1.0'?>",
        "<?xml version='1.0' standalone='maybe'?>",
        "<!doctype a>",
        "<!DOCTYPE a><!DOCTYPE a>",
        "text",
    ];
    documents.extend(prologs.map(|before| format!("{before}{good}")));
    let entities = ["<!ENTITY e '&e;'>", "<!ENTITY e '<a>'>", "<!ENTITY e '</r><r>'>"];
    documents.extend(entities.map(|entity| format!("<!DOCTYPE r [{entity}]><r>{good}&e;</r>")));
    for document in documents {
        let error = only_error(&document);
        assert!(
            error.problem() == Problem::NotWellFormed && error.message().starts_with("not well-formed"),
            "{document}: {error}"
        );
    }
}

#[test]
fn every_cut_off_document_is_refused() {
    let whole = format!("<?xml version='1.0'?><!-- c --><r a='&amp;'><g><![CDATA[{PUZZLE}]]></g>&#65;</r>");
    let mut strict = ReadOptions::default();
    strict.syntax = Some(Syntax::Xml);
    for length in 0..whole.len() {
        let (puzzles, errors) = read_with(&whole[..length], strict.clone());
        assert!(puzzles.is_empty() && errors[0].problem() == Problem::NotWellFormed, "{length}: {errors:?}");
    }
}

#[test]
fn well_formed_oddities_are_read() {
    let (start, rest) = (&PUZZLE[..1], &PUZZLE[1..]);
    for document in [
        format!("<é:ü·x xmlns:é='urn:x' a = '>\"' >{PUZZLE}</é:ü·x\n><?pi?><!---->"),
        format!("<g>&#x39;<!-- x -->{}<![CDATA[{}]]><?pi ]]>?></g>", &rest[..40], &rest[40..]),
        format!(
            "<!DOCTYPE g SYSTEM 'absent.dtd' [<!-- ]> --><!ENTITY a '{start}'><!ENTITY b '&a;{rest}'>]><g d='&b;'/>"
        ),
        format!("<!DOCTYPE r [<!ENTITY % p \"<!ENTITY g '&#60;g>{PUZZLE}</g>'>\">%p;]><r>&g;</r>"),
        format!("<!DOCTYPE g [<!ATTLIST g kind (a|b) #IMPLIED data CDATA #FIXED '{PUZZLE}'>]><g/>"),
        format!("<?xml version='1.1' standalone='yes'?><r t='&#1;'>&eacute;<g>{PUZZLE}</g></r>"),
        format!("{}<g>{PUZZLE}</g>{}", "<a>".repeat(4000), "</a>".repeat(4000)),
    ] {
        assert_eq!(only(&document).givens().to_string(), PUZZLE);
    }
}

#[test]
fn a_token_may_straddle_any_chunk_boundary() {
    let tail = format!("<a b='é'>é&amp;<![CDATA[x]]><!--c--><?p?>\r\n</a>\r\n<g name='é'>{PUZZLE}</g></r>");
    for shift in 0..tail.len() {
        let puzzle = only(format!("<r>{}{tail}", " ".repeat(65536 - 3 - shift)));
        assert_eq!(
            (puzzle.position(), puzzle.metadata().name.as_deref()),
            (Some(Position { line: 3, column: 1 }), Some("é"))
        );
    }
}

#[test]
fn tags_that_repeat_are_checked_like_new_ones() {
    let rows = crate::support::by_rows(PUZZLE, |row| {
        format!("<r n='x'>{}</r>\n", crate::support::by_cells(row, |_, _, cell| format!("<c>{cell}</c>")))
    });
    let many = format!("<g>{rows}</g>").repeat(50);
    let (puzzles, errors) = read(format!("<all>{many}</all>"));
    assert!(
        errors.is_empty()
            && puzzles.len() == 50
            && puzzles.iter().all(|puzzle| puzzle.givens().to_string() == PUZZLE)
    );
    for fault in ["<c>5</r>", "<c>5</cc>", "</c>", "<r n='x'>", "</all><c></c>"] {
        let (_, errors) = read(format!("<all>{many}{fault}{many}</all>"));
        assert_eq!(errors.last().map(|error| error.problem()), Some(Problem::NotWellFormed), "{fault}");
    }
}

#[test]
fn mutated_documents_read_the_same_with_and_without_the_short_cut() {
    // Any default for an attribute turns the short cut off.
    let [plain, parsed] = ["<!-- no defaults here  -->", "<!ATTLIST none a CDATA ''>"];
    let rows = crate::support::by_rows(PUZZLE, |row| {
        format!("<r n='x'>{}</r>\n", crate::support::by_cells(row, |_, _, cell| format!("<c>{cell}</c>")))
    });
    let body = format!("<all>{}</all>", format!("<g>{rows}</g>").repeat(20));
    let mut rng = Rng::with_seed(13);
    for _ in 0..150 {
        let mut mutated = body.clone();
        let at = rng.usize(body.len() * 2 / 3..body.len() - 1);
        let piece = rng.choice(["", "<", ">", "/", "'", "&", " ", "7", "c", "<c/>", "</c>", "é"]).unwrap();
        mutated.replace_range(at..at + rng.usize(..2), piece);
        let reading = |subset| format!("{:?}", read(format!("<!DOCTYPE all [{subset}]>{mutated}")));
        assert_eq!(reading(plain), reading(parsed), "{piece:?} at {at}");
    }
}

#[test]
fn encodings_are_detected_or_declared() {
    let document = |declaration: &str, name: &str| format!("{declaration}<g name='{name}'>{PUZZLE}</g>");
    let declared =
        |label: &str, name: &str| document(&format!("<?xml version='1.0' encoding='{label}'?>"), name);
    let utf16 =
        |text: String, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for (bytes, name) in [
        (document("\u{feff}", "é").into_bytes(), "é"),
        (utf16(document("\u{feff}", "é"), u16::to_be_bytes), "é"),
        (utf16(declared("UTF-16", "é"), u16::to_le_bytes), "é"),
        (declared("utf-16", "é").into_bytes(), "é"),
        (declared("ISO-8859-1", "é").chars().map(|symbol| symbol as u8).collect(), "é"),
        (encoding_rs::SHIFT_JIS.encode(&declared("Shift_JIS", "数独")).0.into_owned(), "数独"),
    ] {
        assert_eq!(only(bytes).metadata().name.as_deref(), Some(name));
    }
    let error = only_error(b"<a>\n<b name='\xe9'/></a>");
    assert_eq!(
        (error.problem(), error.position()),
        (Problem::Encoding, Some(Position { line: 2, column: 10 }))
    );
    assert!(only_error(b"PK\x03\x04").message().contains("zip"));
}

#[test]
fn an_external_entity_is_never_opened() {
    let document =
        format!("<!DOCTYPE r [<!ENTITY e SYSTEM '{}'>]><r>&e;</r>", fixture("shapes/line.sdm").display());
    assert_eq!(only_error(document).problem(), Problem::ExternalEntity);
}

#[test]
fn limits_end_the_run() {
    let doubling = |first: &str| {
        let entities: String =
            (1..40).map(|level| format!("<!ENTITY e{level} '&e{0};&e{0};'>", level - 1)).collect();
        format!("<!DOCTYPE r [<!ENTITY e0 '{first}'>{entities}]>")
    };
    for document in [
        "<a>".repeat(5001),
        format!("{}<r>&e39;</r>", doubling("ha")),
        format!("{}<r a='&e39;'/>", doubling("")),
        format!("<r a='{}'/>", "x".repeat(17 << 20)),
        format!("<html><p a='{}'>", "x".repeat(17 << 20)),
        "1".repeat(17 << 20),
        format!("<r {}/>", (0..10_001).map(|number| format!("a{number}='' ")).collect::<String>()),
    ] {
        assert_eq!(only_error(document).problem(), Problem::Limit);
    }
}

#[test]
fn a_large_pack_keeps_its_lines_and_labels() {
    let (puzzles, errors) =
        read(pack(&[PUZZLE; 3000]).replacen('\n', "<name>Big</name><author>Me</author>\n", 1));
    assert_eq!((puzzles.len(), errors), (3000, vec![]));
    for (line, puzzle) in (2..).zip(&puzzles) {
        let labels = (puzzle.metadata().collection.as_deref(), puzzle.metadata().author.as_deref());
        assert_eq!((puzzle.position().unwrap().line, labels), (line, (Some("Big"), Some("Me"))));
    }
}

#[test]
fn mutated_fixtures_never_panic() {
    let mut rng = Rng::with_seed(9);
    let pieces = [
        "<", ">", "\"", "0", "99", "\n", ",", "|", " ", "é", "-", "<row>", "</c>", "<c/>", "&", "x", "\t",
        "<td>", "４",
    ];
    for entry in std::fs::read_dir(fixture("shapes")).unwrap() {
        let original = std::fs::read(entry.unwrap().path()).unwrap();
        for _ in 0..200 {
            let mut bytes = original.clone();
            for _ in 0..rng.usize(1..4) {
                let start = rng.usize(..=bytes.len());
                let end = bytes.len().min(start + rng.usize(..3) * rng.usize(..9));
                bytes.splice(start..end, rng.choice(pieces).unwrap().bytes().take(rng.usize(..9)));
            }
            let (puzzles, errors) = read(&bytes);
            assert!(puzzles.len() + errors.len() > 0, "silence on {}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn a_doctype_is_held_to_its_grammar() {
    let document = |subset: &str| format!("<!DOCTYPE g [{subset}]><g>{PUZZLE}</g>");
    for subset in [
        "<!ELEMENT g>",
        "<!ELEMENT g (a, b | c)>",
        "<!ELEMENT g (#PCDATA | a)>",
        "<!ELEMENT g (a *)>",
        "<!ATTLIST g a TEXT #IMPLIED>",
        "<!ATTLIST g a CDATA>",
        "<!ATTLIST other a CDATA '&nope;'>",
        "<!ENTITY e 'a & b'>",
        "<!ENTITY e PUBLIC 'only'>",
        "<!ENTITY e PUBLIC '{' 'x'>",
        "<!ENTITY % p SYSTEM 'x' NDATA n>",
        "<!ENTITY % p 'x'><!ENTITY e '%p;'>",
        "<![INCLUDE[]]>",
        "<?xml version='1.0'?>",
        "words",
    ] {
        assert_eq!(only_error(document(subset)).problem(), Problem::NotWellFormed, "{subset}");
    }
    only(document(
        "<!ELEMENT g ( #PCDATA | a )* ><!ELEMENT a ((b|c)+, d?)><!NOTATION n PUBLIC 'p'>\
         <!ATTLIST a x NOTATION (n) #IMPLIED y (1|2) '1'><!ENTITY e SYSTEM 'e' NDATA n><?pi?>",
    ));
}

#[test]
fn html_is_taken_as_a_browser_takes_it() {
    let table = |cell: fn(&str) -> String| {
        crate::support::by_rows(PUZZLE, |row| {
            format!("<tr>{}", crate::support::by_cells(row, |_, _, digit| cell(digit)))
        })
    };
    let plain = table(|digit| format!("<td>{digit}"));
    for body in [
        format!("<table>{}</table>", table(|digit| format!("<td/>{digit}"))),
        format!("<svg><title/><style/></svg><table>{plain}</table>"),
        format!("<svg><g><table>{plain}</table>"),
        format!("<noscript><table>{}</table></noscript>", &plain["<tr>".len()..]),
    ] {
        assert_eq!(only(format!("<!DOCTYPE html>{body}")).givens().to_string(), PUZZLE, "{body}");
    }
    let page = |head: &str, name: &[u8]| {
        let start = format!("<!DOCTYPE html>{head}<table><caption>");
        only([start.as_bytes(), name, b"</caption>", plain.as_bytes()].concat()).metadata().name.clone()
    };
    let heads = "<!-- <meta charset=utf-8> --><script charset=utf-8></script>\
                 <meta http-equiv=Content-Type content='text/html; charset=koi8-r'>";
    assert_eq!(page(heads, b"\xc4\xc1").as_deref(), Some("да"));
    assert_eq!(page("<script charset=koi8-r></script>", "да".as_bytes()).as_deref(), Some("да"));
    let attributes: String = (0..10_001).map(|number| format!("a{number} ")).collect();
    assert_eq!(only_error(format!("<html><p {attributes}>")).problem(), Problem::Limit);
}

#[test]
fn an_encoding_is_stated_and_never_guessed() {
    for padding in [0, 65_536 - 85, 65_536 - 84, 100_000] {
        let text = |name: &[u8]| ["\n".repeat(padding).as_bytes(), PUZZLE.as_bytes(), b" #", name].concat();
        assert_eq!(only(text("Rät".as_bytes())).metadata().name.as_deref(), Some("Rät"));
        for (encoding, bytes, name) in [
            ("windows-1252", &b"R\xe4t"[..], "Rät"),
            ("windows-1251", b"\xc4\xe0", "Да"),
            ("shift_jis", b"\x90\x94\x93\xc6", "数独"),
        ] {
            pipe("--to jsonl", text(bytes)).ends(2, "these bytes are not UTF-8; --encoding");
            assert_eq!(
                pipe(&format!("--to jsonl --encoding {encoding}"), text(bytes)).objects()[0]["name"],
                name
            );
        }
    }
}
