//! Says how sure askback is of a call and of each value.
//!
//! With the reader, the calibrator weighs the evidence. Without it, a call is sure only if every word is explained.
//! Either way, a few things always lead to a question: `doubts` lists them.

mod calibrator;
pub mod doubts;
mod evidence;
mod leftovers;

use askback_core::reading::{Found, Guess, Reading};
use askback_core::toolset::{DEFAULT_THRESHOLD, Deed};
use askback_reader::{Cue, Marks};

use crate::pairing::Pairing;
use crate::pointing::paths;
use crate::unused;
use crate::values::{self, Pick};
pub use evidence::Evidence;
pub use leftovers::Leftovers;

/// The most confidence in what is in doubt. Not even a tool that only reads runs on this.
pub const DOUBTED: f64 = 0.3;
/// The confidence in a call whose every word is explained.
const EXPLAINED: f64 = 0.95;

/// A reading, with what the calibrator was told.
#[derive(Default)]
pub struct Judged {
    pub reading: Reading,
    pub evidence: Option<Evidence>,
    /// Outside its values, the message has a word of the tool's own, as a mere answer to some question would not.
    pub names_tool: bool,
    /// The byte at which the reader sees a second request.
    pub second_request: Option<usize>,
}

/// What was made of a message beside one tool.
pub struct Findings<'a> {
    pub pairing: &'a Pairing<'a>,
    pub marks: &'a Marks,
    pub picks: &'a [Pick],
    /// The tool's share of the chances, among its rivals and "no tool".
    pub tool_share: f64,
    /// The marks are the reader's.
    pub is_learned: bool,
}

/// Whether the plain rules alone, which found `picks`, would run the call.
pub fn is_sure_without_reader(pairing: &Pairing<'_>, picks: &[Pick]) -> bool {
    picks.iter().all(|pick| pick.chance >= DEFAULT_THRESHOLD)
        && !doubts::without_reader(pairing, &Leftovers::new(pairing, picks))
}

/// Whether an imported operation is ordered, and every word is explained. The calibrator has seen no tool with as many
/// optional fields, and takes each for a chance that something was missed.
fn is_plain_operation(findings: &Findings<'_>, leftovers: &Leftovers<'_>, evidence: &Evidence) -> bool {
    let pairing = findings.pairing;
    pairing.open.is_none()
        && pairing.profile.tool.purpose.is_some()
        && !evidence.call.is_doubted
        && leftovers.words.is_empty()
        && leftovers.candidates.is_empty()
        && doubts::is_said_in_its_own_words(pairing, findings.picks, leftovers)
}

pub fn judge(findings: &Findings<'_>) -> Judged {
    let Findings { pairing, picks, .. } = findings;
    let leftovers = Leftovers::new(pairing, picks);
    let evidence = findings.is_learned.then(|| Evidence::new(findings, &leftovers));
    let confidence = match &evidence {
        Some(evidence) if is_plain_operation(findings, &leftovers, evidence) => {
            calibrator::call(&evidence.call).max(EXPLAINED.min(findings.tool_share))
        }
        Some(evidence) => calibrator::call(&evidence.call),
        None if doubts::of_call(findings, &leftovers) || doubts::without_reader(pairing, &leftovers) => DOUBTED,
        None => EXPLAINED.min(findings.tool_share),
    };
    let of_path = paths::found(pairing);
    let is_plain = |pick: &Pick| of_path.get(&pick.field) == Some(&true);
    // "The duplicate of ticket 12" is not ticket 12. A delete that always needs a yes is shown in any case.
    let tool = pairing.profile.tool;
    let always_asks =
        tool.confirm.as_ref().is_some_and(|rule| rule.reads().is_empty() && rule.must_hold(&Default::default()));
    let may_be_another_thing = pairing.open.is_none()
        && !tool.read_only
        && tool.purpose.as_ref().is_some_and(|purpose| purpose.deed != Deed::Delete || !always_asks)
        && !leftovers.words.is_empty()
        && picks.iter().any(is_plain);
    let confidence = if may_be_another_thing { confidence.min(DOUBTED) } else { confidence };
    let found = |pick: &Pick| {
        let field = pairing.profile.fields[pick.field].declared.name.clone();
        let confidence = match &evidence {
            _ if is_plain(pick) && !doubts::of_value(pairing, pick) => EXPLAINED,
            _ if of_path.get(&pick.field) == Some(&false) => DOUBTED,
            Some(evidence) => calibrator::value(&evidence.values[&field]),
            None if doubts::of_value(pairing, pick) => DOUBTED,
            None if pairing.open.is_some() => pick.chance.min(confidence),
            None => pick.chance,
        };
        Found {
            field,
            value: paths::marked_if_a_name(pairing, pick.field, &pick.bytes, &pick.value),
            confidence,
            evidence: Some(pick.bytes.clone()),
        }
    };
    let values = picks.iter().map(found).collect();
    let names_tool = leftovers.tokens(pairing.message).any(|token| pairing.knows(token));
    // A bare value is more likely a late answer than a request, however well it suits the tool.
    let is_bare = !names_tool && leftovers.words.is_empty();
    let in_tool = if is_bare { confidence } else { findings.tool_share.max(confidence) };
    let tools = vec![Guess { tool: pairing.profile.tool.name.clone(), confidence: in_tool }];
    let other_reading = |pick: &Pick| {
        Some((pairing.profile.fields[pick.field].declared.name.clone(), values::other_reading(pairing, pick)?))
    };
    let (unused, other_readings) =
        (unused::phrases(pairing, &leftovers), picks.iter().filter_map(other_reading).collect());
    let mut seconds = findings.marks.cues.iter().filter(|(cue, _)| *cue == Cue::SecondRequest);
    let second_request = seconds.find(|(_, piece)| piece.chance >= DOUBTED).map(|(_, piece)| piece.bytes.start);
    let reading = Reading { tools, confidence, values, unused, other_readings, ..Reading::default() };
    Judged { reading, evidence, names_tool, second_request }
}
