//! Finds the row that a name stands for, where a name that stands for none is used as it is (`allow_new`).
//!
//! Most new names share a word with some row, so fewer rows count as near than when a row must be found.

use super::{
    Finding, NoRow, Rows, fold,
    matching::{likeness, near, words_of},
};
use crate::value::Choice;

/// How alike two whole names must be for one to pass as a slip for the other.
const SLIP: f64 = 0.8;

/// The row for `name`, the rows that it may have been meant for, or else the name as a row of its own.
pub(crate) fn find_or_new(name: &str, found: &Rows) -> Finding {
    if let Some(row) = found.rows.iter().find(|row| row.label == name) {
        return Finding::Row(row.clone());
    }
    let (folded, sought) = (fold(name), words_of(name));
    let rows_that = |holds: &dyn Fn(&Choice) -> bool| found.rows.iter().filter(|row| holds(row)).cloned().collect();
    let same: Vec<Choice> = rows_that(&|row| fold(&row.label) == folded);
    if let [only] = &same[..] {
        return Finding::Row(only.clone());
    }
    let alike: Vec<Choice> = rows_that(&|row| may_be_meant(&sought, &words_of(&row.label)));
    match &alike[..] {
        [] => Finding::Row(Choice::new(name, name)),
        [only] if found.is_complete && is_short_for(name, &only.label) => Finding::Row(only.clone()),
        _ => Finding::Open {
            offers: near(name, &alike).into_iter().map(|at| alike[at].clone()).collect(),
            reason: NoRow::OnlyNear { is_list_complete: found.is_complete },
        },
    }
}

/// Whether `name` is the first words of `label`, as "harbour" is of "Harbour Paints".
fn is_short_for(name: &str, label: &str) -> bool {
    let words = |text: &str| text.split_whitespace().map(str::to_lowercase).collect::<Vec<_>>();
    words(label).starts_with(&words(name))
}

/// Whether one name is a part of the other, or a slip for it. "Depot 2" is no slip for "Depot 1".
fn may_be_meant(name: &[String], label: &[String]) -> bool {
    let (whole_name, whole_label) = (name.concat(), label.concat());
    let [name_digits, label_digits] =
        [&whole_name, &whole_label].map(|whole| whole.chars().filter(char::is_ascii_digit).collect::<String>());
    if name.is_empty() || label.is_empty() || (!name_digits.is_empty() && name_digits != label_digits) {
        return false;
    }
    let is_within = |part: &[String], whole: &[String]| {
        part.iter().all(|word| whole.iter().any(|other| likeness(word, other) > 0.0))
    };
    let is_slip = !whole_label.contains(&whole_name) && likeness(&whole_name, &whole_label) >= SLIP;
    is_within(name, label) || label.iter().all(|word| name.contains(word)) || is_slip
}
