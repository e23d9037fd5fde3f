//! Seeded property tests: any bytes end in a table or an error, and any table survives being written and read.

use aula_data::{ColumnChoice, Missing, Reader};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::numbers;
use crate::workbooks::{sheet, workbook};

const PIECES: [&str; 36] = [
    ",", ",", ";", "\t", " ", "  ", "\n", "\n", "\n", "\r", "\"", "'", "\\", "#", "# ", "1", "0",
    "25", "1.234", "2020", ".", "-", "e", ":", "%", "€", "é", "NA", "x", "Total", "Note: ",
    "1/2/2024", "3:", "(", "---", "\u{feff}",
];
const SAMPLES: [&str; 3] = [
    "Title\n\nid;day;g;x\n1;13/01/2024;\"a\nb\";1.250,5\n2;14/01/2024;c;NA\n3;15/01/2024;c;7\nTotal;;;1.257,5\nSource: us\n",
    "  a    b   c\n  1   20   x\n  4        y\n  7   80   x\n",
    "+1 1:0.5 3:1\n-1 2:2\n+1 qid:1 1:1\n",
];
const SHEET: &str =
    "A1=x B1=day C1=g A2=1.5 B2=@45000 C2=a A3=2,5 B3=@45001.5 C3==A1 A4=7 B4=@3 C4=b";

/// Reads bytes in several ways and takes everything from the table. What is taken must have the table's shape.
fn exercise(bytes: &[u8]) {
    let readers = [
        Reader::new(),
        Reader::new().no_header().separator(' '),
        Reader::new().header_row(2).decimal(','),
    ];
    for table in readers
        .iter()
        .filter_map(|reader| reader.read_bytes(bytes).ok())
    {
        assert!(table.n_rows() > 0 && table.lines().is_sorted());
        assert!(
            table
                .findings()
                .iter()
                .all(|finding| !finding.message.is_empty())
        );
        let names: Vec<&str> = table.columns().iter().map(|column| column.name()).collect();
        let Some((&last, others)) = names.split_last() else {
            panic!("a table has a column")
        };
        assert_eq!(table.text(last).unwrap().len(), table.n_rows());
        let choice = ColumnChoice::new().target(last);
        let _ = (
            table.task(&choice),
            table
                .clone()
                .into_regression(&choice.clone().missing(Missing::Drop)),
        );
        for choice in [
            choice.clone().features(others.to_vec()),
            choice.categorical(names.clone()),
        ] {
            if let Ok(chosen) = table.clone().into_classification(&choice) {
                assert!(chosen.data.values().iter().all(|cell| !cell.is_infinite()));
                assert_eq!(
                    table
                        .features_for(chosen.data.schema())
                        .unwrap()
                        .data
                        .n_rows(),
                    table.n_rows()
                );
            }
        }
    }
}

type Edits = Vec<(Index, usize, Vec<u8>)>;

fn edits() -> impl Strategy<Value = Edits> {
    let piece = prop_oneof![
        select(&PIECES[..]).prop_map(|piece| piece.as_bytes().to_vec()),
        vec(any::<u8>(), 0..3),
        Just(b"99999999999".to_vec())
    ];
    vec((any::<Index>(), 0..3usize, piece), 1..5)
}

fn damaged(bytes: impl Into<Vec<u8>>, edits: Edits) -> Vec<u8> {
    let mut bytes = bytes.into();
    for (place, removed, inserted) in edits {
        let start = place.index(bytes.len());
        bytes.splice(start..bytes.len().min(start + removed), inserted);
    }
    bytes
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(42), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn arbitrary_bytes(bytes in vec(any::<u8>(), 0..200)) {
        exercise(&bytes);
    }

    #[test]
    fn arbitrary_pieces_of_tables(texts in vec(vec(select(&PIECES[..]), 0..40), 10)) {
        texts.iter().for_each(|pieces| exercise(pieces.concat().as_bytes()));
    }

    #[test]
    fn damaged_text(edits in edits()) {
        SAMPLES.into_iter().for_each(|sample| exercise(&damaged(sample, edits.clone())));
    }

    #[test]
    fn damaged_workbooks(edits in edits(), place: Index, byte: u8) {
        exercise(&workbook(&[damaged(sheet(SHEET), edits)]));
        let mut archive = workbook(&[sheet(SHEET)]);
        *place.get_mut(&mut archive) = byte;
        exercise(&archive);
        exercise(&archive[..place.index(archive.len())]);
    }

    #[test]
    fn numbers_come_back_exactly(
        rows in vec([prop::num::f64::NORMAL, prop::num::f64::NORMAL], 1..20),
        (separator, decimal) in select(vec![(",", "."), (";", ","), ("\t", "."), ("\t", ","), (" ", "."), ("|", ",")]),
    ) {
        let lines = rows.iter().map(|[x, y]| format!("{x:e}{separator}{y:e}\n").replace('.', decimal));
        let table = crate::read(&lines.fold(format!("x{separator}y\n"), |text, line| text + &line));
        prop_assert_eq!(numbers(&table, "y").unwrap(), rows.iter().map(|row| row[1]).collect::<Vec<_>>());
    }
}
