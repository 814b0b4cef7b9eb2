//! Finds the row that a name stands for, or the rows that it may.

use std::collections::HashMap;

use super::Rows;
use crate::value::{self, Choice};

/// A list of this many rows, or fewer, is offered whole.
const SHORT_LIST: usize = 12;
/// The most near matches that are offered.
const MOST_NEAR: usize = 8;
/// The most rows of one name that are offered.
const MOST_NAMESAKES: usize = 50;
/// How alike two words must be for one to pass as a slip for the other.
const SLIP: f64 = 0.7;
/// How much of a name must be found in a label, or of a label in a name, for it to be offered.
const NEAR: f64 = 0.5;
/// Only this many words of a name or a label are compared.
const MOST_WORDS: usize = 12;
/// Words that many names share, and so tell nothing.
const FILLERS: &[&str] = &["the", "and", "of", "ltd", "limited", "inc", "llc", "plc", "gmbh", "co", "corp", "company"];

/// What came of looking for one name.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    /// It stands for this row.
    Row(Choice),
    /// The user must pick a row, or give another name.
    Open {
        /// The rows to pick from. May be empty.
        offers: Vec<Choice>,
        /// Why no row was taken.
        reason: NoRow,
    },
}

/// Why a name does not stand for one row.
#[derive(Clone, Debug, PartialEq)]
pub enum NoRow {
    /// No name has been given yet.
    NoName,
    /// One row has the name, but the unread part of the list may hold another.
    ListIncomplete,
    /// No row has the name, though one has it as its value.
    OnlyAnId,
    /// No row has the name, or one like it.
    NotFound {
        /// Every page of the list was read.
        is_list_complete: bool,
    },
    /// No row has the name, but some have one like it.
    OnlyNear {
        /// Every page of the list was read.
        is_list_complete: bool,
    },
    /// This many rows have the name.
    Several(usize),
    /// The list could not be read. The text says why.
    LookupFailed(String),
}

/// A name with its case and spacing taken out.
pub(crate) fn fold(name: &str) -> String {
    name.split_whitespace().collect::<String>().to_lowercase()
}

/// An empty `name` is offered a short list whole. `may_be_value` is for a name from a program, which may know ids.
/// `noun` is what a row is called, such as "Vendor".
pub(crate) fn find(name: &str, noun: &str, found: &Rows, may_be_value: bool) -> Finding {
    let folded: Vec<String> = found.rows.iter().map(|row| fold(&row.label)).collect();
    let mut uses = HashMap::<&str, usize>::new();
    folded.iter().for_each(|label| *uses.entry(label).or_default() += 1);
    let told_apart = |at: usize| {
        let row = &found.rows[at];
        if uses[folded[at].as_str()] > 1 { row.with_value_shown() } else { row.clone() }
    };
    let open =
        |places: Vec<usize>, reason| Finding::Open { offers: places.into_iter().map(told_apart).collect(), reason };
    let all = 0..found.rows.len();
    if name.is_empty() {
        return open(all.filter(|_| found.is_complete && found.rows.len() <= SHORT_LIST).collect(), NoRow::NoName);
    }

    let sought = fold(name);
    let marked_id = marked_id(name, noun);
    // "#4" may be the row called "Room 4", too.
    let with_noun = marked_id.map(|id| fold(&format!("{noun}{id}")));
    let has_label = |at: usize| folded[at] == sought || with_noun.as_ref() == Some(&folded[at]);
    let is_singled_out =
        |at: usize| sought.starts_with(&folded[at]) && fold(&found.rows[at].with_value_shown().label) == sought;
    let is_list_complete = found.is_complete;
    let marked_id = marked_id.filter(|_| !all.clone().any(has_label));
    let has_value = |at: usize| [Some(name.trim()), marked_id].contains(&Some(&value::text(&found.rows[at].value)));
    // "Invoice 12" may be the row with that id, or the one called "INV-0012".
    let namesakes: Vec<_> = all
        .clone()
        .filter(|at| !has_value(*at) && marked_id.is_some_and(|id| has_number(&found.rows[*at].label, id)))
        .collect();
    let exact: Vec<_> = all.filter(|at| has_label(*at) || is_singled_out(*at) || has_value(*at)).collect();
    if !namesakes.is_empty() {
        return open(
            exact.into_iter().chain(namesakes).take(MOST_NEAR).collect(),
            NoRow::OnlyNear { is_list_complete },
        );
    }
    match exact[..] {
        [at] if has_label(at) && !is_list_complete => open(exact, NoRow::ListIncomplete),
        [at] if has_label(at) || is_singled_out(at) || may_be_value || (marked_id.is_some() && is_list_complete) => {
            Finding::Row(told_apart(at))
        }
        [_] => open(exact, NoRow::OnlyAnId),
        [] => match near(name, &found.rows) {
            near if near.is_empty() => open(near, NoRow::NotFound { is_list_complete }),
            near => open(near, NoRow::OnlyNear { is_list_complete }),
        },
        _ => {
            let reason = NoRow::Several(exact.len());
            open(exact.into_iter().take(MOST_NAMESAKES).collect(), reason)
        }
    }
}

/// The digits of "#5", or of "vendor 5" if a row is called a vendor. A bare number may be a place or an amount.
fn marked_id<'a>(name: &'a str, noun: &str) -> Option<&'a str> {
    let name = name.trim();
    let (mark, digits) = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let word = mark.trim_end_matches([' ', '#']);
    let is_marked =
        if word.is_empty() { mark == "#" } else { noun.split(' ').any(|own| own.eq_ignore_ascii_case(word)) };
    (is_marked && !digits.is_empty()).then_some(digits)
}

fn has_number(label: &str, digits: &str) -> bool {
    let mut numbers = label.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
    numbers.any(|number| number.trim_start_matches('0') == digits.trim_start_matches('0'))
}

impl Choice {
    /// The row under a label that no other has.
    pub(crate) fn with_value_shown(&self) -> Self {
        Self::new(self.value.clone(), format!("{} ({})", self.label, value::text(&self.value)))
    }
}

/// The places of the rows that are most like `name`, best first.
pub(crate) fn near(name: &str, rows: &[Choice]) -> Vec<usize> {
    let sought = words_of(name);
    let score = |row: &Choice| {
        let label = words_of(&row.label);
        let (of_name, of_label) = (share(&sought, &label), share(&label, &sought));
        let whole = likeness(&sought.concat(), &label.concat());
        (of_name.max(whole) > NEAR || of_label > SLIP || of_name.min(of_label) >= NEAR)
            .then_some(2.0 * of_name.max(whole) + of_label.max(whole))
    };
    let mut scored: Vec<_> = rows.iter().enumerate().filter_map(|(at, row)| Some((at, score(row)?))).collect();
    scored.sort_by(|one, other| other.1.total_cmp(&one.1));
    scored.into_iter().take(MOST_NEAR).map(|(at, _)| at).collect()
}

pub(super) fn words_of(name: &str) -> Vec<String> {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let (fillers, telling): (Vec<_>, Vec<_>) =
        words.take(MOST_WORDS).map(str::to_lowercase).partition(|word| FILLERS.contains(&word.as_str()));
    if telling.is_empty() { fillers } else { telling }
}

/// How much of `words` is found among `others`, from 0 to 1.
fn share(words: &[String], others: &[String]) -> f64 {
    let best = |word: &String| others.iter().map(|other| likeness(word, other)).fold(0.0, f64::max);
    words.iter().map(best).sum::<f64>() / words.len().max(1) as f64
}

pub(super) fn likeness(word: &str, other: &str) -> f64 {
    /// A shorter piece is inside too many words.
    const SHORTEST_PART_BYTES: usize = 3;
    let (short, long) = (word.len().min(other.len()), word.len().max(other.len()));
    if word != other && word.len() >= SHORTEST_PART_BYTES && other.contains(word) {
        return SLIP + (1.0 - SLIP) * short as f64 / long as f64;
    }
    if short * 2 < long || short == 0 {
        return 0.0;
    }
    let alike = 1.0 - strsim::osa_distance(word, other) as f64 / word.chars().count().max(other.chars().count()) as f64;
    if alike >= SLIP { alike } else { 0.0 }
}
