//! The cells that mark a row below the header as more header: units, and the labels of survey tools.

const UNIT_SIGNS: [char; 9] = ['$', '€', '£', '¥', '₹', '%', '°', '²', '³'];
const UNITS: &str = "kg g mg lb lbs m cm mm km ft m2 m3 ha l ml s ms min h hours days months years yrs \
    usd eur gbp chf jpy dollars euros units kwh kw degc ppm km/h m/s años anys";
const SURVEY_LABELS: [&str; 9] = [
    "Response",
    "Open-Ended Response",
    "Respuesta",
    "Respuesta abierta",
    "Resposta",
    "Réponse",
    "Antwort",
    "Risposta",
    "Other (please specify)",
];

/// Whether a cell that is not a value is a unit: `kg`, `$`, `US$ m`, `(per head)`.
pub(super) fn is_unit(cell: &str) -> bool {
    let is_bracketed = cell.starts_with(['(', '[']) && cell.ends_with([')', ']']);
    // `about $80` is a bad cell.
    let has_amount = cell.contains(|letter| ('2'..='9').contains(&letter));
    is_bracketed
        || (cell.contains(UNIT_SIGNS) && !has_amount)
        || UNITS.split(' ').any(|unit| unit.eq_ignore_ascii_case(cell))
}

/// Whether a cell that reads as a number could be a unit, as `$000` and `1,000 €` could.
pub(super) fn is_scale(cell: &str) -> bool {
    let digits: String = cell.chars().filter(char::is_ascii_digit).collect();
    digits == "000" || (digits == "1000" && cell.contains(UNIT_SIGNS))
}

/// Whether a cell is what SurveyMonkey or Qualtrics writes below a question.
pub(super) fn is_survey_label(cell: &str) -> bool {
    SURVEY_LABELS.contains(&cell) || (cell.starts_with('{') && cell.contains("ImportId"))
}
