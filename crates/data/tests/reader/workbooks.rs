use std::io::{Cursor, Write};

use aula_base::FindingCode::{Assumption, SkippedRows};
use aula_data::{Reader, Table};
use zip::write::SimpleFileOptions;

use crate::{assert_finds, assert_refused, numbers, shown};

/// A sheet's XML from `A1=x B1=2`. A value is a number, a date `@45000`, a formula `=1+1` with no result, or text.
pub fn sheet(cells: &str) -> String {
    let cell = |entry: &str| {
        let (place, value) = entry.split_once('=').unwrap();
        let row = place.trim_start_matches(char::is_alphabetic);
        let rest = match (value.strip_prefix('@'), value.strip_prefix('=')) {
            (Some(serial), _) => format!(" s=\"1\"><v>{serial}</v>"),
            (_, Some(formula)) => format!("><f>{formula}</f><v></v>"),
            _ if value.parse::<f64>().is_ok() => format!("><v>{value}</v>"),
            _ => format!(
                " t=\"inlineStr\"><is><t>{}</t></is>",
                value.replace('_', " ")
            ),
        };
        format!("<row r=\"{row}\"><c r=\"{place}\"{rest}</c></row>")
    };
    format!(
        "<worksheet><sheetData>{}</sheetData></worksheet>",
        cells.split_whitespace().map(cell).collect::<String>()
    )
}

/// An xlsx file whose sheets are named `S1`, `S2` and so on.
pub fn workbook(sheets: &[impl AsRef<[u8]>]) -> Vec<u8> {
    workbook_with(sheets, "")
}

fn workbook_with(sheets: &[impl AsRef<[u8]>], settings: &str) -> Vec<u8> {
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, contents: &[u8]| {
        archive
            .start_file(name, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(contents).unwrap();
    };
    let link = |id: usize, kind: &str, target: &str| {
        format!("<Relationship Id=\"r{id}\" Type=\"{RELATIONS}/{kind}\" Target=\"{target}\"/>")
    };
    let (mut names, mut links) = (String::new(), String::new());
    for (number, xml) in (1..).zip(sheets) {
        names += &format!("<sheet name=\"S{number}\" sheetId=\"{number}\" r:id=\"r{number}\"/>");
        links += &link(
            number,
            "worksheet",
            &format!("worksheets/sheet{number}.xml"),
        );
        add(&format!("xl/worksheets/sheet{number}.xml"), xml.as_ref());
    }
    add(
        "_rels/.rels",
        format!(
            "<Relationships>{}</Relationships>",
            link(1, "officeDocument", "xl/workbook.xml")
        )
        .as_bytes(),
    );
    add(
        "xl/workbook.xml",
        format!("<workbook xmlns:r=\"{RELATIONS}\"><sheets>{names}</sheets>{settings}</workbook>")
            .as_bytes(),
    );
    add(
        "xl/_rels/workbook.xml.rels",
        format!("<Relationships>{links}</Relationships>").as_bytes(),
    );
    add(
        "xl/styles.xml",
        b"<styleSheet><cellXfs><xf numFmtId=\"0\"/><xf numFmtId=\"14\"/></cellXfs></styleSheet>",
    );
    archive.finish().unwrap().into_inner()
}

fn read_sheet(cells: &str) -> Table {
    Reader::new().read_bytes(workbook(&[sheet(cells)])).unwrap()
}

#[test]
fn a_table_may_sit_anywhere_among_titles_and_totals() {
    let table = read_sheet(
        "A1=Sales_report C4=x D4=day F4=g C5=1.234 D5=@25570 F5=a C7=20 D7=@25571.5 F7=b C8=Total D9=Source:_us",
    );
    assert_eq!(shown(&table), "x=1.234,20 day=1,2.5 g=a,b");
    assert_eq!(table.lines(), [5, 7]);
    assert_finds(&table.findings(), SkippedRows, &["`Sales report`"]);
}

#[test]
fn numbers_typed_as_text_join_the_stored_ones() {
    assert_eq!(
        numbers(&read_sheet("A1=x A2=1.234 A3=2,5 A4=1,125"), "x"),
        Ok(vec![1.234, 2.5, 1.125])
    );
    assert_refused(
        numbers(&read_sheet("A1=x A2=1.5 A3=1,234"), "x"),
        &["line 3", "`1,234`", "Reader::decimal"],
    );
}

#[test]
fn a_cell_merged_down_fills_its_rows() {
    let merged = "<mergeCells><mergeCell ref=\"A2:A3\"/></mergeCells></worksheet>";
    let xml = sheet("A1=g B1=x A2=a B2=1 B3=2 A4=b B4=5").replace("</worksheet>", merged);
    assert_eq!(
        shown(&Reader::new().read_bytes(workbook(&[xml])).unwrap()),
        "g=a,a,b x=1,2,5"
    );
}

#[test]
fn formulas_with_no_result_are_reported() {
    assert_finds(
        &read_sheet("A1=x B1=y A2=1 B2==A2*2").findings(),
        Assumption,
        &["row 2", "no stored result"],
    );
}

#[test]
fn a_cover_sheet_is_passed_over_and_any_sheet_can_be_chosen() {
    let book = workbook(
        &[
            "A1=Read_me",
            "A1=x B1=y A2=1 B2=2",
            "A1=z B1=w A2=3 B2=4 A3=5 B3=6",
        ]
        .map(sheet),
    );
    let table = Reader::new().read_bytes(&*book).unwrap();
    assert_eq!(shown(&table), "x=1 y=2");
    assert_finds(
        &table.findings(),
        Assumption,
        &["`S2`", "`S3`", "Reader::sheet"],
    );
    for name in ["s3", "3"] {
        assert_eq!(
            shown(&Reader::new().sheet(name).read_bytes(&*book).unwrap()),
            "z=3,5 w=4,6"
        );
    }
    assert_refused(
        Reader::new().sheet("other").read_bytes(book),
        &["`other`", "`S1`"],
    );
}

#[test]
fn far_off_cells_cost_nothing_or_are_refused() {
    assert_eq!(
        shown(&read_sheet(
            "A1=x B1=y A2=1 B2=2 A3=3 B3=5 XFD1048576=stray"
        )),
        "x=1,3 y=2,5"
    );
    let letter = |index: usize| char::from(b'A' + (index % 26) as u8);
    let diagonal: String = (0..3000)
        .map(|at| {
            format!(
                "{}{}{}{}=1 ",
                letter(at / 676),
                letter(at / 26),
                letter(at),
                at + 1
            )
        })
        .collect();
    assert_refused(
        Reader::new().read_bytes(workbook(&[sheet(&diagonal)])),
        &["almost empty", "stray cells"],
    );
}

#[test]
fn a_huge_unpacked_size_is_refused() {
    let mut book = workbook(&[sheet("A1=x A2=1")]);
    let entry = book
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    book[entry + 24..entry + 28].copy_from_slice(&2_000_000_000u32.to_le_bytes());
    assert_refused(Reader::new().read_bytes(book), &["unpacked", "limit"]);
}

#[test]
fn zeros_that_were_never_calculated_are_missing() {
    let xml = sheet("A1=x B1=y A2=1 B2==A2*2 A3=2 B3=0").replace("<v></v>", "<v>0</v>");
    let uncalculated = workbook_with(&[&xml], "<calcPr fullCalcOnLoad=\"1\"/>");
    let table = Reader::new().read_bytes(uncalculated).unwrap();
    assert_eq!(shown(&table), "x=1,2 y=_,0");
    assert_finds(
        &table.findings(),
        Assumption,
        &["1 formula", "row 2", "missing"],
    );

    let table = Reader::new().read_bytes(workbook(&[xml])).unwrap();
    assert_eq!(shown(&table), "x=1,2 y=0,0");
    assert_finds(
        &table.findings(),
        Assumption,
        &["may never have been calculated"],
    );
}

#[test]
fn any_error_is_a_missing_cell() {
    for error in ["#CALC!", "#SPILL!", "#NEWER!"] {
        let xml = sheet("A1=x B1=y A2=1 B2=7 A3=2 B3=5")
            .replace("><v>7", &format!(" t=\"e\"><v>{error}"));
        assert_eq!(
            shown(&Reader::new().read_bytes(workbook(&[xml])).unwrap()),
            "x=1,2 y=_,5"
        );
    }
}
