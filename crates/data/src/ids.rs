//! The headers that name an id.

/// These name an id wherever they end a header: `customer id`, `PassengerId`.
const ID_WORDS: &[&str] = &[
    "id",
    "pid",
    "uid",
    "cid",
    "zpid",
    "apn",
    "ssn",
    "mrn",
    "uuid",
    "guid",
    "key",
    "code",
    "codi",
    "código",
    "codigo",
    "identifier",
];

/// These name one only alone or after what is counted: `case number`, but not `atomic number` or `price index`.
const COUNTER_WORDS: [&str; 8] = [
    "index",
    "idx",
    "no",
    "nr",
    "nº",
    "number",
    "ref",
    "reference",
];
const COUNTED: &[&str] = &[
    "row",
    "record",
    "case",
    "obs",
    "observation",
    "serial",
    "sr",
    "sl",
    "s",
    "sample",
    "subject",
    "patient",
    "customer",
    "client",
    "user",
    "member",
    "student",
    "employee",
    "passenger",
    "person",
    "account",
    "order",
    "invoice",
    "transaction",
    "item",
    "product",
    "parcel",
    "policy",
    "loan",
    "listing",
    "respondent",
    "participant",
    "receipt",
    "phone",
];

/// A header's words in lower case. `PassengerId` and `passenger_id` both have two.
pub(crate) fn header_words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower_case = false;
    for letter in name.chars() {
        if !letter.is_alphanumeric() || (after_lower_case && letter.is_uppercase()) {
            spaced.push(' ');
        }
        if letter.is_alphanumeric() {
            spaced.extend(letter.to_lowercase());
        }
        after_lower_case = letter.is_lowercase();
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// Whether a header says that its column identifies rows.
#[doc(hidden)]
pub fn names_an_id(name: &str) -> bool {
    let words = header_words(name);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let joined = words.concat();
    let is_suffix = |rest: &str| ID_WORDS.contains(&rest) || COUNTER_WORDS.contains(&rest);
    words.last().is_some_and(|last| ID_WORDS.contains(last))
        || matches!(
            words.first(),
            Some(&("id" | "unnamed" | "codi" | "código" | "codigo"))
        )
        || matches!(
            joined.as_str(),
            "" | "row" | "rowname" | "rownames" | "obs" | "case" | "record" | "serial" | "parcel"
        )
        || is_suffix(&joined)
        || COUNTED.iter().any(|noun| {
            joined
                .strip_prefix(noun)
                .is_some_and(|rest| rest == "num" || is_suffix(rest))
        })
}
