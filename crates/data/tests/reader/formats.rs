//! Gzip, the older workbooks, ARFF, and reading in blocks.

use std::io::Write;

use aula_base::Random;
use aula_data::{ColumnKind, Reader, Table};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::{assert_all_read, assert_refused, numbers, shown};

const XLS: &[u8] = include_bytes!("../fixtures/homes.xls");
const ODS: &[u8] = include_bytes!("../fixtures/homes.ods");

const WEATHER: &str = "% Made by hand\n@RELATION weather\n\n@attribute 'wind speed' numeric\n\
    @ATTRIBUTE grade{3,1,2}\n@attribute sky {\"not, clear\", 'it\\'s \"fine\"'}\n@data\n";

fn gzipped(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_gzip_file_reads_as_its_contents_even_in_several_parts() {
    let parts = [gzipped("x;g\n1,5;a\n"), gzipped("2;b\n")].concat();
    assert_eq!(
        shown(&Reader::new().read_bytes(&parts[..]).unwrap()),
        "x=1.5,2 g=a,b"
    );
    assert_refused(
        Reader::new().read_bytes(&parts[..parts.len() - 5]),
        &["gzip", "cut short"],
    );
}

#[test]
fn a_gzip_file_is_refused_as_soon_as_it_passes_a_limit() {
    // A thousand columns at first, and then more lines than such a table may have. The damage at the end is never met.
    let start = gzipped(format!("{}\n", ",".repeat(999)).repeat(1_100));
    let bomb = [start, gzipped("\n".repeat(2_000_000)), b"\x1f\x8b".to_vec()].concat();
    assert_refused(Reader::new().read_bytes(bomb), &["cells", "limit"]);
}

#[test]
fn xls_and_ods_give_the_same_table() {
    for bytes in [XLS, ODS] {
        let table = Reader::new().read_bytes(bytes).unwrap();
        assert_eq!(
            shown(&table),
            "town=Vic,Reus,Vic area=1.234,_,80 sold=19754,19784,19816"
        );
        assert_eq!(table.lines(), [4, 5, 6]);
        assert_eq!(table.layout().sheet.as_deref(), Some("Homes"));
    }
}

#[test]
fn damage_to_any_of_these_formats_gives_a_table_or_an_error() {
    let arff = format!("{WEATHER}1.5,2,'not, clear'\n{{0 4, 1 2}}\n");
    let mut random = Random::new(11);
    for sound in [XLS, ODS, arff.as_bytes()] {
        // Most of an xls file is padding.
        let filled: Vec<usize> = (0..sound.len())
            .filter(|&at| !matches!(sound[at], 0 | 255))
            .collect();
        for _ in 0..200 {
            let mut bytes = sound.to_vec();
            bytes[filled[random.below(filled.len())]] = random.below(256) as u8;
            if let Ok(table) = Reader::new().read_bytes(bytes) {
                assert!(table.n_rows() > 0);
            }
        }
    }
}

#[test]
fn arff_rows_may_be_quoted_missing_or_sparse() {
    let text = format!(
        "{WEATHER}1.234, 2 ,'not, clear' % calm\n% later\n?,1,'it\\'s \"fine\"'\n{{0 4}}\n{{}}\n"
    );
    let expected =
        "wind speed=1.234,_,4,0 grade=2,1,3,3 sky=not, clear,it's \"fine\",not, clear,not, clear";
    assert_all_read([(text.as_str(), expected)]);
    let table = crate::read(&text);
    assert_eq!(table.column("grade").unwrap().kind(), ColumnKind::Category);
    assert_eq!(table.lines(), [8, 10, 11, 12]);
    assert!(
        table
            .findings()
            .iter()
            .all(|finding| !finding.message.contains("skipped"))
    );
}

#[test]
fn bad_arff_lines_are_named() {
    for (row, words) in [
        ("1,2", "2 values for 3 attributes"),
        ("1,2,a,{5}", "weight"),
        ("1,2,'open", "does not close"),
        ("{7 1}", "`7`"),
        ("{0 1", "position"),
    ] {
        assert_refused(
            Reader::new().read_bytes(format!("{WEATHER}{row}\n")),
            &["line 8", words],
        );
    }
    assert_refused(
        Reader::new().read_bytes("@relation a\n@attribute x real\n"),
        &["@data"],
    );
}

#[test]
fn blocks_hold_every_row_once_under_the_same_names() {
    // The first column has no name, and is empty in the later blocks.
    let text = format!("7,5\n{}", ",1\n".repeat(200_000));
    let blocks = Reader::new()
        .no_header()
        .read_blocks_from(text.as_bytes())
        .unwrap();
    let tables: Vec<Table> = blocks.map(Result::unwrap).collect();
    assert!(tables.len() > 1);
    assert!(
        tables
            .iter()
            .flat_map(Table::lines)
            .copied()
            .eq(1..=200_001)
    );
    let sum = |table: &Table| numbers(table, "column_2").unwrap().iter().sum::<f64>();
    assert_eq!(tables.iter().map(sum).sum::<f64>(), 200_005.0);
}
