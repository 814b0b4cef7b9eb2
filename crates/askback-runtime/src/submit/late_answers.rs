//! An answer to a question that is no longer open. It gets where the call stands, and hears if its values went unused.

use std::sync::Arc;

use askback_core::{
    call::{Medium, Notice},
    engine::{self, routing},
    user::User,
};

use super::{AnsweredIn, Input, Next, Refusal, Runtime, Turn};
use crate::store::CallRow;

impl Runtime {
    pub(super) async fn late_answer(
        self: &Arc<Self>,
        user: &User,
        row: CallRow,
        place: &AnsweredIn,
        input: &Input,
    ) -> Result<Turn, Refusal> {
        if row.is_unreported && *place != AnsweredIn::Page {
            self.note_reported(user, &row.id).await;
        }
        let mut turn = self.current_turn(user, row).await?;
        // A calling model passes on what it gets as the answer to what it has just sent.
        if let (AnsweredIn::ToolCall(name), Input::Message { arguments, text }) = (place, input)
            && let Some(tool) = self.tool(user, name)
        {
            let found = match text {
                Some(text) if self.check_message(user, text).is_ok() => self.values_in(user, text, &tool, None).await,
                _ => Vec::new(),
            };
            match &mut turn.next {
                Next::Outcome(outcome) if engine::may_be_for_other_values(&tool, outcome, arguments, &found) => {
                    outcome.say_arguments_came_too_late();
                }
                Next::Question(question, token)
                    if question.medium == Medium::Page
                        && routing::would_change(&tool, token.call(), arguments, &found) =>
                {
                    question.notices.insert(0, Notice::StaleAnswer);
                }
                _ => {}
            }
        }
        turn.for_late_answer()
    }
}
