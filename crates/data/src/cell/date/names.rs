//! The words in a date, in English, Spanish, Catalan, French, German, Italian, Portuguese and Dutch.

/// The first three letters or more will do.
const MONTHS: [&str; 12] = [
    "january enero gener janvier januar jänner gennaio janeiro januari",
    "february febrero febrer février fevrier februar febbraio fevereiro februari",
    "march marzo març marc mars märz maerz mrz março marco maart mrt",
    "april abril avril aprile",
    "may mayo maig mai maggio maio mei",
    "june junio juny juin juni giugno junho",
    "july julio juliol juillet juli luglio julho",
    "august agosto agost août aout augustus",
    "september septiembre setiembre setembre septembre settembre setembro",
    "october octubre octobre oktober ottobre outubro",
    "november noviembre novembre novembro",
    "december diciembre desembre décembre decembre dezember dicembre dezembro",
];

/// The first two letters or more will do.
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday \
    lunes martes miércoles miercoles jueves viernes sábado sabado domingo \
    dilluns dimarts dimecres dijous divendres dissabte diumenge dl dt dc dj dv ds dg \
    lundi mardi mercredi jeudi vendredi samedi dimanche \
    montag dienstag mittwoch donnerstag freitag samstag sonntag \
    lunedì martedì mercoledì giovedì venerdì sabato domenica \
    segunda terça quarta quinta sexta feira maandag dinsdag woensdag donderdag vrijdag zaterdag zondag";

/// Ordinal endings, and the small words that join a date's parts or lead to its time.
const FILLERS: &str =
    "st nd rd th er o º ª r n of the at de del d a la las les às à um alle om 年 月 日 년 월 일";

fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn starts_one_of(names: &str, word: &str) -> bool {
    names.split(' ').any(|name| name.starts_with(word))
}

pub(super) fn is_filler(word: &str) -> bool {
    is_listed(FILLERS, word)
}

pub(super) fn is_weekday(word: &str) -> bool {
    word.len() >= 2 && starts_one_of(WEEKDAYS, word)
}

/// The month, from 1, that a lower-case word names. `jui` could be two, and so is neither.
pub(super) fn month(word: &str) -> Option<i8> {
    // Catalan shortens August to two letters.
    if word.len() < 3 && word != "ag" {
        return None;
    }
    let mut months = (1..)
        .zip(MONTHS)
        .filter(|(_, names)| starts_one_of(names, word));
    let (month, _) = months.next()?;
    months.next().is_none().then_some(month)
}

/// A numbered part of a year.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Period {
    Half,
    Quarter,
    Month,
    Week,
}

pub(super) fn period(word: &str) -> Option<Period> {
    let names = [
        (Period::Half, "h s half sem semester semestre"),
        (
            Period::Quarter,
            "q t k qtr quarter quartal trim trimestre kwartaal",
        ),
        (Period::Month, "m"),
        (Period::Week, "w wk kw week"),
    ];
    let (period, _) = names.into_iter().find(|(_, list)| is_listed(list, word))?;
    Some(period)
}

/// The minutes by which a named time zone is ahead of UTC. `cst` is taken as North America's, and `ist` as India's.
pub(super) fn zone_offset(word: &str) -> Option<i32> {
    let zones = [
        (-600, "hst"),
        (-540, "akst"),
        (-480, "pst akdt"),
        (-420, "mst pdt"),
        (-360, "cst mdt"),
        (-300, "est cdt cot pet"),
        (-240, "ast edt clt"),
        (-180, "adt art brt clst"),
        (0, "z utc gmt wet"),
        (60, "cet mez bst west wat"),
        (120, "cest mesz eet sast cat"),
        (180, "eest msk eat"),
        (330, "ist"),
        (480, "sgt hkt awst pht"),
        (540, "jst kst"),
        (600, "aest"),
        (660, "aedt"),
        (720, "nzst"),
        (780, "nzdt"),
    ];
    let (minutes, _) = zones.into_iter().find(|(_, list)| is_listed(list, word))?;
    Some(minutes)
}
