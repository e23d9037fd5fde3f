//! Short labels for long names that start alike, so that a chart's axis still tells them apart.

use std::collections::BTreeMap;

use super::text;

/// A name of this many characters fits an axis as it is.
const FITS: usize = 18;
/// Long names are taken together if they share this many first characters.
const START: usize = 7;
/// A shorter remainder, such as a digit, keeps the word before it.
const SHORTEST_REMAINDER: usize = 4;

/// The label of each name that needs one.
pub struct ShortLabels(BTreeMap<String, String>);

impl ShortLabels {
    pub fn of<'a>(names: impl IntoIterator<Item = &'a String>) -> Self {
        let mut groups: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for name in names.into_iter().filter(|name| name.chars().count() > FITS) {
            let start = name.chars().take(START).collect();
            groups.entry(start).or_default().push(name);
        }
        groups.retain(|_, group| group.len() > 1);

        let mut labels = BTreeMap::new();
        for (start, group) in &groups {
            // Two groups may have the same remainders, so each then keeps its start.
            let start = if groups.len() > 1 { start } else { "" };
            let Some(cut) = end_of_shared_words(group).filter(|&cut| cut > start.len()) else {
                continue;
            };
            for &name in group {
                labels.insert(name.into(), format!("{start}…{}", &name[cut..]));
            }
        }
        Self(labels)
    }

    pub fn get(&self, name: &str) -> String {
        text::short_name(self.0.get(name).map_or(name, String::as_str))
    }

    /// Each name with its label, for [`Chart::rename`](aula_plots::Chart::rename).
    pub fn pairs(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.iter()
    }
}

/// The start of the last word up to which all the names are the same, in bytes.
fn end_of_shared_words(names: &[&str]) -> Option<usize> {
    let first = names[0];
    let shortest = names.iter().map(|name| name.len()).min()?;
    let shared_with = |name: &&str| {
        let pairs = first.bytes().zip(name.bytes());
        pairs.take_while(|(own, other)| own == other).count()
    };
    let shared = names.iter().map(shared_with).min()?;
    let latest = shared.min(shortest.saturating_sub(SHORTEST_REMAINDER));
    let separators = first.match_indices(|letter: char| !letter.is_alphanumeric());
    separators
        .map(|(position, separator)| position + separator.len())
        .take_while(|&end| end <= latest)
        .last()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels<const N: usize>(names: [&str; N]) -> [String; N] {
        let names = names.map(String::from);
        let labels = ShortLabels::of(&names);
        names.map(|name| labels.get(&name))
    }

    #[test]
    fn the_shared_words_are_left_out() {
        assert_eq!(
            labels([
                "Queixa del client – retard",
                "Queixa del client – rebut",
                "Altres"
            ]),
            ["…retard", "…rebut", "Altres"]
        );
        assert_eq!(
            labels(["reading_of_the_sensor_1", "reading_of_the_sensor_12"]),
            ["…sensor_1", "…sensor_12"]
        );
    }

    #[test]
    fn two_groups_with_the_same_endings_stay_distinct() {
        assert_eq!(
            labels([
                "humidity in the room: north",
                "humidity in the room: south",
                "pressure in the room: north",
                "pressure in the room: south",
            ]),
            [
                "humidit…north",
                "humidit…south",
                "pressur…north",
                "pressur…south"
            ]
        );
    }
}
