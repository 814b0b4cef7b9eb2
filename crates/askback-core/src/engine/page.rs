//! Merges what was sent from the page. Of its secrets, the call learns only that they were given.

use super::{Merged, Survey, form};
use crate::{
    call::{Call, Source},
    secret::PageContent,
    toolset::Tool,
};

pub(super) fn merge(tool: &Tool, call: &mut Call, content: &PageContent) -> Result<Merged, String> {
    let mut has_secret = false;
    for slot in Survey::of(tool, call)?.secrets {
        let name = &slot.field.name;
        call.settled.insert(name.clone());
        call.reopened.shift_remove(name);
        match content.read(slot.field) {
            Some(Ok(_)) => has_secret |= call.supplied.insert(name.clone()),
            Some(Err(problem)) => drop(call.reopened.insert(name.clone(), Some(problem.to_string()))),
            None => {}
        }
    }
    call.answered_form = true;
    match form::merge(tool, call, Survey::of(tool, call)?, &content.0, true, Source::Page) {
        Merged::Note(_) if has_secret => Ok(Merged::Taken),
        merged => Ok(merged),
    }
}
