//! Lists: candidates of one shape, joined by commas and "and".

use std::collections::HashMap;

use serde_json::Value;

use super::{Candidate, Shape};
use crate::scene::Message;

/// The lists that `items`, in order of position, form.
pub fn all(message: &Message<'_>, items: &[Candidate]) -> Vec<Candidate> {
    let mut lists: Vec<(Candidate, Vec<Value>)> = Vec::new();
    let mut latest: HashMap<(Shape, Option<usize>), usize> = HashMap::new();
    for item in items.iter().filter(|item| !matches!(item.shape, Shape::Whole | Shape::Clause | Shape::Address)) {
        let follows = |list: &Candidate| {
            item.span.start > list.span.end && message.skip(list.span.end, ", and & ; plus") == item.span.start
        };
        match latest.get(&(item.shape, item.field)).map(|&at| &mut lists[at]).filter(|(list, _)| follows(list)) {
            Some((list, values)) => {
                list.span.end = item.span.end;
                list.ambiguous |= item.ambiguous && item.shape != Shape::Number;
                list.inexact |= item.inexact;
                values.push(item.value.clone());
            }
            None => {
                latest.insert((item.shape, item.field), lists.len());
                lists.push((item.clone(), vec![item.value.clone()]));
            }
        }
    }
    let several = lists.into_iter().filter(|(_, values)| values.len() > 1);
    several.map(|(list, values)| Candidate { value: values.into(), ..list }).collect()
}
