//! One conversation: random moves by its user and by the operator, each checked as it is made.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use super::{
    Report,
    channels::{Answer, Channel, Client},
    checks::{self, Checked},
    model::{Input, Model, Turn},
    replies::{Medium, Question, Reply},
    tools::{AMOUNT, AMOUNTS, CURRENCIES, CURRENCY, EMAIL, EMAILS, FIELDS, INVALID_AMOUNT, Tool, Values},
    world::{Change, Site, World, token_of},
};
use crate::support::at_once;

const MOVES: std::ops::Range<usize> = 4..14;
const RACERS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Move {
    Request,
    RepeatRequest,
    Answer,
    Race,
    /// Answers any earlier question, as before or otherwise.
    Replay,
    ChangeServer,
    SwitchServer,
}

pub struct Conversation<'a> {
    world: &'a mut World,
    /// Which of the world's servers the user is talking to.
    site: usize,
    client: Client,
    random: StdRng,
    model: Model,
    last_request: Option<(Tool, Values)>,
    /// Each answer so far, with its question's place in the model.
    answers: Vec<(usize, Answer)>,
    dialogue: Vec<String>,
}

impl<'a> Conversation<'a> {
    pub fn new(world: &'a mut World, user: u64, number: u64, seed: u64) -> Self {
        let mut random = StdRng::seed_from_u64(seed);
        let site = random.random_range(0..world.sites.len());
        let channel = Channel::ALL[number as usize % Channel::ALL.len()];
        let client = Client::new(channel, token_of(user), &world.sites[site]);
        let dialogue = vec![format!("Conversation {number} in {channel:?}, with {:?}", world.sites[site].setup)];
        Self {
            world,
            site,
            client,
            random,
            model: Model::new(channel),
            last_request: None,
            answers: Vec::new(),
            dialogue,
        }
    }

    pub fn play(mut self) -> Report {
        let fault = self.make_moves().err();
        Report { fault, milestones: self.model.milestones.clone(), dialogue: self.dialogue.clone() }
    }

    fn make_moves(&mut self) -> Checked {
        for _ in 0..self.random.random_range(MOVES) {
            let next = self.choose_move();
            self.make(next)?;
        }
        self.try_every_call_again()
    }

    fn choose_move(&mut self) -> Move {
        use Move::*;
        if self.last_request.is_none() {
            return Request;
        }
        let replays = if self.answers.is_empty() { 0 } else { 3 };
        if self.model.open_question().is_some() {
            let odds =
                [(Answer, 12), (Race, 3), (ChangeServer, 2), (SwitchServer, 1), (Request, 1), (RepeatRequest, 1)];
            self.pick(&[&odds[..], &[(Replay, replays)]].concat())
        } else {
            self.pick(&[(Request, 6), (RepeatRequest, 6), (Replay, replays), (SwitchServer, 1)])
        }
    }

    fn make(&mut self, next: Move) -> Checked {
        match next {
            Move::Request => {
                let (tool, values) = self.invent_request();
                self.request(tool, values)
            }
            Move::RepeatRequest => {
                let (tool, values) = self.last_request.clone().unwrap();
                self.request(tool, values)
            }
            Move::Answer | Move::Race => {
                let place = self.model.open_question().unwrap();
                let count = if next == Move::Race { RACERS } else { 1 };
                let answers = (0..count).map(|_| self.invent_answer(place, count == 1)).collect();
                self.answer(place, answers)
            }
            Move::Replay => self.replay(),
            Move::ChangeServer => {
                let change = self.pick(&[
                    (Change::ReloadWithOtherBasePath, 2),
                    (Change::ReloadWithOtherDefault, 2),
                    (Change::ReloadWithOtherNames, 2),
                    (Change::Restart, 1),
                    (Change::RestartWithOtherOrigin, 2),
                ]);
                self.change_server(change);
                Ok(())
            }
            Move::SwitchServer => {
                self.switch_to(1 - self.site);
                Ok(())
            }
        }
    }

    /// Gives each call's last question a good answer, where it was asked. Whatever has ended must stay so.
    fn try_every_call_again(&mut self) -> Checked {
        for place in self.model.last_questions() {
            let asked_under = self.model.questions[place].setup.clone();
            if !self.site().serves(asked_under.origin) {
                self.switch_to(1 - self.site);
            }
            if self.site().setup.is_renamed != asked_under.is_renamed {
                self.change_server(Change::ReloadWithOtherNames);
            }
            let answer = self.good_answer(&self.model.questions[place].question.clone());
            self.answer(place, vec![answer])?;
        }
        Ok(())
    }

    fn change_server(&mut self, change: Change) {
        self.world.sites[self.site].change(change);
        self.dialogue.push(format!("{change:?}: {:?}", self.site().setup));
    }

    fn switch_to(&mut self, site: usize) {
        self.site = site;
        self.dialogue.push(format!("The user goes to the other server: {:?}", self.site().setup));
    }

    fn request(&mut self, mut tool: Tool, values: Values) -> Checked {
        if self.client.channel.is_mcp() {
            // Calling again while its page is open would only wait for ten seconds.
            if self.model.has_open_page(&self.site().setup.destination_of(tool)) {
                return Ok(());
            }
        } else if self.model.open_tool() == Some(tool) {
            // Words about the tool that is asking could be an answer. Those about another are a request.
            tool = if tool == Tool::Payment { Tool::Refund } else { Tool::Payment };
        }
        self.last_request = Some((tool, values.clone()));
        self.dialogue.push(format!("> {} {}", tool.title(), json!(values)));
        self.world.prepare_backend(false);
        let reply = self.client.request(self.site(), tool, &values);
        self.check(Input::Request(tool, values), vec![reply])
    }

    /// Several answers are sent at the same moment.
    fn answer(&mut self, place: usize, answers: Vec<Answer>) -> Checked {
        let question = self.model.questions[place].question.clone();
        let name = question.id.clone().unwrap_or_else(|| format!("the form that showed {}", json!(question.shown)));
        for answer in &answers {
            self.dialogue.push(format!("> to {name}: {}", answer.describe()));
            self.answers.push((place, answer.clone()));
        }
        self.world.prepare_backend(answers.len() > 1 && self.random.random_bool(0.5));
        let (client, site) = (&self.client, self.site());
        let replies = at_once(answers.len(), |racer| client.answer(site, &question, &answers[racer]));
        self.check(Input::Answers(place, answers), replies)
    }

    fn replay(&mut self) -> Checked {
        let (place, earlier) = self.answers.choose(&mut self.random).unwrap().clone();
        let seen = &self.model.questions[place];
        // While the page is open, a model that comes back with nothing new is only kept waiting.
        if seen.question.medium == Medium::Page && self.model.calls[seen.call].has_ended && self.random.random_bool(0.5)
        {
            return self.answer(place, vec![Answer::CallAgain(Values::new())]);
        }
        let mut answers = Vec::new();
        for _ in 0..self.pick(&[(1, 3), (RACERS, 1)]) {
            let is_as_before = !matches!(earlier, Answer::CallAgain(_)) && self.random.random_bool(0.5);
            answers.push(if is_as_before { earlier.clone() } else { self.invent_answer(place, false) });
        }
        self.answer(place, answers)
    }

    fn check(&mut self, input: Input, replies: Vec<Reply>) -> Checked {
        let turn = Turn { input, setup: self.site().setup.clone(), sent: self.world.newly_sent(), replies };
        for sent in &turn.sent {
            let line = format!("  backend: {} {} of {} {:?}", sent.destination, sent.body, sent.call_id, sent.verdict);
            self.dialogue.push(line);
        }
        self.dialogue.extend(turn.replies.iter().map(|reply| format!("< {}", reply.describe())));
        checks::check_and_note(&mut self.model, &turn)
    }

    fn invent_request(&mut self) -> (Tool, Values) {
        let tool = self.pick(&[(Tool::Payment, 10), (Tool::Refund, 7), (Tool::Bid, 1)]);
        let mut values = Values::new();
        for (field, odds) in [(AMOUNT, 0.4), (EMAIL, 0.5), (CURRENCY, 0.3)] {
            if self.random.random_bool(odds) {
                values.insert(field, self.valid_value(field));
            }
        }
        (tool, values)
    }

    fn invent_answer(&mut self, place: usize, may_call_again: bool) -> Answer {
        let question = self.model.questions[place].question.clone();
        let takes_words = question.medium == Medium::Words || self.client.channel == Channel::ChatForms;
        match self.random.random_range(0..20) {
            0 => Answer::Decline,
            1 => Answer::Cancel,
            2 if question.is_approval => Answer::Decline,
            3..6 if question.medium == Medium::Page && question.is_approval && may_call_again => {
                let other_amount = question.value_of(AMOUNT).as_u64().unwrap() + 1;
                Answer::CallAgain([(AMOUNT, other_amount.into())].into())
            }
            3..11 if question.medium == Medium::Words => self.correction_in_words(),
            3..6 if takes_words => self.correction_in_words(),
            3..13 if !question.editable.is_empty() => {
                let mut edits = Values::from_iter([self.invent_edit(), self.invent_edit()]);
                edits.retain(|field, _| question.editable.contains(field));
                self.fill_form(&question, edits)
            }
            _ => self.good_answer(&question),
        }
    }

    fn correction_in_words(&mut self) -> Answer {
        let (field, value) = self.invent_edit();
        Answer::Say(field, value)
    }

    /// A new value, an invalid one, or a field that is cleared.
    fn invent_edit(&mut self) -> (&'static str, Value) {
        let field = *FIELDS.choose(&mut self.random).unwrap();
        let value = match (field, self.random.random_bool(0.5)) {
            (_, true) => self.valid_value(field),
            (AMOUNT, false) => INVALID_AMOUNT.into(),
            (_, false) => Value::Null,
        };
        (field, value)
    }

    /// Gives what is missing, and agrees to the rest.
    fn good_answer(&mut self, question: &Question) -> Answer {
        match (question.medium, &question.shown) {
            (Medium::Words, None) => Answer::Say(AMOUNT, self.valid_value(AMOUNT)),
            (Medium::Words, Some(_)) => Answer::SayYes,
            _ => self.fill_form(question, Values::new()),
        }
    }

    fn fill_form(&mut self, question: &Question, mut content: Values) -> Answer {
        if question.editable.contains(&AMOUNT) && question.value_of(AMOUNT).is_null() {
            content.entry(AMOUNT).or_insert(self.valid_value(AMOUNT));
        }
        // askback's own form sends every field. An MCP client may send the prefills back, or only what was changed.
        let is_own_form = question.medium != Medium::McpForm;
        let would_be_empty = content.values().all(Value::is_null) && question.consent.is_none();
        let sends_prefills = would_be_empty || self.random.random_bool(0.5);
        for field in &question.editable {
            let value = question.value_of(field);
            if is_own_form || (sends_prefills && !value.is_null()) {
                content.entry(field).or_insert(value);
            }
        }
        Answer::Submit(content)
    }

    fn valid_value(&mut self, field: &str) -> Value {
        match field {
            AMOUNT => json!(AMOUNTS.choose(&mut self.random)),
            EMAIL => json!(EMAILS.choose(&mut self.random)),
            _ => json!(CURRENCIES.choose(&mut self.random)),
        }
    }

    /// One of the options, each with its weight.
    fn pick<T: Copy>(&mut self, options: &[(T, u32)]) -> T {
        options.choose_weighted(&mut self.random, |(_, weight)| *weight).unwrap().0
    }

    fn site(&self) -> &Site {
        &self.world.sites[self.site]
    }
}

impl Drop for Conversation<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.dialogue.join("\n"));
        }
    }
}
