//! Files as survey tools, statistical offices, weather stations and databases write them.

use aula_base::FindingCode::{Assumption, SkippedRows};

use crate::{assert_all_read, assert_finds, read, shown};

const ANSWERS: &str = "1,Yes,F\n2,No,M\n3,No,F\n4,Yes,M\n5,No,F\n";

#[test]
fn a_surveys_further_header_rows_are_not_answers() {
    let subheaders = [
        ",Response,Response\n",
        "Response ID,Do you smoke?,What is your sex?\n",
        "Response ID,Smoker,Sex\n\"{\"\"ImportId\"\":\"\"_id\"\"}\",\"{\"\"ImportId\"\":\"\"QID1\"\"}\",\"{\"\"ImportId\"\":\"\"QID2\"\"}\"\n",
        ",Do you smoke?,What is your sex?\n",
    ];
    let texts = subheaders.map(|rows| format!("id,Q1,Q2\n{rows}{ANSWERS}"));
    let clean = "id=1,2,3,4,5 Q1=Yes,No,No,Yes,No Q2=F,M,F,M,F";
    assert_all_read(texts.iter().map(|text| (text.as_str(), clean)));
    assert_finds(&read(&texts[0]).findings(), SkippedRows, &["line 2"]);
    assert_all_read([
        (
            "id,Pets,,Sex\n,Cat,Dog,Response\n1,Cat,,F\n2,,Dog,M\n3,Cat,Dog,F\n",
            "id=1,2,3 Pets=Cat,_,Cat Dog=_,Dog,Dog Sex=F,M,F",
        ),
        (
            "n,kind\n,Response\n2,Request\n3,Response\n",
            "n=_,2,3 kind=Response,Request,Response",
        ),
    ]);
}

#[test]
fn a_row_of_units_may_hold_a_currency() {
    let texts = [",$", "m2,$", "m2,$000", "sq ft,\"$1,000\"", ",US$ m", ",kg"]
        .map(|units| format!("area,price\n{units}\n1,5\n2,7\n4,8\n"));
    assert_all_read(
        texts
            .iter()
            .map(|text| (text.as_str(), "area=1,2,4 price=5,7,8")),
    );
    assert_all_read([("area,price\n,about $80\n1,5\n2,7\n", "area=_,1,2 price=!")]);
}

#[test]
fn periods_may_name_the_columns() {
    assert_all_read([(
        "land,2024-Q1,Feb-24\na,5,6\nb,7,9\n",
        "land=a,b 2024-Q1=5,7 Feb-24=6,9",
    )]);
}

#[test]
fn a_total_may_have_any_name_and_place() {
    let towns = [
        "Alp,900,1158,20.5",
        "Bot,550,286,15.7",
        "Das,240,1219,16.4",
        "Ger,430,1135,12.9",
        "Osor,410,340,7.9",
        "Pau,570,33,53.3",
    ];
    let clean = shown(&read(&format!(
        "town,people,height,density\n{}\n",
        towns.join("\n")
    )));
    for place in [0, 2, 6] {
        let mut rows = towns.to_vec();
        rows.insert(place, "Catalunya,3100,637,19.1");
        let table = read(&format!(
            "town,people,height,density\n{}\n",
            rows.join("\n")
        ));
        assert_eq!(shown(&table), clean);
        assert_finds(
            &table.findings(),
            SkippedRows,
            &[&format!("line {}", place + 2), "totals"],
        );
    }
    assert_all_read([
        (
            "place,n\na,31\nb,12\nNorth,43\nc,50\nd,7\nSouth,57\nIsland,100\n",
            "place=a,b,c,d n=31,12,50,7",
        ),
        (
            "place,n\nNorth,43\na,31\nb,12\nSouth,57\nc,50\nd,7\n",
            "place=a,b,c,d n=31,12,50,7",
        ),
    ]);
    assert_eq!(read("place,n\na,1\nb,2\nc,3\nd,1\ne,1\nf,2\n").n_rows(), 6);
}

#[test]
fn a_stations_record_has_notes_above_and_marks_within() {
    let table = read(
        "Lakeside
Location: 1200E 3400N, Lat 52.1 Lon -1.5, 40 metres above the sea
An estimate has a * after it.
Gaps are written as  ---.
Sun is marked #.
   yyyy  mm   tmax     sun
              degC   hours
   1990  11    8.4     ---
   1990  12    3.2*   40.5#
   1991   1    5.0    61.0#  Provisional
",
    );
    assert_eq!(
        shown(&table),
        "yyyy=1990,1990,1991 mm=11,12,1 tmax=8.4,3.2,5 sun=_,40.5,61"
    );
    assert_finds(&table.findings(), Assumption, &["remark", "line 10"]);
}

#[test]
fn a_backslash_is_text() {
    let table = read(
        r#"path,n
"C:\data\",1
"a\"",b",2
"say \"no, thanks\"",3
"#,
    );
    assert_eq!(
        table.text("path").unwrap(),
        [r"C:\data\", r#"a\",b"#, r#"say \"no, thanks\""#]
    );
}
