//! Results, errors, refusals and limits.

use std::fs;

use super::run;
use crate::support::command::Sandbox;
use crate::support::fixture;

/// Each `.out` and `.err` is what Saxon-HE 12.5 wrote for the `.xsl` beside it, on `source.xml`.
#[test]
fn recorded_runs_are_reproduced() {
    let (folder, mut count) = (fixture("xslt"), 0);
    for path in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "xsl") {
            let (source, own) =
                (format!("-s:{}", folder.join("source.xml").display()), format!("-xsl:{}", path.display()));
            let run = Sandbox::with(&[]).feed(&["saxon", &source, &own], "");
            assert_eq!(
                run.stderr,
                fs::read_to_string(path.with_extension("err")).unwrap_or_default(),
                "{path:?}"
            );
            assert!(run.bytes == fs::read(path.with_extension("out")).unwrap(), "{path:?}:\n{}", run.stdout);
            count += 1;
        }
    }
    assert!(count > 10);
}

#[test]
fn an_error_has_its_code_file_line_and_column() {
    let error = run("", "\n  <xsl:value-of select='1 &lt; $nope'/>").ends(2, "");
    let expected = "s.xsl:5:32: error: XPST0008: the variable $nope is not declared
  |   <xsl:value-of select='1 &lt; $nope'/></xsl:template>
  |                                ^
";
    assert_eq!((error.stderr.as_str(), error.stdout.as_str()), (expected, ""));
    for (body, words) in [
        ("\n{1 + }", "s.xsl:5:6: error: XPST0003"),
        ("\n<xsl:if tset='1' test='1'/>", "s.xsl:5:9: error: XTSE0090"),
        ("\n<xsl:call-template name='absent'/>", "s.xsl:5:1: error: XTSE0650"),
        ("written\n<xsl:sequence select='1 idiv 0'/>", "s.xsl:5:15: error: FOAR0001"),
        ("\n<xsl:message terminate='yes'>Stop</xsl:message>", "Stop\ns.xsl:5:1: error: XTMM9000"),
    ] {
        assert_eq!(run("", body).ends(2, words).stdout, "");
    }
}

#[test]
fn what_is_out_of_scope_is_refused_by_name_even_if_it_never_runs() {
    for (body, name) in [
        ("{load-xquery-module('urn:a')}", "the function load-xquery-module()"),
        ("<a xmlns:j='java:java.util.Date'>{j:new()}</a>", "the function j:new()"),
    ] {
        let refused = run("", &format!("x<xsl:if test='false()'>{body}</xsl:if>"))
            .ends(2, &format!("{name} is not supported"));
        assert!(refused.stderr.starts_with("s.xsl:4:") && refused.stdout.is_empty(), "{refused:?}");
    }
}

#[test]
fn undeclaring_prefixes_matters_only_to_xml() {
    assert_eq!(run("<xsl:output undeclare-prefixes='yes'/>", "a").ok(), "a");
    run("", "<xsl:result-document method='xml' undeclare-prefixes='yes'><a/></xsl:result-document>")
        .ends(2, "SEPM0010");
}

#[test]
fn one_run_names_every_place_that_is_out_of_scope() {
    let body = "\n<xsl:variable name='v' xmlns:j='java:a.B' select='j:new()'/><xsl:for-each select='load-xquery-module($v)'>
        <a xmlns:j='java:a.B' b='{j:other()}'/></xsl:for-each>";
    let refused = run("<xsl:import-schema/>", body).ends(2, "");
    let places = refused.stderr.lines().filter(|line| line.ends_with("is not supported"));
    assert_eq!(
        places.map(|line| &line[..7]).collect::<Vec<_>>(),
        ["s.xsl:3", "s.xsl:5", "s.xsl:5", "s.xsl:6"]
    );
}

#[test]
fn values_that_are_nested_very_deeply_are_no_crash() {
    for nesting in ["[$inner]", "map{1: $inner}", "function() { $inner }"] {
        let body = format!("{{count(fold-left(1 to 300000, (), function($inner, $n) {{ {nesting} }}))}}");
        assert_eq!(run("", &body).ok(), "1");
    }
}

#[test]
fn a_path_is_remembered_only_if_nothing_in_it_can_change() {
    let large = "<xsl:variable name='d'><r><xsl:for-each select='1 to 600'><x n='{.}'/></xsl:for-each></r></xsl:variable>
        <xsl:function name='f:new'><a/></xsl:function>";
    let body = "<xsl:for-each-group select='$d/r/x[position() le 2]' group-by='@n'><xsl:variable name='n' select='@n'/>
        <xsl:text>{count(//x/@n), /r/x[@n = $n]/@n, /r/x[. is current()]/@n, /r/x[@n = current-grouping-key()]/@n, ../x[last()]/@n};</xsl:text>
        </xsl:for-each-group><xsl:text>{count(((1, 2) ! $d/f:new())/.)}</xsl:text>";
    assert_eq!(run(large, body).ok(), "600 1 1 1 600;600 2 2 2 600;2");
}

#[test]
fn honest_recursion_goes_deep_and_endless_recursion_ends() {
    let sum = "<xsl:function name='f:sum'><xsl:param name='n'/>
        <xsl:sequence select='if ($n = 0) then 0 else $n + f:sum($n - 1)'/></xsl:function>";
    assert_eq!(run(sum, "{f:sum(100000)}").ok(), "5000050000");
    let count = "<xsl:function name='f:count' as='xs:integer'><xsl:param name='n'/>
        <xsl:sequence select='if ($n = 3000000) then $n else f:count($n + 1)'/></xsl:function>";
    assert_eq!(run(count, "{f:count(0)}").ok(), "3000000");
    let down = "<xsl:template name='down'><xsl:param name='n' select='3000000'/><xsl:if test='$n mod 1000000 = 0'>.</xsl:if>
        <xsl:if test='$n'><xsl:call-template name='down'><xsl:with-param name='n' select='$n - 1'/></xsl:call-template></xsl:if></xsl:template>";
    assert_eq!(run(down, "<xsl:call-template name='down'/>").ok(), "....");

    let gather = "<xsl:function name='f:gather'><xsl:param name='all'/>
        <xsl:sequence select='if (count($all) = 200000) then $all else f:gather(($all, count($all) + 1))'/></xsl:function>";
    assert_eq!(run(gather, "{sum(f:gather(()))}").ok(), "20000100000");
    let shared = "{let $a := 1 to 200, $b := ($a, 7), $c := ($a, 8) return ($c[last()], $b[201], count($a))}";
    assert_eq!(run("", shared).ok(), "8 7 200");

    run(sum, "{f:sum(-1)}").ends(2, "limit of 1024 MiB of stack");
    let double = "<xsl:function name='f:double'><xsl:param name='s'/><xsl:sequence select='f:double($s || $s)'/></xsl:function>";
    run(double, "{f:double('x')}").ends(2, "limit of 2 GiB of memory");
    run("", "{reverse(1 to 1000000000000)}").ends(2, "limit of 2 GiB of memory");
    run("", &format!("{{{}1{}}}", "(".repeat(600), ")".repeat(600))).ends(2, "500 levels");
}

#[test]
fn a_sequence_that_grows_at_its_front_is_not_changed_for_others() {
    let gather = "<xsl:function name='f:gather'><xsl:param name='all'/>
        <xsl:sequence select='if (count($all) = 200000) then $all else f:gather((count($all) + 1, $all))'/></xsl:function>";
    assert_eq!(run(gather, "{f:gather(())[position() = (1, 200000)]}").ok(), "200000 1");
    assert_eq!(
        run("", "{let $a := (0, 1 to 200), $b := (7, $a), $c := (8, $a) return ($c[1], $b[1], $a[1])}").ok(),
        "8 7 0"
    );
}

#[test]
fn shadow_attributes_reach_groups_and_decimal_formats() {
    let format = r#"<xsl:decimal-format _decimal-separator="{'!'}"/>"#;
    assert_eq!(run(format, "{format-number(1.5, '0!0')}").ok(), "1!5");
    let groups = "<xsl:for-each-group select='1 to 4' _group-by='. mod {1 + 1}'>{current-group()};</xsl:for-each-group>";
    assert_eq!(run("", groups).ok(), "1 3;2 4;");
}

#[test]
fn the_current_merge_key_is_the_value_as_it_was_evaluated() {
    for (items, comparison, expected) in
        [("'Ab', 'C'", "lang='en'", "Ab;C;"), ("'1', '02'", "data-type='number'", "1;02;")]
    {
        let body = format!(
            "<xsl:merge><xsl:merge-source select=\"{items}\"><xsl:merge-key select='.' {comparison}/></xsl:merge-source>
            <xsl:merge-action>{{current-merge-key()}};</xsl:merge-action></xsl:merge>"
);
        assert_eq!(run("", &body).ok(), expected);
    }
}

#[test]
fn a_template_without_a_context_item_passes_none_to_its_tail_call() {
    let templates =
        "<xsl:template name='a'><xsl:context-item use='absent'/><xsl:call-template name='b'/></xsl:template>
        <xsl:template name='b'>{.}</xsl:template>";
    run(templates, "<xsl:for-each select='1'><xsl:call-template name='a'/></xsl:for-each>")
        .ends(2, "XPDY0002");
}

#[test]
fn analyzed_groups_nest_as_they_are_written_and_come_as_they_match() {
    for (text, regex, expected) in [
        ("a", "(a)(b?)", "1=a in 0, 2= in 0"),
        ("a", "(a(b?))", "1=a in 0, 2= in 1"),
        ("ba", "((a)|(b))+", "3=b in 0, 1=a in 0, 2=a in 1"),
    ] {
        let groups = format!("analyze-string('{text}', '{regex}')//*:group");
        let body = format!("{{string-join({groups} ! (@nr || '=' || . || ' in ' || sum(../@nr)), ', ')}}");
        assert_eq!(run("", &body).ok(), expected);
    }
}

#[test]
fn long_sequences_are_converted_in_parts_and_long_ranges_are_never_made() {
    let gather = "<xsl:iterate select='1 to 100000'><xsl:param name='all' as='xs:double*' select='()'/>
        <xsl:on-completion select='sum($all), $all[last()] instance of xs:double'/>
        <xsl:next-iteration><xsl:with-param name='all' select='$all, .'/></xsl:next-iteration></xsl:iterate>";
    assert_eq!(run("", gather).ok(), "5.00005E9 true");
    let first = "<xsl:iterate select='1 to 1000000000'><xsl:if test='. = 5'><xsl:break select='.'/></xsl:if></xsl:iterate>";
    assert_eq!(run("", first).ok(), "5");
    assert_eq!(
        run("", "{count(1 to 1000000000), subsequence(1 to 1000000000, 3, 2)}").ok(),
        "1000000000 3 4"
    );
    run("", "{subsequence(1 to 1000000000, 3)}").ends(2, "limit of 2 GiB of memory");
}
