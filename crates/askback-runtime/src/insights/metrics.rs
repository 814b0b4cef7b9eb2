//! This process's sums as Prometheus counters. Every label is a tool's name or one of a few fixed words.

use std::sync::atomic::AtomicU64;

use prometheus_client::{
    metrics::{counter::Counter, family::Family},
    registry::Registry,
};

use super::{Key, Measure, NO_TOOL};

type Labels = Vec<(&'static str, String)>;

pub(super) struct Metrics {
    registry: Registry,
    started: Family<Labels, Counter>,
    ended: Family<Labels, Counter>,
    asked: Family<Labels, Counter>,
    closed: Family<Labels, Counter>,
    needless: Family<Labels, Counter>,
    values: Family<Labels, Counter>,
    seconds: Family<Labels, Counter<f64, AtomicU64>>,
}

impl Default for Metrics {
    fn default() -> Self {
        let mut registry = Registry::with_prefix("askback");
        let mut counter = |name, help| {
            let family = Family::<Labels, Counter>::default();
            registry.register(name, help, family.clone());
            family
        };
        let started = counter("calls", "Calls started, by their first decision");
        let ended = counter("call_endings", "Calls ended, by their first decision and how they ended");
        let asked = counter("questions", "Questions put");
        let closed = counter("question_endings", "Questions closed, by what the user did");
        let needless = counter("needless_questions", "Questions whose values all came back unchanged");
        let values = counter("extracted_values", "Extracted values, by what the user did with them");
        let seconds = Family::default();
        registry.register("answer_seconds", "Time that users took to answer", seconds.clone());
        Self { registry, started, ended, asked, closed, needless, values, seconds }
    }
}

impl Metrics {
    pub fn add(&self, key: Key, amount: i64) {
        let Ok(amount) = u64::try_from(amount) else { return };
        // A counter can't go down, so a call counts as started under no tool only once it has ended there.
        if key.tool == NO_TOOL && key.measure == Measure::Started {
            return;
        }
        if key.tool == NO_TOOL && Measure::ENDINGS.contains(&key.measure) {
            self.started
                .get_or_create(&vec![("tool", key.tool.clone()), ("approach", key.label.clone())])
                .inc_by(amount);
        }
        let (family, by, result) = match key.measure {
            Measure::Started => (&self.started, Some("approach"), None),
            Measure::Completed => (&self.ended, Some("approach"), Some("completed")),
            Measure::Failed => (&self.ended, Some("approach"), Some("failed")),
            Measure::Unknown => (&self.ended, Some("approach"), Some("unknown")),
            Measure::Declined => (&self.ended, Some("approach"), Some("declined")),
            Measure::Cancelled => (&self.ended, Some("approach"), Some("cancelled")),
            Measure::Abandoned => (&self.ended, Some("approach"), Some("abandoned")),
            Measure::Asked => (&self.asked, Some("channel"), None),
            Measure::Answered => (&self.closed, Some("channel"), Some("answered")),
            Measure::Refused => (&self.closed, Some("channel"), Some("refused")),
            Measure::Unseen => (&self.closed, Some("channel"), Some("unseen")),
            Measure::Left => (&self.closed, Some("channel"), Some("abandoned")),
            Measure::Needless => (&self.needless, Some("channel"), None),
            Measure::Kept => (&self.values, None, Some("kept")),
            Measure::Changed => (&self.values, None, Some("changed")),
            Measure::Unchecked => (&self.values, None, Some("unchecked")),
            Measure::AnswerMilliseconds => {
                self.seconds
                    .get_or_create(&vec![("tool", key.tool), ("channel", key.label)])
                    .inc_by(amount as f64 / 1000.0);
                return;
            }
            _ => return,
        };
        let labels =
            [Some(("tool", key.tool)), by.map(|by| (by, key.label)), result.map(|word| ("result", word.into()))];
        family.get_or_create(&labels.into_iter().flatten().collect()).inc_by(amount);
    }

    pub fn encode(&self) -> String {
        let mut text = String::new();
        // Writing to a string can't fail.
        prometheus_client::encoding::text::encode(&mut text, &self.registry).ok();
        // The library writes OpenMetrics, which names a counter without its suffix. Every scraper reads the older form.
        let lines =
            text.lines().filter(|line| *line != "# EOF").map(
                |line| match line.splitn(4, ' ').collect::<Vec<_>>()[..] {
                    ["#", kind, name, rest] => format!("# {kind} {name}_total {rest}\n"),
                    _ => format!("{line}\n"),
                },
            );
        lines.collect()
    }
}
