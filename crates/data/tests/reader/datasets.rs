//! From a table to a dataset, and to the features of a fitted model.

use aula_base::FindingCode::{
    ConstantColumn, IdColumn, MissingValues, SkippedRows, UnseenCategory,
};
use aula_base::{Column, Labels, Schema};
use aula_data::{ColumnChoice, Missing, Task, names_an_id, positive_class};
use ndarray::array;

use crate::{assert_finds, assert_refused, read};

const CUSTOMERS: &str = "\
id,joined,remark,year,plan,site,w,churn
1,2024-01-05,was very happy with it,2001,gold,7,1,no
2,2024-01-06,did not like the price,2002,basic,7,2,yes
3,2024-01-07,left us without a word,2003,rare,7,1,
4,2024-01-08,asked for a new phone,,basic,7,0,no
5,2024-01-09,moved to another city,2005,gold,7,3,yes
";

fn target(name: &str) -> ColumnChoice {
    ColumnChoice::new().target(name)
}

#[test]
fn the_bundled_files_read_as_their_loaders_give_them() {
    let read = read(aula_datasets::BREAST_CANCER)
        .into_classification(&target("diagnosis"))
        .unwrap();
    let loaded = aula_data::breast_cancer();
    assert_eq!(
        (read.data.values(), read.data.target(), read.data.schema()),
        (loaded.values(), loaded.target(), loaded.schema())
    );
    assert_eq!(read.findings, []);
}

#[test]
fn useless_columns_and_rows_with_no_target_are_left_out_and_reported() {
    let chosen = read(CUSTOMERS)
        .into_classification(&target(" Churn").weights("w"))
        .unwrap();
    let schema = Schema::new([
        Column::date("joined", aula_data::DateOrder::YearFirst),
        Column::text("remark"),
        Column::number("year"),
        Column::category("plan", ["basic", "gold"]),
    ])
    .unwrap();
    assert_eq!(chosen.data.schema(), &schema);
    assert_eq!(chosen.data.values().column(3), array![1.0, 0.0, 0.0, 1.0]);
    assert_eq!(chosen.data.weights().unwrap(), array![1.0, 2.0, 0.0, 3.0]);
    assert_eq!(
        [0, 1, 2, 3].map(|row| chosen.data.origin(row)),
        [2, 3, 5, 6]
    );
    let expected = [
        (IdColumn, "`id`"),
        (ConstantColumn, "`site`"),
        (SkippedRows, "line 4"),
        (MissingValues, "1 in `year`"),
    ];
    for (code, word) in expected {
        assert_finds(&chosen.findings, code, &[word]);
    }
}

#[test]
fn named_columns_play_their_parts() {
    let choice = target("w")
        .features(["year", "id"])
        .group("plan")
        .time("joined")
        .missing(Missing::Drop);
    let data = read(CUSTOMERS).into_regression(&choice).unwrap().data;
    assert_eq!(
        data.values(),
        array![[2001.0, 1.0], [2002.0, 2.0], [2003.0, 3.0], [2005.0, 5.0]]
    );
    assert_eq!(
        data.groups().unwrap(),
        &Labels::from(["gold", "basic", "rare", "gold"])
    );
    assert_eq!(
        data.times().unwrap(),
        array![19_727.0, 19_728.0, 19_729.0, 19_731.0]
    );
    let features = read(CUSTOMERS)
        .into_features(&ColumnChoice::new().drop(["plan", "churn"]))
        .unwrap()
        .data;
    assert_eq!(features.schema().names(), ["joined", "remark", "year", "w"]);
}

#[test]
fn numbers_as_categories_keep_apart_what_is_written_apart() {
    let text = "rank,zip,version,account,y\n1,007,1.1,12345678901234567890,1\n1.0,7,1.10,12345678901234567891,2\n10,NA,1.1,5,3\n2,7,1.1,5,5\n";
    let data = read(text)
        .into_regression(&target("y").categorical(["rank", "zip", "version", "account"]))
        .unwrap()
        .data;
    let levels: Vec<String> = data
        .schema()
        .columns()
        .iter()
        .map(|column| column.levels().unwrap().join(" "))
        .collect();
    assert_eq!(
        levels,
        [
            "1 2 10",
            "007 7 (blank)",
            "1.1 1.10",
            "5 12345678901234567890 12345678901234567891"
        ]
    );
}

#[test]
fn the_task_follows_from_the_target() {
    let table = read("a,b,c,class\n0,x,1,1\n1,y,2,2\n0,z,3,3\n0,x,1,1\n1,y,2,2\n0,z,3,3\n");
    let tasks = ["a", "b", "c", "class"].map(|name| table.task(&target(name)).unwrap());
    assert_eq!(
        tasks,
        [
            Task::Binary,
            Task::Multiclass,
            Task::Regression,
            Task::Multiclass
        ]
    );
    assert_eq!(
        table.task(&target("c").categorical(["c"])),
        Ok(Task::Multiclass)
    );
}

#[test]
fn bad_choices_are_refused() {
    let refused =
        |choice, words: &[&str]| assert_refused(read(CUSTOMERS).into_regression(&choice), words);
    refused(target("yearr"), &["`yearr`", "`year`"]);
    refused(target("plan"), &["line 2", "`gold`", "number"]);
    refused(target("w").features(["w"]), &["target"]);
    refused(
        target("w").weights("year"),
        &["line 5", "`year`", "ColumnChoice::missing(Missing::Drop)"],
    );
    refused(
        target("w").drop(["joined", "remark", "year", "plan", "churn"]),
        &["no column is left"],
    );
    assert_refused(
        read("x,w,y\n1,1,1\n2,-1,3\n").into_regression(&target("y").weights("w")),
        &["line 3", "`-1`"],
    );
}

#[test]
fn a_bad_cell_matters_only_in_a_column_that_is_used() {
    let table = read("x,z,y\n1,5,1\nabout 2,6,2\n3,8,4\n");
    assert_refused(
        table.clone().into_regression(&target("y")),
        &["line 3", "`about 2`", "`x`"],
    );
    assert_eq!(table.complete_rows(&["x"]).unwrap().data, [0, 1, 2]);
    assert_eq!(
        table
            .clone()
            .into_regression(&target("y").drop(["x"]))
            .unwrap()
            .data
            .n_columns(),
        1
    );
    let data = table
        .into_regression(&target("y").categorical(["x"]))
        .unwrap()
        .data;
    assert_eq!(
        data.schema().columns()[0].levels().unwrap(),
        ["1", "3", "about 2"]
    );
}

#[test]
fn new_rows_are_read_as_the_training_rows_were() {
    let training = "size,region,day,x,y\n1,NA,13/01/1970,1,1\n2,EU,02/01/1970,2,2\nXL,EU,03/01/1970,3,4\nS,NA,04/01/1970,5,3\nXL,EU,05/01/1970,5,3\n";
    let data = read(training)
        .into_regression(&target("y").features(["size", "region", "day", "x"]))
        .unwrap()
        .data;
    let new =
        read("X,junk,Day,region,size\n7,1,01/02/1970,NA,2.0\n8,oops,01/03/1970,NA,\n,3,,eu,9\n");
    let extract = new.features_for(data.schema()).unwrap();
    let expected = array![
        [1.0, 1.0, 31.0, 7.0],
        [-1.0, 1.0, 59.0, 8.0],
        [4.0, 0.0, -1.0, -1.0]
    ];
    assert_eq!(
        extract
            .data
            .values()
            .mapv(|cell| if cell.is_nan() { -1.0 } else { cell }),
        expected
    );
    assert_finds(
        &extract.findings,
        UnseenCategory,
        &["`size`", "`9`", "line 4"],
    );

    let blank = read("size,region,day,x\n,,,1\n")
        .features_for(data.schema())
        .unwrap()
        .data;
    assert_eq!(
        (
            blank.schema(),
            blank.values().iter().filter(|cell| cell.is_nan()).count()
        ),
        (data.schema(), 3)
    );
    assert_refused(
        read("size,region,day\n1,EU,\n").features_for(data.schema()),
        &["`x`"],
    );
    assert_refused(
        read("size,region,day,x\n1,EU,,many\n").features_for(data.schema()),
        &["line 2", "`many`"],
    );
    assert_refused(
        read("size,region,day,x\n1,EU,45000,1\n").features_for(data.schema()),
        &["line 2", "not a date"],
    );
    assert_eq!(
        read("a,b\n1,2\n")
            .features_for(&Schema::unnamed(2))
            .unwrap()
            .data
            .values(),
        array![[1.0, 2.0]]
    );
}

#[test]
fn equal_cells_have_equal_codes() {
    let rows: String = (0..40)
        .map(|row| format!("name{},{row}\n", row % 39))
        .collect();
    let table = read(&format!("who,x\n{rows}"));
    assert_eq!(table.code(0, 0), table.code(39, 0));
    assert_ne!(table.code(0, 0), table.code(1, 0));
}

#[test]
fn ids_are_told_by_their_headers() {
    for header in [
        "id",
        "PassengerId",
        "CUSTOMERID",
        "customer_id",
        "Unnamed: 0",
        "#",
        "Case No.",
        "rownames",
    ] {
        assert!(names_an_id(header), "{header}");
    }
    for header in [
        "x",
        "s",
        "year",
        "paid",
        "price index",
        "atomic number",
        "humid",
        "label",
        "num",
        "product",
    ] {
        assert!(!names_an_id(header), "{header}");
    }
}

#[test]
fn the_positive_class_is_named_or_rare() {
    let cases = [
        (["TRUE", "TRUE", "FALSE"], "TRUE"),
        (["1", "1", "-1"], "1"),
        (["ill", "ill", "no"], "ill"),
        (["F", "M", "M"], "F"),
        (["1", "1", "2"], "1"),
        (["b", "b", "a"], "a"),
    ];
    for (labels, positive) in cases {
        assert_eq!(
            positive_class(&Labels::from(labels), None).unwrap(),
            positive
        );
    }
    assert_eq!(
        positive_class(&Labels::from([1, -1]), Some("+1")).unwrap(),
        "1"
    );
    assert_refused(
        positive_class(&Labels::from(["no", "yes"]), Some("yess")),
        &["`yes`"],
    );
}

#[test]
fn the_header_tells_codes_of_classes_from_a_few_quantities() {
    let task = |header: &str, first: usize, is_quantity| {
        let rows: String = (0..12)
            .map(|row| format!("{row},{}\n", first + row % 3))
            .collect();
        read(&format!("x,{header}\n{rows}"))
            .task(&ColumnChoice::new().target(header).quantity(is_quantity))
            .unwrap()
    };
    assert_eq!(
        [task("target", 0, false), task("Cover_Type", 1, false)],
        [Task::Multiclass; 2]
    );
    assert_eq!(
        [
            task("target", 5, false),
            task("children", 0, false),
            task("class", 0, true)
        ],
        [Task::Regression; 3]
    );
}
