//! The headers that name an id.

/// These name an id wherever they end a header: `customer id`, `PassengerId`.
const ID_WORDS: [&str; 9] = [
    "id",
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
const COUNTED: [&str; 26] = [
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
];

/// Whether a header says that its column identifies rows.
#[doc(hidden)]
pub fn names_an_id(name: &str) -> bool {
    let mut spaced = String::new();
    for (letter, before) in name.chars().zip(std::iter::once(' ').chain(name.chars())) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.extend(if letter.is_alphanumeric() {
            letter.to_lowercase()
        } else {
            ' '.to_lowercase()
        });
    }
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let joined = words.concat();
    let is_suffix = |rest: &str| ID_WORDS.contains(&rest) || COUNTER_WORDS.contains(&rest);
    words.last().is_some_and(|last| ID_WORDS.contains(last))
        || matches!(
            words.first(),
            Some(&("id" | "unnamed" | "codi" | "código" | "codigo"))
        )
        || matches!(
            joined.as_str(),
            "" | "row" | "rowname" | "rownames" | "obs" | "case" | "record" | "serial"
        )
        || is_suffix(&joined)
        || COUNTED.iter().any(|noun| {
            joined
                .strip_prefix(noun)
                .is_some_and(|rest| rest == "num" || is_suffix(rest))
        })
}
