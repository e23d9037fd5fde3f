//! Separators, encodings, headers and the lines around a table.

use aula_base::FindingCode::{Assumption, SkippedRows};
use aula_data::Reader;

use crate::{assert_all_read, assert_finds, assert_refused, read, shown};

const CLEAN: &str = "x=1.5,2.5,4 n=10,25,7 g=a,b,a";
const ROWS: &str = "1.5,10,a\n2.5,25,b\n4,7,a\n";

fn assert_all_clean(texts: &[impl AsRef<str>]) {
    assert_all_read(texts.iter().map(|text| (text.as_ref(), CLEAN)));
}

#[test]
fn separators_quotes_and_line_ends_change_nothing() {
    let clean = format!("x,n,g\n{ROWS}");
    let mut texts: Vec<String> = [";", "\t", "|", " ", "   ", ", ", " ; ", " \t"]
        .map(|mark| clean.replace(',', mark))
        .into();
    texts.extend(
        [
            "\r\n", "\r", "\n\n", "\r\r\n", ",\n", ",,,\n", " \n", "\n,,\n",
        ]
        .map(|end| clean.replace('\n', end)),
    );
    texts.extend([";", "\t", "|", " "].map(|mark| clean.replace(',', mark).replace('.', ",")));
    texts.extend([
        clean.trim_end().into(),
        format!("\u{feff}{clean}\u{1a}"),
        format!("sep=,\n{clean}"),
    ]);
    assert_all_clean(&texts);
    assert_all_clean(&[
        "\"x\",\"n\",\"g\"\n\"1,5\",\"10\",\"a\"\n\"2,5\",\"25\",\"b\"\n\"4\",\"7\",\"a\"\n",
        "x,n,g\n1.5,10,a,\n2.5,25,b,\n4,7,a,\n",
        ",,,\n,x,n,g\n,1.5,10,a\n,2.5,25,b\n,4,7,a\n",
        "| x | n | g |\n|---|---|---|\n| 1.5 | 10 | a |\n| 2.5 | 25 | b |\n| 4 | 7 | a |\n",
        "  x    n  g\n---  ---  ---\n1.5   10  a\n2.5   25  b\n  4    7  a\n",
        "x,n,g\n\u{a0}1.5 ,=\"10\", a\u{200b}\n2.5,25,'b'\n4, \"7\" ,a\n",
    ]);
}

#[test]
fn a_separator_after_each_row_does_not_make_labels_of_the_first_column() {
    assert_all_read([
        ("x,n\n0,10,\n1,20,\n", "x=0,1 n=10,20"),
        ("x;n;g\n1;10;a;\n2;20;b;\n", "x=1,2 n=10,20 g=a,b"),
        ("g,x,n\na,1,10,\nb,2,20,\n", "g=a,b x=1,2 n=10,20"),
        ("\"x\",\"n\"\n\"5\",10,\n\"7\",20,\n", "x=5,7 n=10,20"),
    ]);
}

#[test]
fn lines_above_the_header_are_skipped() {
    let above = [
        "Sales\n",
        "Sales,,\n,,\n",
        "Sales of the year\n2023\n\n",
        "Sales, 2023\n",
        "Sales by region, month, and shop\n",
        "Source: census, tables, notes\n",
        "\"Sales\n",
        "# made by a logger, version 2\n# second line\n",
        "Station,North\nYear,2023\n\n",
        "Height,12,\nYear,2023,\n,,\n",
        "Size,,Kind\n",
        "one\ntwo\nthree\nfour\nfive\nsix\n",
    ];
    assert_all_clean(&above.map(|above| format!("{above}x,n,g\n{ROWS}")));
    assert_all_clean(
        &above.map(|above| {
            above.replace(",,", "\t\t") + &format!("x,n,g\n{ROWS}").replace(',', "\t")
        }),
    );
    assert_all_read([
        ("Year,2023\nHeight,12\n\nx,y\n1,5\n2,7\n", "x=1,2 y=5,7"),
        ("My title\nx,y\n1,5\n2,7\n", "x=1,2 y=5,7"),
    ]);
    let table = read(&format!("Sales\n\nx,n,g\n{ROWS}"));
    assert_finds(
        &table.findings(),
        SkippedRows,
        &["line 1", "`Sales`", "Reader::header_row"],
    );
    assert_eq!(
        (table.layout().header_line, table.lines()),
        (Some(3), &[4, 5, 6][..])
    );
}

#[test]
fn totals_and_notes_are_skipped_and_reported() {
    let below = [
        "Total,42,\n",
        "8,42,TOTAL\n",
        "8,42,\n",
        ",42,Grand total\n",
        "2.667,14,Average\n",
        "Source: the census\n",
        "\nSource: the census, 2023, table 4, row 9\n",
        "* provisional,,\n",
        "8,42,Total\n\nNotes\n(1) estimated\n",
        "(3 rows)\n",
        "\nPrinted on,2024-01-31\n",
        "x,n,g\n",
    ];
    let texts = below.map(|below| format!("x,n,g\n{ROWS}{below}"));
    assert_all_clean(&texts);
    for text in &texts {
        assert_finds(&read(text).findings(), SkippedRows, &["line"]);
    }
    assert_all_clean(&[
        "x,n,g\n1.5,10,a\n2.5,25,b\n4,35,North total\n4,7,a\n8,42,Total\n",
        "x,n,g\n8,42,Total\n1.5,10,a\n2.5,25,b\n4,7,a\n",
        "x,n,g\nkg,items,\n1.5,10,a\n# a remark, in passing\n2.5,25,b\nx,n,g\n4,7,a\n",
    ]);
    assert_eq!(
        Reader::new()
            .keep_all_rows()
            .read_bytes(texts[1].as_str())
            .unwrap()
            .n_rows(),
        4
    );
}

#[test]
fn rows_that_only_resemble_totals_or_notes_are_kept() {
    assert_all_read([
        (
            "firm,x\nShell,5\nTotal,9\nBP,2\n",
            "firm=Shell,Total,BP x=5,9,2",
        ),
        (
            "film,x\nUp,5\nJaws,9\nTotal Recall,2\n",
            "film=Up,Jaws,Total Recall x=5,9,2",
        ),
        (
            "g,x\nAverage,2\nGood,4\nPoor,3\nAverage,3\n",
            "g=Average,Good,Poor,Average x=2,4,3,3",
        ),
        ("x,y\n1,2\n2,4\n3,6\n", "x=1,2,3 y=2,4,6"),
        ("g,x\na,1\nb,2\nc,\n", "g=a,b,c x=1,2,_"),
        (
            "colour,x\n#ff0000,1\n#00ff00,2\n",
            "colour=#ff0000,#00ff00 x=1,2",
        ),
        (
            "g,x\n(none),1\na,2\n(other),3\n",
            "g=(none),a,(other) x=1,2,3",
        ),
    ]);
}

#[test]
fn headers_may_be_absent_blank_repeated_or_numeric() {
    assert_all_read([
        (
            "1,5;1,25;1,0\n2,5;3,75;0,0\n3,5;4,0;1,0\n",
            "column_1=1.5,2.5,3.5 column_2=1.25,3.75,4 column_3=1,0,1",
        ),
        ("1,2,3\n4,5,6\n", "column_1=1,4 column_2=2,5 column_3=3,6"),
        ("5.1,a\n4.9,b\n", "column_1=5.1,4.9 column_2=a,b"),
        ("?,a\n4.9,b\n5,a\n", "column_1=_,4.9,5 column_2=a,b,a"),
        ("p,x\ne,x\np,b\n", "column_1=p,e,p column_2=x,x,b"),
        ("kind,shape\ne,x\np,b\n", "kind=e,p shape=x,b"),
        (",x\n0,5\n1,7\n", "column_1=0,1 x=5,7"),
        ("x,\n3,5\n1,7\n", "x=3,1 column_2=5,7"),
        ("x,x,x_2\n1,2,3\n", "x=1 x_3=2 x_2=3"),
        (
            "land,2019,2020\na,5,6\nb,7,9\n",
            "land=a,b 2019=5,7 2020=6,9",
        ),
        ("0,1,2\n0.5,3,4\n1.5,2,2\n", "0=0.5,1.5 1=3,2 2=4,2"),
        (
            "\"x\" \"y\"\n\"1\" 5 6\n\"2\" 7 8\n",
            "column_1=1,2 x=5,7 y=6,8",
        ),
        ("# x y\n1 5\n2 7\n", "x=1,2 y=5,7"),
        ("# x,y\n1,5\n2,7\n", "x=1,2 y=5,7"),
        ("\"weight\n(kg)\",y\n1,5\n", "weight (kg)=1 y=5"),
        (
            "Weight, kg;Price, eur\n1,5;2\n3;4,5\n",
            "Weight, kg=1.5,3 Price, eur=2,4.5",
        ),
        ("x,tags\n1,a;b\n2,c;d\n", "x=1,2 tags=a;b,c;d"),
        ("x,y\nabc,1\n2,3\n4,5\n6,7\n", "x=! y=1,3,5,7"),
    ]);
    assert_finds(
        &read("1,2\n4,5\n").findings(),
        Assumption,
        &["Reader::header_row(1)"],
    );
    assert_eq!(
        shown(
            &Reader::new()
                .header_row(2)
                .read_bytes("a,b\n7,8\n1,2\n")
                .unwrap()
        ),
        "7=1 8=2"
    );
    assert_eq!(
        shown(&Reader::new().no_header().read_bytes("a,b\nc,d\n").unwrap()),
        "column_1=a,c column_2=b,d"
    );
}

#[test]
fn one_column_is_not_split() {
    assert_all_read([
        ("x\n1,5\n2,25\n3\n", "x=1.5,2.25,3"),
        ("body mass\n1\n2\n", "body mass=1,2"),
        ("x\n1 200\n3 400\n", "x=1200,3400"),
        (
            "city\nNew York\nLos Angeles\nNew York\n",
            "city=New York,Los Angeles,New York",
        ),
        ("x\n7\n", "x=7"),
    ]);
}

#[test]
fn aligned_columns_may_hold_spaces_and_blanks() {
    assert_all_read([
        (
            "city      body mass\nNew York  5\nRome      7\n",
            "city=New York,Rome body mass=5,7",
        ),
        (
            "  a    b   c\n  1   20   3\n  4        6\n  7   80   9\n",
            "a=1,4,7 b=20,_,80 c=3,6,9",
        ),
        (
            "     x  y\n0  1.5  3\n1  2.5  4\n",
            "column_1=0,1 x=1.5,2.5 y=3,4",
        ),
        (
            "18.0   8   307.0\t\"ford torino\"\n15.0   6   ?\t\"fiat 128\"\n",
            "column_1=18,15 column_2=8,6 column_3=307,_ column_4=ford torino,fiat 128",
        ),
    ]);
    assert_refused(
        Reader::new().read_bytes("a b c\n1 2 3\n4 6\n7 8 9\n"),
        &["line 3", "NA"],
    );
}

#[test]
fn ragged_rows_are_padded_or_refused() {
    let table = read("x,y,z\n1,2,3\n4,5\n7,8,9\n");
    assert_eq!(shown(&table), "x=1,4,7 y=2,5,8 z=3,_,9");
    assert_finds(&table.findings(), Assumption, &["line 3", "too few cells"]);
    assert_refused(
        Reader::new().read_bytes("x,y\n1,2\n3,4,50\n6,7\n"),
        &["line 3", "`50`", "Reader::separator"],
    );
    assert_refused(
        Reader::new().read_bytes("x,y\n1,5,2\n2,5,3\n7,5,3\n"),
        &["line 2", "more cells"],
    );
}

#[test]
fn quotes_may_hold_separators_and_line_breaks() {
    let table = read("g,x\n\"a,\r\n\"\"b\"\"\",1\n5\" nail,2\n\"Big\" Joe,3\n");
    assert_eq!(
        table.text("g").unwrap(),
        ["a, \"b\"", "5\" nail", "\"Big\" Joe"]
    );
    assert_eq!(table.lines(), [2, 4, 5]);
    assert_refused(
        Reader::new().read_bytes("g,x\na,1\n\"b,2\nc,3\nd,4\n"),
        &["line 3", "quote"],
    );
    assert_refused(
        Reader::new().read_bytes("g,x\na,1\n\"b,2\n\"c\",3\nd,4\n"),
        &["line 3", "quote"],
    );
}

#[test]
fn encodings_are_decoded() {
    let text = "población;año\nMálaga;1\nA Coruña;2\n";
    let latin: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    let units = || std::iter::once(0xfeff).chain(text.encode_utf16());
    let (little, big): (Vec<u8>, Vec<u8>) = (
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
    );
    for bytes in [&latin, &little, &big] {
        assert_eq!(
            shown(&Reader::new().read_from(&bytes[..]).unwrap()),
            "población=Málaga,A Coruña año=1,2"
        );
    }
    let guessed = Reader::new().read_bytes(&*latin).unwrap().findings();
    assert_finds(
        &guessed,
        Assumption,
        &["windows-1252", "`población`", "Reader::encoding"],
    );
    assert_eq!(
        Reader::new().read_bytes(&*little).unwrap().findings(),
        read(text).findings()
    );
    assert_refused(
        Reader::new().read_bytes(&little[2..]),
        &["Reader::encoding(\"utf-16le\")"],
    );
    assert_eq!(
        Reader::new()
            .encoding("utf-16le")
            .read_bytes(&little[2..])
            .unwrap()
            .n_rows(),
        2
    );
    assert_refused(
        Reader::new().encoding("utf-8").read_bytes(latin),
        &["line 1", "Reader::encoding"],
    );
}

#[test]
fn what_is_not_a_table_is_named() {
    let cases: [(&[u8], &str); 6] = [
        (b"", "empty"),
        (b"x,y\n", "no rows"),
        (b"[{\"x\": 1, \"y\": 2}]", "JSON"),
        (b"<!DOCTYPE html><html>", "web page"),
        (b"\x1f\x8b\x08", "gzip"),
        (b"\xd0\xcf\x11\xe0\xa1", "xls"),
    ];
    for (bytes, word) in cases {
        assert_refused(Reader::new().read_bytes(bytes), &[word]);
    }
    assert_refused(
        Reader::new().read("no-such-file.csv"),
        &["no-such-file.csv"],
    );
    assert_refused(
        Reader::new().separator('"').read_bytes("x\n1"),
        &["Reader::separator"],
    );
    assert_refused(
        Reader::new().header_row(usize::MAX).read_bytes("x\n1"),
        &["Reader::header_row"],
    );
}
