//! The figures that `askback stats` prints and the Insights page draws. A rate is from 0 to 1, or null with no data.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use askback_core::call::{Approach, Medium};
use indexmap::IndexMap;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Measure, Period, Total,
    counts::{ANSWER_TIMES, approach_name, channel_name},
};

/// The most clients in a report.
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
    /// How each tool's calls went.
    pub by_tool: BTreeMap<String, ToolFigures>,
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
    /// Each field that was missing, corrected or left at. Those at which most users left come first.
    pub fields: Vec<FieldFigures>,
    /// The MCP clients that have failed to show a question.
    pub clients: Vec<ClientFigures>,
}

/// How some calls ended: those of one approach, or of one tool.
#[derive(Serialize, JsonSchema)]
#[expect(missing_docs, reason = "most members are named for the ending that they count")]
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
pub struct ToolFigures {
    #[serde(flatten)]
    pub endings: ApproachFigures,
    pub questions_per_finished_call: Option<f64>,
    /// The field at which most of its users left, if any left at one.
    pub most_left_at: Option<String>,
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
    /// Reviews to which the user said no. They were needed.
    pub reviews_rejected: i64,
    /// Of the answered questions and the rejected reviews.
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
    /// Calls in which the user asked for this channel, or used it in place of another.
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
    /// The user left while it was asked for: they refused, or let the question expire.
    pub abandoned: i64,
}

#[derive(Serialize, JsonSchema)]
pub struct ClientFigures {
    pub client: String,
    pub forms: i64,
    pub unseen: i64,
}

/// Totals over all days, of one tool or of all.
#[derive(Default)]
struct Sums<'a>(HashMap<(Measure, &'a str), i64>);

impl<'a> Sums<'a> {
    fn add(&mut self, total: &'a Total) {
        *self.0.entry((total.measure, &total.label)).or_default() += total.sum;
    }

    /// An answer that was sent twice to a tool without effects takes back an abandonment twice.
    fn of(&self, measure: Measure, label: &str) -> i64 {
        self.0.get(&(measure, label)).copied().unwrap_or(0).max(0)
    }

    fn all(&self, measure: Measure) -> i64 {
        self.0.iter().filter(|((other, _), _)| *other == measure).map(|(_, sum)| sum).sum()
    }

    fn questions_per_finished_call(&self) -> Option<f64> {
        rate(self.all(Measure::QuestionsOfCompleted), self.all(Measure::Completed))
    }

    /// How the calls with these approaches ended.
    fn endings(&self, approaches: &[&str]) -> ApproachFigures {
        let count = |measure| approaches.iter().map(|approach| self.of(measure, approach)).sum::<i64>();
        let endings = Measure::ENDINGS.map(count);
        let [completed, failed, unknown, declined, cancelled, abandoned] = endings;
        let (calls, ended) = (count(Measure::Started), endings.iter().sum::<i64>());
        let (share, completion_rate, error_rate) =
            (rate(calls, self.all(Measure::Started)), rate(completed, ended), rate(failed + unknown, ended));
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
        let rejected = self.all(Measure::Rejected);
        let (answered, needless) = (self.all(Measure::Answered), self.all(Measure::Needless));
        Accuracy {
            values_checked: kept + changed,
            values_changed: changed,
            value_accuracy: rate(kept, kept + changed),
            values_run_unchecked: self.all(Measure::Unchecked),
            questions_answered: answered,
            needless_questions: needless,
            reviews_rejected: rejected,
            question_accuracy: rate(answered + rejected - needless, answered + rejected),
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
    for Total { tool, measure, label, sum, .. } in totals {
        let figure: fn(&mut FieldFigures) -> &mut i64 = match measure {
            Measure::FieldMissing => |field| &mut field.missing,
            Measure::FieldCorrected => |field| &mut field.corrected,
            Measure::FieldAbandoned => |field| &mut field.abandoned,
            _ => continue,
        };
        let new = || FieldFigures { tool: tool.clone(), field: label.clone(), ..FieldFigures::default() };
        *figure(fields.entry((tool, label)).or_insert_with(new)) += sum;
    }
    let mut fields: Vec<_> =
        fields.into_values().map(|field| FieldFigures { abandoned: field.abandoned.max(0), ..field }).collect();
    fields.retain(|field| field.missing + field.corrected + field.abandoned > 0);
    fields.sort_by_key(|field| Reverse((field.abandoned, field.corrected, field.missing)));
    fields
}

/// `fields` is in the report's order.
fn by_tool(totals: &[Total], fields: &[FieldFigures]) -> BTreeMap<String, ToolFigures> {
    let mut tools = BTreeMap::<&str, Sums>::new();
    totals.iter().for_each(|total| tools.entry(&total.tool).or_default().add(total));
    tools.retain(|_, sums| sums.all(Measure::Started) > 0);
    let all_calls = tools.values().map(|sums| sums.all(Measure::Started)).sum();
    let figures = |(tool, sums): (&str, Sums)| {
        let endings = sums.endings(&APPROACHES.map(approach_name));
        let most_left_at = fields.iter().find(|field| field.tool == tool && field.abandoned > 0);
        let figures = ToolFigures {
            endings: ApproachFigures { share: rate(endings.calls, all_calls), ..endings },
            questions_per_finished_call: sums.questions_per_finished_call(),
            most_left_at: most_left_at.map(|field| field.field.clone()),
        };
        (tool.to_owned(), figures)
    };
    tools.into_iter().map(figures).collect()
}

impl Report {
    /// The report of `period`, from its totals.
    pub fn new(period: &Period, totals: &[Total]) -> Self {
        let (mut sums, mut days) = (Sums::default(), BTreeMap::new());
        for total in totals {
            sums.add(total);
            if total.measure == Measure::Started {
                let none = || IndexMap::from(APPROACHES.map(|approach| (approach_name(approach).to_owned(), 0)));
                *days.entry(date(total.day)).or_insert_with(none).entry(total.label.clone()).or_default() += total.sum;
            }
        }
        let fields = fields(totals);
        let by_tool = by_tool(totals, &fields);
        let channels = [Medium::Form, Medium::Words, Medium::Page].map(channel_name);
        Self {
            since: period.days.map(|_| date(period.first_day())),
            calls: sums.all(Measure::Started),
            tools: by_tool.iter().map(|(tool, figures)| (tool.clone(), figures.endings.calls)).collect(),
            by_tool,
            days,
            approaches: APPROACHES.map(approach_name).map(|name| (name.to_owned(), sums.endings(&[name]))).into(),
            decision_accuracy: sums.accuracy(),
            preference: channels.map(|name| (name.to_owned(), sums.channel(name))).into(),
            questions_per_finished_call: sums.questions_per_finished_call(),
            time_to_answer: sums.answer_times(),
            fields,
            clients: sums.clients(),
        }
    }
}
