//! What the user has seen and entered. It knows nothing of how askback decides.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    channels::{Answer, Channel},
    replies::{Medium, Question, Reply},
    tools::{AMOUNT, INVALID_AMOUNT, Setup, Tool, Values},
    world::Sent,
};

/// One move of the user's, and all that came of it.
pub struct Turn {
    pub input: Input,
    pub setup: Setup,
    pub sent: Vec<Sent>,
    /// One for the request, or one for each answer.
    pub replies: Vec<Reply>,
}

pub enum Input {
    Request(Tool, Values),
    /// Answers that were sent at once, to the question at this place in the model.
    Answers(usize, Vec<Answer>),
}

pub struct Model {
    pub channel: Channel,
    pub calls: Vec<Call>,
    pub questions: Vec<Seen>,
    pub attempts: Vec<Attempt>,
    pub milestones: BTreeSet<String>,
    /// The call that the latest request began or joined.
    current_call: usize,
}

pub struct Call {
    pub tool: Tool,
    /// Known once a question or the backend's log has given it away.
    pub id: Option<String>,
    /// Forms in MCP have no id, so the user can't tell whether a call joined an equal one that was waiting.
    /// Calls that may be one and the same have the same group.
    pub group: usize,
    pub last_question: Option<usize>,
    /// The values that came from a form or from a calling model, which words alone must not replace.
    pub firm_values: Values,
    /// The fields that have come back blank from an MCP form.
    pub blanked: BTreeSet<&'static str>,
    pub has_ended: bool,
    /// Whoever started it has heard how it ended. An outcome on the page reaches only the user.
    pub was_told: bool,
    /// The words in which the user was told that nothing was done.
    pub said_not_done: Option<String>,
}

/// A question as the user saw it.
pub struct Seen {
    pub question: Question,
    pub call: usize,
    pub setup: Setup,
    /// Where the call was going. There are several only if this may be an earlier form, shown again.
    pub destinations: Vec<String>,
    /// What the user takes the values to be. There are several only if the user can't know which answer was used.
    pub beliefs: Vec<Values>,
}

/// A request in the backend's log, and whose it was.
pub struct Attempt {
    pub sent: Sent,
    pub call: usize,
    pub tool_name: String,
}

impl Answer {
    /// The values that it gives. A null empties its field.
    pub fn entries(&self) -> Values {
        match self {
            Self::Submit(values) | Self::CallAgain(values) => values.clone(),
            Self::Say(field, value) => [(*field, value.clone())].into(),
            Self::SayYes | Self::Decline | Self::Cancel => Values::new(),
        }
    }

    pub fn is_invalid(&self) -> bool {
        self.entries().get(AMOUNT).is_some_and(|amount| *amount == INVALID_AMOUNT)
    }

    /// The values after this answer. An invalid one changes nothing.
    pub fn applied_to(&self, values: &Values) -> Values {
        let mut values = values.clone();
        values.extend(self.entries().into_iter().filter(|(_, value)| *value != INVALID_AMOUNT));
        values
    }

    /// The fields that an MCP form had prefilled, and that this answer leaves blank.
    pub fn blanked_prefills(&self, question: &Question) -> Vec<&'static str> {
        let (Self::Submit(content), Medium::McpForm) = (self, question.medium) else { return Vec::new() };
        let blank = content.iter().filter(|(field, value)| value.is_null() && !question.value_of(field).is_null());
        blank.map(|(field, _)| *field).collect()
    }
}

impl Model {
    pub fn new(channel: Channel) -> Self {
        Self {
            channel,
            calls: Vec::new(),
            questions: Vec::new(),
            attempts: Vec::new(),
            milestones: BTreeSet::new(),
            current_call: 0,
        }
    }

    /// The question of the latest request, unless the user has heard that call end.
    pub fn open_question(&self) -> Option<usize> {
        self.calls.get(self.current_call).filter(|call| !call.has_ended)?.last_question
    }

    pub fn open_tool(&self) -> Option<Tool> {
        self.open_question().map(|_| self.calls[self.current_call].tool)
    }

    pub fn last_questions(&self) -> Vec<usize> {
        self.calls.iter().filter_map(|call| call.last_question).collect()
    }

    pub fn has_open_page(&self, destination: &String) -> bool {
        let open = self.calls.iter().filter(|call| !call.has_ended).filter_map(|call| call.last_question);
        open.map(|place| &self.questions[place])
            .any(|seen| seen.question.medium == Medium::Page && seen.destinations.contains(destination))
    }

    /// The attempts of this call, and of those that may be the same call.
    pub fn attempts_of_group(&self, call: usize) -> impl Iterator<Item = &Attempt> {
        self.attempts.iter().filter(move |attempt| self.calls[attempt.call].group == self.calls[call].group)
    }

    /// Whether this is its call's last question, as far as the user can tell.
    pub fn looks_current(&self, place: usize) -> bool {
        let seen = &self.questions[place];
        let last = &self.questions[self.calls[seen.call].last_question.unwrap()].question;
        seen.question.id == last.id && (last.id.is_some() || seen.question.shown == last.shown)
    }

    /// Whether this is its call's last question, beyond doubt.
    pub fn is_surely_current(&self, place: usize) -> bool {
        let call = &self.calls[self.questions[place].call];
        let is_alone = self.calls.iter().filter(|other| other.group == call.group).count() == 1;
        is_alone && call.last_question == Some(place)
    }

    /// The turn's answer and its question, if nothing could have kept askback from using it.
    pub fn sure_answer<'a>(&self, turn: &'a Turn) -> Option<(&Seen, &'a Answer)> {
        let Input::Answers(place, answers) = &turn.input else { return None };
        let seen = &self.questions[*place];
        let is_sure = answers.len() == 1 && self.is_surely_current(*place) && seen.setup == turn.setup;
        is_sure.then(|| (seen, &answers[0]))
    }

    /// The call that a turn is about. A request begins a new one, unless its reply is a question of a known call.
    pub fn find_or_begin_call(&mut self, turn: &Turn) -> usize {
        let (tool, values) = match &turn.input {
            Input::Answers(place, _) => return self.questions[*place].call,
            Input::Request(tool, values) => (*tool, values),
        };
        let question = match &turn.replies[0] {
            Reply::Question(question) => Some(question),
            _ => None,
        };
        let id = question.and_then(Question::call_id);
        let known = self.calls.iter().position(|call| id.is_some() && call.id.as_deref() == id);
        self.current_call = known.unwrap_or(self.calls.len());
        if known.is_none() {
            let destination = turn.setup.destination_of(tool);
            let group = question.and_then(|question| self.group_waiting_with(question, &destination));
            self.calls.push(Call {
                tool,
                id: None,
                group: group.unwrap_or(self.current_call),
                last_question: None,
                firm_values: if self.channel.is_mcp() { values.clone() } else { Values::new() },
                blanked: BTreeSet::new(),
                has_ended: false,
                was_told: false,
                said_not_done: None,
            });
        }
        self.current_call
    }

    /// The group of a call that waits for the same approval as this form with no id asks for.
    fn group_waiting_with(&self, form: &Question, destination: &String) -> Option<usize> {
        let is_alike = |call: &&Call| {
            let last = call.last_question.map(|place| &self.questions[place]);
            last.is_some_and(|seen| seen.question.shown == form.shown && seen.destinations.contains(destination))
        };
        let waiting = self.calls.iter().filter(|call| !call.has_ended).find(is_alike);
        waiting.filter(|_| form.id.is_none() && form.is_approval).map(|call| call.group)
    }

    /// Notes which values have become firm, and which no longer are.
    pub fn note_answers(&mut self, call: usize, turn: &Turn) {
        let Input::Answers(place, answers) = &turn.input else { return };
        let is_sure = self.sure_answer(turn).is_some();
        let (question, call) = (&self.questions[*place].question, &mut self.calls[call]);
        for answer in answers {
            call.blanked.extend(answer.blanked_prefills(question));
            for (field, value) in answer.entries() {
                let is_from_form = matches!(answer, Answer::Submit(_));
                if is_from_form && value == question.value_of(field) {
                    continue;
                }
                call.firm_values.remove(field);
                if is_from_form && is_sure && !value.is_null() && value != INVALID_AMOUNT {
                    call.firm_values.insert(field, value);
                }
            }
        }
    }

    /// The question as the user sees it at the end of this turn.
    pub fn see(&self, call: usize, question: &Question, turn: &Turn) -> Seen {
        let mut destinations = vec![turn.setup.destination_of(self.calls[call].tool)];
        let may_be_shown_again = matches!(&turn.input, Input::Answers(place, _) if !self.is_surely_current(*place));
        if question.id.is_none() && may_be_shown_again {
            let group = self.calls.iter().filter(|other| other.group == self.calls[call].group);
            for place in group.filter_map(|other| other.last_question) {
                destinations.extend(self.questions[place].destinations.clone());
            }
        }
        let beliefs = match question.shown.clone() {
            Some(mut shown) => {
                // This is the one more question about a blank, where leaving the field out sends nothing.
                if let Some((before, answer)) = self.sure_answer(turn) {
                    shown.extend(
                        answer.blanked_prefills(&before.question).into_iter().map(|field| (field, Value::Null)),
                    );
                }
                vec![shown]
            }
            None => self.beliefs_after(call, turn),
        };
        Seen { question: question.clone(), call, setup: turn.setup.clone(), destinations, beliefs }
    }

    /// What the user takes the values to be when no question shows them.
    fn beliefs_after(&self, call: usize, turn: &Turn) -> Vec<Values> {
        let before = self.calls[call].last_question.map(|place| self.questions[place].beliefs.clone());
        let (place, answers) = match &turn.input {
            Input::Request(_, values) => return before.unwrap_or_else(|| vec![values.clone()]),
            Input::Answers(place, answers) => (*place, answers),
        };
        let before = before.unwrap();
        let mut beliefs = Vec::new();
        if self.looks_current(place) {
            for answer in answers {
                beliefs.extend(before.iter().map(|values| answer.applied_to(values)));
            }
        }
        // An answer to an earlier question is not used, and one for a tool that has changed need not be.
        if !self.looks_current(place) || self.questions[place].setup != turn.setup {
            beliefs.extend(before);
        }
        beliefs
    }

    /// A question that the user has seen before stays as it was first asked.
    pub fn note_question(&mut self, seen: Seen) {
        let id = &seen.question.id;
        if id.is_some() && self.questions.iter().any(|earlier| earlier.question.id == *id) {
            return;
        }
        let call = &mut self.calls[seen.call];
        call.last_question = Some(self.questions.len());
        if let Some(id) = seen.question.call_id() {
            call.id = Some(id.into());
        }
        self.questions.push(seen);
    }
}
