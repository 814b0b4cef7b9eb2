//! The figures that `askback stats` prints and the Insights page draws. A rate is from 0 to 1, or null with no data.

use std::collections::{BTreeMap, HashMap};

use askback_core::call::{Approach, Medium};
use indexmap::IndexMap;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Measure, Period, Total,
    counts::{ANSWER_TIMES, approach_name, channel_name},
};

/// The most fields, and the most clients, in a report.
const MOST_LISTED: usize = 50;
const APPROACHES: [Approach; 3] = [Approach::LlmOnly, Approach::LlmFollowup, Approach::McpElicitation];

/// How the calls of a period went.
#[derive(Serialize, JsonSchema)]
pub struct Report {
    /// The first day, if the period has one.
    pub since: Option<String>,
    /// The calls that began in the period.
    pub calls: i64,
    /// Calls by tool.
    pub tools: BTreeMap<String, i64>,
    /// Calls by day and approach.
    pub days: BTreeMap<String, IndexMap<String, i64>>,
    /// By a call's first decision.
    pub approaches: IndexMap<String, ApproachFigures>,
    /// How often extracted values were right, and questions needed.
    pub decision_accuracy: Accuracy,
    /// Questions by channel.
    pub preference: IndexMap<String, ChannelFigures>,
    /// Of the calls that succeeded.
    pub questions_per_finished_call: Option<f64>,
    /// From a question to its answer.
    pub time_to_answer: AnswerTimes,
    /// The fields most often missing, corrected or abandoned.
    pub fields: Vec<FieldFigures>,
    /// The MCP clients that have failed to show a question.
    pub clients: Vec<ClientFigures>,
}

#[derive(Serialize, JsonSchema)]
pub struct ApproachFigures {
    pub calls: i64,
    pub completed: i64,
    pub failed: i64,
    pub unknown: i64,
    pub declined: i64,
    pub cancelled: i64,
    /// Its question expired.
    pub abandoned: i64,
    pub open: i64,
    pub share: Option<f64>,
    /// Of the calls that have ended.
    pub completion_rate: Option<f64>,
    /// Failed or unknown, of the calls that have ended.
    pub error_rate: Option<f64>,
}

#[derive(Serialize, JsonSchema)]
pub struct Accuracy {
    /// Extracted values that a user was shown, or corrected.
    pub values_checked: i64,
    pub values_changed: i64,
    pub value_accuracy: Option<f64>,
    /// Nobody knows whether these were right.
    pub values_run_unchecked: i64,
    pub questions_answered: i64,
    pub needless_questions: i64,
    pub question_accuracy: Option<f64>,
}

#[derive(Serialize, JsonSchema)]
pub struct ChannelFigures {
    pub asked: i64,
    pub answered: i64,
    pub refused: i64,
    pub abandoned: i64,
    /// The client never showed it.
    pub unseen: i64,
    /// The user asked for this channel, or used it in place of another.
    pub chosen: i64,
}

#[derive(Serialize, JsonSchema)]
pub struct AnswerTimes {
    pub answers: i64,
    pub mean_seconds: Option<f64>,
    pub buckets: Vec<AnswerBucket>,
}

#[derive(Serialize, JsonSchema)]
pub struct AnswerBucket {
    pub up_to_seconds: Option<i64>,
    pub answers: i64,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct FieldFigures {
    pub tool: String,
    pub field: String,
    /// Absent, unsure or rejected when a question was put.
    pub missing: i64,
    pub corrected: i64,
    pub abandoned: i64,
}

#[derive(Serialize, JsonSchema)]
pub struct ClientFigures {
    pub client: String,
    pub forms: i64,
    pub unseen: i64,
}

/// Totals over all tools and days.
struct Sums<'a>(HashMap<(Measure, &'a str), i64>);

impl Sums<'_> {
    /// An answer that was sent twice to a tool without effects takes back an abandonment twice.
    fn of(&self, measure: Measure, label: &str) -> i64 {
        self.0.get(&(measure, label)).copied().unwrap_or(0).max(0)
    }

    fn all(&self, measure: Measure) -> i64 {
        self.0.iter().filter(|((other, _), _)| *other == measure).map(|(_, sum)| sum).sum()
    }

    fn approach(&self, name: &str) -> ApproachFigures {
        use Measure::{Abandoned, Cancelled, Completed, Declined, Failed, Started, Unknown};
        let endings =
            [Completed, Failed, Unknown, Declined, Cancelled, Abandoned].map(|measure| self.of(measure, name));
        let [completed, failed, unknown, declined, cancelled, abandoned] = endings;
        let (calls, ended) = (self.of(Started, name), endings.iter().sum::<i64>());
        let (share, completion_rate, error_rate) =
            (rate(calls, self.all(Started)), rate(completed, ended), rate(failed + unknown, ended));
        let open = (calls - ended).max(0);
        ApproachFigures {
            calls,
            completed,
            failed,
            unknown,
            declined,
            cancelled,
            abandoned,
            open,
            share,
            completion_rate,
            error_rate,
        }
    }

    fn channel(&self, name: &str) -> ChannelFigures {
        use Measure::{Answered, Asked, Chosen, Left, Refused, Unseen};
        let [asked, answered, refused, abandoned, unseen, chosen] =
            [Asked, Answered, Refused, Left, Unseen, Chosen].map(|m| self.of(m, name));
        ChannelFigures { asked, answered, refused, abandoned, unseen, chosen }
    }

    fn accuracy(&self) -> Accuracy {
        let (kept, changed) = (self.all(Measure::Kept), self.all(Measure::Changed));
        let (answered, needless) = (self.all(Measure::Answered), self.all(Measure::Needless));
        Accuracy {
            values_checked: kept + changed,
            values_changed: changed,
            value_accuracy: rate(kept, kept + changed),
            values_run_unchecked: self.all(Measure::Unchecked),
            questions_answered: answered,
            needless_questions: needless,
            question_accuracy: rate(answered - needless, answered),
        }
    }

    fn answer_times(&self) -> AnswerTimes {
        let (answers, bounds) = (self.all(Measure::Answered), ANSWER_TIMES.map(Some).into_iter().chain([None]));
        let bucket = |(at, up_to_seconds): (usize, _)| AnswerBucket {
            up_to_seconds,
            answers: self.of(Measure::AnswerTime, &at.to_string()),
        };
        let mean_seconds = rate(self.all(Measure::AnswerMilliseconds), answers * 1000);
        AnswerTimes { answers, mean_seconds, buckets: bounds.enumerate().map(bucket).collect() }
    }

    fn clients(&self) -> Vec<ClientFigures> {
        let unseen = self.0.iter().filter(|((measure, _), _)| *measure == Measure::ClientUnseen);
        let figures = |((_, client), unseen): (&(Measure, &str), &i64)| ClientFigures {
            client: (*client).into(),
            forms: self.of(Measure::ClientForms, client),
            unseen: *unseen,
        };
        let mut clients: Vec<_> = unseen.map(figures).collect();
        clients.sort_by(|one, other| (other.unseen, &one.client).cmp(&(one.unseen, &other.client)));
        clients.truncate(MOST_LISTED);
        clients
    }
}

fn rate(part: i64, whole: i64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

fn date(day: i64) -> String {
    Timestamp::from_second(day * 86_400).unwrap_or_default().strftime("%Y-%m-%d").to_string()
}

fn fields(totals: &[Total]) -> Vec<FieldFigures> {
    let mut fields = BTreeMap::new();
    for Total { tool, measure, label, sum, .. } in totals.iter().filter(|total| total.sum > 0) {
        let figure: fn(&mut FieldFigures) -> &mut i64 = match measure {
            Measure::FieldMissing => |field| &mut field.missing,
            Measure::FieldCorrected => |field| &mut field.corrected,
            Measure::FieldAbandoned => |field| &mut field.abandoned,
            _ => continue,
        };
        let new = || FieldFigures { tool: tool.clone(), field: label.clone(), ..FieldFigures::default() };
        *figure(fields.entry((tool, label)).or_insert_with(new)) += sum;
    }
    let mut fields: Vec<_> = fields.into_values().collect();
    fields.sort_by_key(|field| -(field.missing + field.corrected + field.abandoned));
    fields.truncate(MOST_LISTED);
    fields
}

impl Report {
    /// The report of `period`, from its totals.
    pub fn new(period: &Period, totals: &[Total]) -> Self {
        let (mut sums, mut tools, mut days) = (Sums(HashMap::new()), BTreeMap::new(), BTreeMap::new());
        for total in totals {
            *sums.0.entry((total.measure, &total.label)).or_default() += total.sum;
            if total.measure == Measure::Started {
                *tools.entry(total.tool.clone()).or_default() += total.sum;
                let none = || IndexMap::from(APPROACHES.map(|approach| (approach_name(approach).to_owned(), 0)));
                *days.entry(date(total.day)).or_insert_with(none).entry(total.label.clone()).or_default() += total.sum;
            }
        }
        let channels = [Medium::Form, Medium::Words, Medium::Page].map(channel_name);
        Self {
            since: period.days.map(|_| date(period.first_day())),
            calls: sums.all(Measure::Started),
            tools,
            days,
            approaches: APPROACHES.map(approach_name).map(|name| (name.to_owned(), sums.approach(name))).into(),
            decision_accuracy: sums.accuracy(),
            preference: channels.map(|name| (name.to_owned(), sums.channel(name))).into(),
            questions_per_finished_call: rate(sums.all(Measure::QuestionsOfCompleted), sums.all(Measure::Completed)),
            time_to_answer: sums.answer_times(),
            fields: fields(totals),
            clients: sums.clients(),
        }
    }
}
