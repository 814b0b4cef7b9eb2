//! Reads no more of a transcript than a step needs, so that a long conversation costs what a short one does.

use super::{
    Thread,
    lines::{Line, LineContent, Lines, latest_turn},
    prompt,
};
use crate::{models::Model, submit::Refusal};

/// How many lines are read at first.
const USUAL_LINES: usize = 12;
/// No more are read for a model once it has this many.
const MOST_LINES_FOR_A_MODEL: usize = 1000;

impl Thread {
    /// The end of the transcript, with at least two whole turns, and with large results abridged. No call before those
    /// is still unfinished, since each new request ends the calls of the turn before it.
    pub(super) async fn lines(&self) -> Result<Vec<(i64, Line)>, Refusal> {
        self.read_back(Vec::new(), |lines| lines.iter().filter(|(_, line)| line.is_request()).count() >= 2).await
    }

    /// The same, with the latest turn's results whole.
    pub(super) async fn lines_with_results(&self) -> Result<Vec<(i64, Line)>, Refusal> {
        let mut lines = self.lines().await?;
        let start = lines.len() - latest_turn(&lines).len();
        for (position, line) in &mut lines[start..] {
            if matches!(&line.content, LineContent::Call(call) if call.for_model.is_some()) {
                *line = self.runtime().store.item(&self.id, *position).await?;
            }
        }
        Ok(lines)
    }

    /// `lines`, after as many earlier ones as the model's context can hold.
    pub(super) async fn history(&self, lines: &Lines, model: &Model) -> Result<Vec<(i64, Line)>, Refusal> {
        let room = prompt::bytes_for(model.context());
        let is_full = |lines: &Lines| {
            lines.len() >= MOST_LINES_FOR_A_MODEL
                || lines.iter().map(|(_, line)| prompt::weight(line)).sum::<usize>() >= room
        };
        self.read_back(lines.to_vec(), is_full).await
    }

    /// Puts earlier lines before `lines` until there are enough. They start with a request, or with the transcript.
    async fn read_back(
        &self,
        mut lines: Vec<(i64, Line)>,
        is_enough: impl Fn(&Lines) -> bool,
    ) -> Result<Vec<(i64, Line)>, Refusal> {
        while !is_enough(&lines) {
            let (end, count) =
                (lines.first().map_or(i64::MAX, |(position, _)| *position), USUAL_LINES.max(lines.len()));
            let earlier = self.runtime().store.items_before(&self.id, end, count).await?;
            let is_all = earlier.len() < count;
            lines.splice(..0, earlier);
            if is_all {
                return Ok(lines);
            }
        }
        Ok(lines.split_off(lines.iter().position(|(_, line)| line.is_request()).unwrap_or(0)))
    }
}
