//! Finds a number that could mean either of two options.

use std::collections::HashMap;

use super::{
    Choice,
    lists::split_items,
    options::{Index, bare_number},
};

/// Between digits, these make one number, date or time of them: `2.5`, `2027-01-05`, `10:05`.
const JOINERS: [char; 5] = ['.', ',', ':', '/', '-'];

/// A number in `reply` that is one option's place in the list and also stands in another option's label.
///
/// Beside "3. Login fails (5)" and "5. Footer broken", the reply `5` may mean either. This gives the number, the option
/// at that place, and the other option. Each item of a typed list is looked at.
pub fn ambiguous_number<'a>(options: &'a [Choice], reply: &str) -> Option<(String, &'a Choice, &'a Choice)> {
    let index = Index::of(options);
    let is_label = |text: &str| index.labelled(text.trim()).is_some();
    if is_label(reply) {
        return None;
    }
    let mut by_number = HashMap::new();
    for option in options {
        for number in numbers_in(&option.label) {
            by_number.entry(number).or_insert(option);
        }
    }
    let items = split_items(reply, &index);
    let parts =
        items.iter().filter(|item| !is_label(item)).flat_map(|item| item.trim_start_matches("and ").split(" and "));
    parts.filter(|part| !is_label(part)).filter_map(bare_number).find_map(|number| {
        let other = *by_number.get(&number)?;
        let at_place = index.at_place(number).filter(|option| !numbers_in(&option.label).contains(&number))?;
        Some((number.to_string(), at_place, other))
    })
}

/// The whole numbers that stand in `label` by themselves, and not as a part of a word, a decimal or a date.
fn numbers_in(label: &str) -> Vec<usize> {
    let letters: Vec<char> = label.chars().collect();
    let is_digit = |at: usize| letters.get(at).is_some_and(char::is_ascii_digit);
    let joins_digits = |at: usize| JOINERS.contains(&letters[at]) && at > 0 && is_digit(at - 1) && is_digit(at + 1);
    let spaced: String = (0..letters.len())
        .map(|at| if letters[at].is_alphanumeric() || joins_digits(at) { letters[at] } else { ' ' })
        .collect();
    spaced.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}
