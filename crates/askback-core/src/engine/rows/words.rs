//! Takes rows in words: one cell at a time, and then "Add another?".

use serde_json::Value;

use super::{
    super::{CallStatus, Merged, lookups::names_in, notation, reasons, replies, status::FieldStatus, unheeded},
    Draft,
    cells::Cell,
    commands,
    entries::{Asked, asked},
    held, names, shorthand,
};
use crate::{
    call::{Call, Notice, ParameterState, Topic},
    file,
    outcome::Ending,
    question::Question,
    reading::{Act, Words},
    text::{is_one_of, words_of},
    toolset::{Ask, Field, Tool},
    value::{self, Arguments, Choice, Kind},
    vocabulary::StockPhrase,
};

/// At "Add another?", a reply that has one of these and some values puts the last row right.
const CORRECTING: &str = "no not actually sorry oops wait change meant make set should instead rather";
/// A reply with only these says no, and nothing more.
const PLAIN_NO: &str = "no nope nah n none skip ok okay thanks thank you";
/// Words beside a name that say nothing.
const AROUND_A_NAME: &str = "a an the some please it it's is i want need yes";

/// The row that a reply is read for.
pub(in crate::engine) struct OpenRow {
    /// A stand-in whose fields are the columns.
    pub tool: Tool,
    pub known: Arguments,
    /// The column that was asked for, with the options that were shown.
    pub asked: Vec<(String, Vec<Choice>)>,
}

/// None if the question is about no part of a table.
pub(in crate::engine) fn open_row(tool: &Tool, call: &Call, topic: &Topic, status: &CallStatus<'_>) -> Option<OpenRow> {
    let (FieldStatus { field, .. }, asked) = asked(topic, status)?;
    let fields: Vec<_> = field.columns.iter().filter(|column| column.ask != Ask::Never).cloned().collect();
    let (known, asked) = match asked {
        Asked::Another => Default::default(),
        Asked::Cell(row, cell) => {
            let row = held(call, field).get(row).and_then(Value::as_object);
            let known = fields.iter().filter(|column| column.name != cell.column.name).filter_map(|column| {
                Some((column.name.clone(), value::at(row?, &column.path).filter(|cell| !cell.is_null())?.clone()))
            });
            (known.collect(), vec![(cell.column.name.clone(), cell.offers.clone())])
        }
    };
    Some(OpenRow { tool: Tool { fields, ..tool.clone() }, known, asked })
}

/// Takes a reply that is about a table. None if it is to be read like any other.
pub(in crate::engine) fn merge(
    tool: &Tool,
    call: &mut Call,
    status: &CallStatus<'_>,
    seen: &Question,
    words: &Words,
) -> Result<Option<Merged>, Ending> {
    if let Some(merged) = commands::merge(call, status, seen, &words.text) {
        let is_shown = seen.topic == Topic::Review || seen.approval;
        if !is_shown && matches!(merged.reaction, Some(Notice::NotUnderstood | Notice::NoSuchRow { .. })) {
            unheeded::review(tool, call, words, tool.fields.iter().filter(|field| field.has_rows()));
        }
        return Ok(Some(merged));
    }
    let Some((table, asked)) = asked(&seen.topic, status) else { return Ok(None) };
    let is_between_rows = matches!(asked, Asked::Another);
    let mut reply = RowReply {
        table,
        words,
        draft: Draft::of(call, table.field),
        ends_plainly: ends_plainly(call, &words.text),
        was_shorthand: false,
    };
    let merged = match (words.reading.act, asked) {
        (_, Asked::Another) if says_that_is_all(call, &words.text) => reply.finish(),
        (_, asked) if reply.take_whole_lines(call, &asked) => Merged::ANSWER,
        (Some(Act::Cancel), _) => return Err(Ending::Cancelled),
        (Some(Act::NewRequest), _) => Merged::answer_with(Notice::OtherRequest),
        (Some(Act::Why), Asked::Cell(_, cell)) if !words.reading.says_values() => {
            Merged::no_answer_with(replies::why(tool, cell.column))
        }
        (_, Asked::Another) => reply.answer_another(call),
        (_, Asked::Cell(row, cell)) => reply.answer_cell(call, row, cell),
    };
    if merged.reaction.is_none() {
        if !reply.was_shorthand {
            reasons::note_unused(tool, call, words);
        }
        let was_passed_over = reply.draft.rows.is_empty() && held(call, table.field).is_empty();
        reply.draft.save(call, table.field);
        if was_passed_over {
            call.set_state(&table.field.name, ParameterState::Skipped);
        }
    }
    // What is not understood between two rows may have been a row.
    if (is_between_rows && merged.reaction.is_some()) || (!is_between_rows && unheeded::is_correction(seen, words)) {
        unheeded::review(tool, call, words, [table.field]);
    }
    Ok(Some(merged))
}

/// Whether `text` says that there are no more rows.
pub(in crate::engine) fn says_that_is_all(call: &Call, text: &str) -> bool {
    let said = words_of(text);
    let phrases = commands::words_in(call.language, "words-no-more-rows");
    let telling: Vec<_> = said.iter().filter(|word| !is_one_of(word, "ok okay thanks thank you")).cloned().collect();
    let after_no = telling.strip_prefix(&["no".to_owned()]).unwrap_or(&telling);
    phrases.iter().map(|phrase| words_of(phrase)).any(|phrase| phrase == telling || phrase == after_no)
}

fn ends_plainly(call: &Call, text: &str) -> bool {
    says_that_is_all(call, text)
        || words_of(text).iter().all(|word| is_one_of(word, PLAIN_NO))
        || (!call.language.is_english()
            && matches!(StockPhrase::of(text, call.language), Some(StockPhrase::No | StockPhrase::Skip)))
}

struct RowReply<'s, 'a> {
    /// The reply says that there are no more rows, and nothing else.
    ends_plainly: bool,
    /// All its words were used, whatever its reading left over.
    was_shorthand: bool,
    table: &'s FieldStatus<'a>,
    words: &'s Words,
    draft: Draft,
}

impl RowReply<'_, '_> {
    fn finish(&mut self) -> Merged {
        self.draft.known.rows.is_unfinished = false;
        // "No, wait" also adds no row, and is far from a go-ahead.
        if !self.ends_plainly {
            self.draft.limit_confidence(0.0);
        }
        Merged::ANSWER
    }

    /// Takes lines in shorthand, where a new row may begin. False if the reply is something else.
    fn take_whole_lines(&mut self, call: &mut Call, asked: &Asked<'_, '_>) -> bool {
        let empty_row = match asked {
            Asked::Another => None,
            Asked::Cell(row, _) if self.draft.rows.get(*row).is_none_or(Arguments::is_empty) => Some(*row),
            Asked::Cell(..) => return false,
        };
        let Some(lines) = shorthand::lines(self.table.field, &self.words.text) else { return false };
        if let Some(row) = empty_row.filter(|row| *row < self.draft.rows.len()) {
            self.draft.remove(row);
        }
        lines.iter().for_each(|line| self.add_line(call, line));
        true
    }

    fn add_line(&mut self, call: &mut Call, line: &[(&Field, &str)]) {
        self.was_shorthand = true;
        let row = self.draft.begin_row();
        for &(column, typed) in line {
            self.set(call, row, column, &notation::as_meant(column, &typed.into(), call.language));
            if notation::is_in_doubt(column, typed, call.language) {
                self.draft.limit_confidence(0.0);
            }
        }
    }

    fn answer_another(&mut self, call: &mut Call) -> Merged {
        let reading = &self.words.reading;
        let is_correction = words_of(&self.words.text).iter().any(|word| is_one_of(word, CORRECTING));
        if let Some(line) = shorthand::line_without_count(self.table.field, &self.words.text).filter(|_| !is_correction)
        {
            self.add_line(call, &line);
            // "Dinner for 2" has that shape too.
            self.draft.limit_confidence(0.0);
            return Merged::ANSWER;
        }
        if reading.says_values() {
            let row = if is_correction { self.draft.rows.len() - 1 } else { self.draft.begin_row() };
            self.take_values(call, row);
            return Merged::ANSWER;
        }
        let asks_for_more = commands::says_any(call.language, &self.words.text, "words-add-row");
        match reading.act {
            Some(Act::No | Act::Skip) => return self.finish(),
            Some(Act::Yes) => {}
            None if asks_for_more => {}
            _ => return Merged::answer_with(Notice::NotUnderstood),
        }
        self.draft.begin_row();
        Merged::ANSWER
    }

    fn answer_cell(&mut self, call: &mut Call, row: usize, cell: &Cell<'_>) -> Merged {
        let (Words { text, reading }, column) = (self.words, cell.column);
        if self.draft.rows.is_empty() {
            self.draft.begin_row();
        }
        let options = if cell.offers.is_empty() { &column.options } else { &cell.offers };
        let is_answered = reading.values.iter().any(|found| found.field == column.name);
        let only_offer = cell.offers.first().filter(|_| cell.offers.len() == 1 && reading.act == Some(Act::Yes));
        if let Some(picked) = column.picked(options, text).or(only_offer.map(|offer| offer.value.clone())) {
            self.set(call, row, column, &picked);
        } else if column.kind == Kind::File && file::is_only_ids(text) {
            self.set(call, row, column, &file::ids_in(text).collect::<Vec<_>>().join(", ").into());
        } else if !is_answered && says_that_is_all(call, text) && self.draft.rows[row].is_empty() {
            return self.skip(row, cell);
        } else if !is_answered
            && says_that_is_all(call, text)
            && cell.required
            && row > 0
            && self.draft.known.rows.is_unfinished
        {
            // The review shows that the half-begun row is gone.
            self.draft.remove(row);
            self.draft.limit_confidence(0.0);
            return self.finish();
        } else if !is_answered && matches!(reading.act, Some(Act::Skip | Act::DontKnow | Act::No)) {
            if !reading.says_values() {
                return self.skip(row, cell);
            }
            self.take_values(call, row);
        } else if reading.says_values() {
            self.take_values(call, row);
        } else if reading.act.is_none() && !text.trim().is_empty() {
            self.set(call, row, column, &notation::as_meant(column, &text.trim().into(), call.language));
            // A lookup shows whether it is a name.
            if !replies::would_prove_itself(column, options, text) && !column.takes_only_listed_names() {
                self.draft.limit_confidence(0.0);
            }
        } else {
            return Merged::answer_with(Notice::NotUnderstood);
        }
        if notation::is_in_doubt(column, text, call.language) {
            self.draft.limit_confidence(0.0);
        }
        Merged::ANSWER
    }

    /// To skip the first cell of a row is to want no more rows.
    fn skip(&mut self, row: usize, cell: &Cell<'_>) -> Merged {
        let may_drop_row = self.draft.rows.len() > 1 || !self.table.required;
        if self.draft.rows[row].is_empty() && may_drop_row && (cell.required || self.draft.rows.len() > 1) {
            self.draft.remove(row);
            return self.finish();
        }
        if cell.problem.is_none() && cell.sent.is_some() {
            self.draft.settle(row, cell.column);
        } else if cell.required {
            return Merged::answer_with(Notice::CanNotSkip { title: Some(cell.column.title.clone()) });
        } else {
            self.draft.set(row, cell.column, Value::Null);
        }
        Merged::ANSWER
    }

    fn take_values(&mut self, call: &mut Call, row: usize) {
        let (reading, field) = (&self.words.reading, self.table.field);
        let mut is_all_checked = reading.unused.is_empty();
        let said = words_of(&self.words.text);
        let mut left_over: Vec<_> = said.iter().filter(|word| !is_one_of(word, AROUND_A_NAME)).cloned().collect();
        for found in &reading.values {
            let Some(column) = field.column(&found.field) else { continue };
            let name = words_of(&value::text(&found.value));
            // A reader takes the option that is most like the words. Only a lookup can say whether they name it.
            if column.lookup.is_some() && !column.list && !name.iter().all(|word| said.contains(word)) {
                let text = &self.words.text;
                let as_said = found.evidence.clone().and_then(|bytes| text.get(bytes)).unwrap_or(text).trim();
                self.set(call, row, column, &as_said.into());
                left_over.retain(|word| !words_of(as_said).contains(word));
            } else {
                self.set(call, row, column, &found.value);
                left_over.retain(|word| !name.contains(word));
            }
            if !column.takes_only_listed_names() {
                self.draft.limit_confidence(found.confidence);
                is_all_checked = false;
            }
        }
        for column in reading.cleared.iter().filter_map(|name| field.column(name)) {
            self.draft.set(row, column, Value::Null);
        }
        if !is_all_checked {
            self.draft.limit_confidence(reading.confidence);
        } else if !left_over.is_empty() {
            self.draft.limit_confidence(0.0);
        }
    }

    fn set(&mut self, call: &mut Call, row: usize, column: &Field, raw: &Value) {
        let cell = column.valid_or_as_given(raw);
        if column.lookup.is_some() {
            names::take_answers(call, self.table.field, column, &names_in(&cell));
        }
        self.draft.set(row, column, cell);
    }
}
