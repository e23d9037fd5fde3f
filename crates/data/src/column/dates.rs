//! A column of dates: which part comes first, and which century a two-digit year is in.

use aula_base::{Column, DateOrder};

use crate::cell::MissingMarks;
use crate::cell::date::{self, Date, Style, USUAL_FIRST_YEAR};
use crate::parse::Entry;

const ORDERS: [DateOrder; 3] = [
    DateOrder::DayFirst,
    DateOrder::MonthFirst,
    DateOrder::YearFirst,
];

/// Texts read as dates.
pub(crate) struct Dates {
    /// For each entry, its days since 1970, or NaN.
    pub days: Vec<f64>,
    /// The order that was needed to read them. There is none if every cell has one reading.
    pub order: Option<DateOrder>,
    /// Why the column cannot be trusted, if so.
    pub problem: Option<String>,
}

/// Whether nearly all of a column's cells are dates.
pub(crate) fn are_dates(entries: &[Entry], marks: &MissingMarks) -> bool {
    let present = entries
        .iter()
        .filter(|entry| !marks.covers_value(entry.text));
    let cells: usize = present.clone().map(|entry| entry.count).sum();
    let allowed = (cells / 10).max(usize::from(cells > 2));
    let mut others = 0;
    for entry in present.filter(|entry| date::parse(entry.text).is_none()) {
        others += entry.count;
        if others > allowed {
            return false;
        }
    }
    cells > 0
}

/// Reads texts as dates: in the `stated` order, or else that of the `trained` column, or else the one that they show.
pub(crate) fn read_dates(
    name: &str,
    entries: &[Entry],
    marks: &MissingMarks,
    stated: Option<DateOrder>,
    trained: Option<&Column>,
) -> Dates {
    let mut column = DateColumn {
        name,
        cells: Vec::new(),
    };
    let mut problem = None;
    for (code, entry) in entries.iter().enumerate() {
        if marks.covers_value(entry.text) {
            continue;
        }
        match date::parse(entry.text) {
            Some(date) => column.cells.push(Cell { code, entry, date }),
            None if problem.is_none() => problem = Some(not_a_date(name, entry)),
            None => {}
        }
    }

    let chosen = column.order(stated, trained.and_then(trained_order));
    let order = *chosen.as_ref().unwrap_or(&DateOrder::DayFirst);
    problem = problem.or(chosen.err()).or_else(|| column.lacks_year());

    let first_year = trained.map_or_else(|| column.first_year(order), trained_first_year);
    let mut days = vec![f64::NAN; entries.len()];
    for cell in &column.cells {
        match cell.date.days(order, first_year) {
            Some(value) => days[cell.code] = value,
            None => problem = problem.or_else(|| Some(not_a_date(name, cell.entry))),
        }
    }
    let is_needed = column.first_to_differ(&ORDERS).is_some();
    Dates {
        days,
        order: is_needed.then_some(order),
        problem,
    }
}

fn not_a_date(name: &str, entry: &Entry) -> String {
    format!(
        "{}, which is not a date; correct it, or mark it as missing with `Reader::missing_marks`",
        entry.example().in_column(name)
    )
}

/// `YearFirst` also stands for dates that had one reading, and those say nothing about a later file's.
fn trained_order(trained: &Column) -> Option<DateOrder> {
    let had_short_year_first = trained
        .reading()
        .is_some_and(|reading| reading.short_year_first);
    trained
        .date_order()
        .filter(|&order| order != DateOrder::YearFirst || had_short_year_first)
}

/// New two-digit years fall in the hundred years around the training dates.
fn trained_first_year(trained: &Column) -> i16 {
    let middle = trained
        .range()
        .and_then(|range| date::from_days(range.min.midpoint(range.max)));
    middle.map_or(USUAL_FIRST_YEAR, |middle| middle.year() - 50)
}

struct Cell<'a> {
    code: usize,
    entry: &'a Entry<'a>,
    date: Date,
}

/// A column's distinct dates, in the order of their first rows.
struct DateColumn<'a> {
    name: &'a str,
    cells: Vec<Cell<'a>>,
}

impl DateColumn<'_> {
    /// The order in which to read the column, or the reason that there is none.
    fn order(
        &self,
        stated: Option<DateOrder>,
        trained: Option<DateOrder>,
    ) -> Result<DateOrder, String> {
        let mut possible: Vec<DateOrder> = ORDERS
            .into_iter()
            .filter(|&order| self.first_misfit(order).is_none())
            .collect();
        // A stated year first says nothing about another column, whose four-digit years come last.
        let applies =
            |order: &DateOrder| *order != DateOrder::YearFirst || possible.contains(order);
        if let Some(order) = stated.filter(applies) {
            return self.misfit(order).map_or(Ok(order), Err);
        }
        if let Some(order) = trained.filter(|order| possible.contains(order)) {
            return Ok(order);
        }

        if possible.contains(&DateOrder::DayFirst) && self.all_have(Style::Points) {
            possible.retain(|&order| order != DateOrder::MonthFirst);
        }
        if possible.len() > 1 && self.is_likelier_than_year_first(possible[0]) {
            possible.retain(|&order| order != DateOrder::YearFirst);
        }
        let Some(&order) = possible.first() else {
            let lasts_longest = ORDERS
                .into_iter()
                .max_by_key(|&order| self.first_misfit(order));
            return Err(lasts_longest
                .and_then(|order| self.misfit(order))
                .unwrap_or_default());
        };
        match self.first_to_differ(&possible) {
            Some(cell) => Err(self.ambiguity(cell, &possible)),
            None => Ok(order),
        }
    }

    /// The position of the first cell that makes no sense in this order.
    fn first_misfit(&self, order: DateOrder) -> Option<usize> {
        self.cells
            .iter()
            .position(|cell| cell.date.day(order).is_none())
    }

    fn misfit(&self, order: DateOrder) -> Option<String> {
        let cell = &self.cells[self.first_misfit(order)?];
        Some(format!(
            "{}, which is no date with the {} first; correct it, or check `Reader::date_order`",
            cell.entry.example().in_column(self.name),
            first_part(order)
        ))
    }

    fn first_to_differ(&self, orders: &[DateOrder]) -> Option<&Cell<'_>> {
        let differs = |date: &Date| {
            orders
                .iter()
                .any(|&order| date.day(order) != date.day(orders[0]))
        };
        self.cells.iter().find(|cell| differs(&cell.date))
    }

    fn ambiguity(&self, cell: &Cell, orders: &[DateOrder]) -> String {
        let parts: Vec<&str> = orders.iter().map(|&order| first_part(order)).collect();
        format!(
            "{}, which may put the {} first; say which with `Reader::date_order`",
            cell.entry.example().in_column(self.name),
            parts.join(" or the ")
        )
    }

    fn all_have(&self, style: Style) -> bool {
        self.cells
            .iter()
            .all(|cell| cell.date.style == style || cell.date.style == Style::Certain)
    }

    /// Whether `13/02/24` and its like clearly have the year last. Read the wrong way, the days become years and spread
    /// over three decades, and rows in time order fall out of it.
    fn is_likelier_than_year_first(&self, year_last: DateOrder) -> bool {
        let as_year_last = self.days(year_last);
        let as_year_first = self.days(DateOrder::YearFirst);
        if is_in_order(&as_year_first) && !is_in_order(&as_year_last) {
            return false;
        }
        // The first of each month, with the year first, passes for a few weeks of 2001.
        let ends_in_01 = |cell: &Cell| {
            cell.date
                .day(DateOrder::YearFirst)
                .is_some_and(|day| day.day == 1)
        };
        if self.cells.iter().all(ends_in_01) {
            return false;
        }
        if self.all_have(Style::Dashes) {
            3.0 * span(&as_year_last) < span(&as_year_first)
        } else {
            span(&as_year_last) <= span(&as_year_first)
                || is_in_order(&as_year_last) && !is_in_order(&as_year_first)
        }
    }

    fn days(&self, order: DateOrder) -> Vec<f64> {
        let first_year = self.first_year(order);
        self.cells
            .iter()
            .filter_map(|cell| cell.date.days(order, first_year))
            .collect()
    }

    /// The first of the hundred years in which two-digit years lie. The break falls in the longest stretch of unused
    /// years, so that `65` comes before `75`, and `99` before `01`.
    fn first_year(&self, order: DateOrder) -> i16 {
        const EARLIEST_FIRST_YEAR: i16 = 1925;
        let mut is_used = [false; 100];
        for day in self.cells.iter().filter_map(|cell| cell.date.day(order)) {
            if day.year < 100 {
                is_used[day.year as usize] = true;
            }
        }
        let is_unused = |year: i16| !is_used[year as usize % 100];
        let stretch_at = |&year: &i16| {
            let before = (1..100).take_while(|back| is_unused(year - back)).count();
            let after = (0..100).take_while(|on| is_unused(year + on)).count();
            before + after
        };
        (EARLIEST_FIRST_YEAR..=USUAL_FIRST_YEAR)
            .max_by_key(stretch_at)
            .unwrap_or(USUAL_FIRST_YEAR)
    }

    /// The problem that `Jan-29`, `Jan-30`, `Feb-01` are days of an unknown year, and not months.
    fn lacks_year(&self) -> Option<String> {
        if self.cells.len() < 3
            || self
                .cells
                .iter()
                .any(|cell| cell.date.style != Style::ShortMonth)
        {
            return None;
        }
        let days: Vec<_> = self
            .cells
            .iter()
            .filter_map(|cell| cell.date.day(DateOrder::DayFirst))
            .collect();
        let could_be_days = days.iter().all(|day| (1..=31).contains(&day.year));
        let keeps_month = days
            .windows(2)
            .filter(|pair| pair[0].month == pair[1].month)
            .count();
        let runs_through_months =
            days.is_sorted_by_key(|day| (day.month, day.year)) && 2 * keeps_month >= days.len();
        let reaches_month_end =
            days.iter().any(|day| day.year >= 30) && days.iter().any(|day| day.year <= 15);
        if !could_be_days || !(runs_through_months || reaches_month_end) {
            return None;
        }
        Some(format!(
            "{}, which may be a day with no year; write each year with four digits",
            self.cells[0].entry.example().in_column(self.name)
        ))
    }
}

fn first_part(order: DateOrder) -> &'static str {
    if order == DateOrder::DayFirst {
        "day"
    } else if order == DateOrder::MonthFirst {
        "month"
    } else {
        "year"
    }
}

fn is_in_order(days: &[f64]) -> bool {
    days.is_sorted() || days.iter().rev().is_sorted()
}

fn span(days: &[f64]) -> f64 {
    let first = days.iter().copied().reduce(f64::min);
    let last = days.iter().copied().reduce(f64::max);
    last.unwrap_or(0.0) - first.unwrap_or(0.0)
}
