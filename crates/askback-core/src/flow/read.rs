//! From the text of a flow file to flows, or to all its faults.

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use super::{
    Flow, Flows, ReplyShape, Response, Step, UserInput, compare,
    declared::{self, Button, File, FileWithSettings, Responses},
};
use crate::{
    declaration::{Faults, Pointer, Report, shape, yaml},
    text::quoted,
    user::{Profile, User},
    value::{self, Arguments},
};

impl Flows {
    /// Loads the text of a YAML or JSON file.
    pub fn parse(file_name: &str, text: &str, reply: &ReplyShape) -> Result<Self, Faults> {
        let text = text.trim_start_matches('\u{feff}');
        let line_starts = text.match_indices('\n').map(|(at, _)| at + 1).collect();
        let mut reader = Reader { report: Report::default(), reply, line_starts };
        let flows = yaml::read(text, &mut reader.report).and_then(|data| reader.file(data));
        reader.report.finish(file_name, text, flows)
    }
}

struct Reader<'a> {
    report: Report,
    reply: &'a ReplyShape,
    /// The byte at which each line but the first starts.
    line_starts: Vec<usize>,
}

impl Reader<'_> {
    fn file(&mut self, mut data: Value) -> Option<Flows> {
        let root = Pointer::default();
        if data.is_null() {
            data = Value::Array(Vec::new());
        }
        if data.get("steps").is_some() {
            self.report.fault(&root, "this is one flow, and a flow file is a list").help("start it with `- `");
            return None;
        }
        if !shape::fit(&mut data, &declared::SCHEMA, "a flow file", &root, &mut self.report) {
            return None;
        }
        let file = File::deserialize(&data).map_err(|error| self.report.fault(&root, error.to_string())).ok()?;
        let (file, at) = match file {
            File::List(flows) => (FileWithSettings { flows: Some(flows), ..Default::default() }, root.clone()),
            File::Mapping(file) => (file, root.join("flows")),
        };
        let now = self.noon(file.today, &root.join("today"));
        let declared = file.flows.unwrap_or_default();
        if declared.is_empty() {
            self.report
                .fault(&at, "there are no flows")
                .help("a flow file is a list, each entry with `name` and `steps`");
        }
        let flows = declared.into_iter().enumerate().map(|(index, flow)| self.flow(flow, now, &at.join(index)));
        Some(Flows { env: file.env.unwrap_or_default(), flows: flows.collect() })
    }

    fn noon(&mut self, day: Option<String>, at: &Pointer) -> Option<Timestamp> {
        let noon = format!("{}T12:00:00Z", day?.trim()).parse().ok();
        if noon.is_none() {
            self.report.fault(at, "`today` must be a date").help("write it like 2027-03-05");
        }
        noon
    }

    fn flow(&mut self, flow: declared::Flow, file_now: Option<Timestamp>, at: &Pointer) -> Flow {
        let now = self.noon(flow.today, &at.join("today")).or(file_now);
        let (declared, at) = (flow.steps.unwrap_or_default(), at.join("steps"));
        if declared.is_empty() {
            self.report.fault(&at, "a flow needs at least one step");
        }
        let steps = declared.into_iter().enumerate().filter_map(|(index, step)| self.step(step, &at.join(index)));
        Flow {
            name: flow.name.unwrap_or_default(),
            now,
            user: user(flow.user),
            has_forms: flow.forms.unwrap_or_default(),
            lookups: flow.lookups.unwrap_or_default(),
            steps: steps.collect(),
        }
    }

    fn step(&mut self, step: declared::Step, at: &Pointer) -> Option<Step> {
        let mut expected = step.expect.unwrap_or_default();
        // As in a toolset, a word from a fixed set may be written in any case.
        if let Some(Value::String(status)) = expected.get_mut("status") {
            status.make_ascii_lowercase();
        }
        self.check_expected(&expected, &at.join("expect"));
        let input = match (step.say.filter(|said| !said.trim().is_empty()), step.fill, step.press) {
            (Some(said), None, None) => UserInput::Say(said),
            (None, Some(values), None) => UserInput::Fill(values),
            (None, None, Some(Button::Approve)) => UserInput::Approve,
            (None, None, Some(Button::Decline)) => UserInput::Decline,
            (None, None, Some(Button::Cancel)) => UserInput::Cancel,
            _ => {
                if !["say", "fill", "press"].iter().any(|key| self.report.is_dropped(&at.join(key))) {
                    self.report.fault(at, "a step needs one of `say`, `fill` and `press`, and only one");
                }
                return None;
            }
        };
        let responses = match step.respond {
            None => Vec::new(),
            Some(Responses::One(one)) => vec![one],
            Some(Responses::Several(several)) => several,
        };
        let response = |declared: declared::Response| {
            let usual = Response::ok(declared.body.unwrap_or_default());
            Response { status: declared.status.unwrap_or(usual.status), ..usual }
        };
        let start = self.report.places.get(at).map_or(0, |place| place.value.start);
        let line = 1 + self.line_starts.partition_point(|line_start| *line_start <= start);
        Some(Step { line, input, responses: responses.into_iter().map(response).collect(), expected })
    }

    fn check_expected(&mut self, expected: &Arguments, at: &Pointer) {
        let reply = self.reply;
        let keys = || compare::OWN_KEYS.into_iter().chain(reply.keys.iter().map(String::as_str));
        let statuses = || reply.statuses.iter().map(String::as_str);
        for (key, given) in expected {
            let at = at.join(key);
            let is_text = |item: &Value| item.is_string() || item.is_number();
            match key.as_str() {
                _ if !keys().any(|known| known == key) => {
                    let fault = self.report.fault(&at, format!("`{key}` is not a key of `expect`")).on_key();
                    let usual = quoted(["status", "tool", "message", "arguments"].into_iter().chain(compare::OWN_KEYS));
                    fault.suggest(key, keys()).help(format!("the keys are {usual}, and the others of a /chat reply"));
                }
                "status" if !statuses().any(|status| given == status) => {
                    let given = value::text(given);
                    let fault = self.report.fault(&at, format!("`status` can't be `{given}`"));
                    fault.suggest(&given, statuses()).help(format!("it is one of {}", quoted(statuses())));
                }
                "request" | "missing" | "message" | "omits"
                    if given.is_null() || !value::items(given).iter().all(is_text) =>
                {
                    self.report.fault(&at, format!("`{key}` must be text, or a list of texts"));
                }
                "headers" if !given.is_object() => {
                    self.report.fault(&at, "`headers` must be a mapping");
                }
                _ => {}
            }
        }
    }
}

fn user(declared: Option<declared::User>) -> User {
    let declared::User { id, groups, claims } = declared.unwrap_or_default();
    let profile =
        Profile { groups: groups.unwrap_or_default(), claims: claims.unwrap_or_default(), ..Profile::default() };
    User::new(id.as_deref().unwrap_or("tester")).with_profile(profile)
}
