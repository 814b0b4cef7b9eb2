//! Runs every check on one claim, in the message's language.

use std::ops::Range;

use askback_core::reading::Reading;
use askback_core::toolset::Tool;
use askback_core::value;
use serde_json::Map;

use super::quotes::Searchable;
use super::second_opinion::SecondOpinion;
use super::statements::Finder;
use super::values::{self, Checked};
use super::{Claim, Objection, Said, omissions, reservations};
use crate::judging::{Leftovers, doubts};
use crate::languages::Language;
use crate::message::Message;
use crate::pairing::Pairing;
use crate::profile::Profile;
use crate::values::Pick;
use crate::{Extractor, chosen, unused};

/// What is left of a claim.
pub struct Verdict {
    pub values: Vec<Checked>,
    /// What speaks against the call as a whole.
    pub objection: Option<Objection>,
    /// The message has words that are in no value, and that the built-in reader can't judge.
    pub has_unread_words: bool,
    /// The bytes of the phrases that are in no value.
    pub unused: Vec<Range<usize>>,
}

/// Whose claim it is.
#[derive(Clone, Copy)]
pub enum Claimant<'a> {
    /// A model that answers for all of the message. This is the built-in reading of it.
    Reader(&'a Reading),
    /// An agent. Its call may be one step of several, so the rest of the message may be for the others.
    Agent,
}

/// A claim for one tool, on its way to a verdict.
pub struct Trial<'a> {
    pub extractor: &'a Extractor,
    pub said: &'a Said<'a>,
    pub tool: &'a Tool,
    pub claim: &'a Claim,
    pub claimant: Claimant<'a>,
}

impl Trial<'_> {
    pub fn verdict(&self) -> Verdict {
        let text = Searchable::new(self.said.text);
        let is_free = |name: &str| self.tool.field(name).is_some_and(|field| field.options.is_empty());
        let free_text = self.claim.values.iter().filter(|one| is_free(&one.field)).take(values::MOST_CLAIMED);
        let names: Vec<_> = free_text.filter_map(|one| text.places_of_words(one.value.as_str()?).pop()).collect();
        let verdicts =
            Language::of(self.said.text, &names).into_iter().map(|language| self.in_language(Some(language), &text));
        // Where a few words could be Spanish or Portuguese, they must deny nothing in either.
        let telling = verdicts.min_by_key(|verdict| {
            let has_reservation = matches!(verdict.objection, Some(Objection::Denial | Objection::Condition));
            (!has_reservation, verdict.values.iter().filter(|checked| checked.objection.is_some()).count())
        });
        telling.unwrap_or_else(|| self.in_language(None, &text))
    }

    fn in_language(&self, language: Option<&'static Language>, text: &Searchable<'_>) -> Verdict {
        let (said, open, nothing) = (self.said, self.said.context.open, Map::new());
        let message = Message::in_language(said.text, said.context.now, language);
        let mut pairing = Pairing::new(&message, Profile::new(self.tool, open.map_or(&[], |open| open.asked)), open);
        for span in chosen::stating(&pairing, &[], said.given.unwrap_or(&nothing)) {
            pairing.is_accounted[span].fill(true);
        }
        let known = open.map(|open| open.known).or(said.given).unwrap_or(&nothing);
        let mut values = values::check(&Finder { pairing: &pairing, text }, self.claim, known, said.earlier);
        let picks: Vec<Pick> = values.iter().flat_map(|checked| checked.picks.clone()).collect();

        let opinion = SecondOpinion::new(self.extractor, &pairing);
        let seconded: Vec<_> =
            values.iter().map(|checked| self.after_second_opinion(checked, &values, &opinion)).collect();
        values.iter_mut().zip(seconded).for_each(|(checked, objection)| checked.objection = objection);
        let objection = reservations::find(&pairing, &picks)
            .or_else(|| doubts::has_unknown_language(&pairing, &picks).then_some(Objection::UnknownLanguage))
            .or_else(|| opinion.sees_the_reverse(&picks).then_some(Objection::NoRequest))
            .or_else(|| match self.claimant {
                Claimant::Reader(own) => self.to_whole_message(&pairing, &picks, text, &opinion, own),
                Claimant::Agent => to_one_step(&pairing, &picks, &opinion),
            });
        if let Claimant::Reader(_) = self.claimant {
            values.extend(opinion.missed(&values));
        }
        let leftovers = Leftovers::new(&pairing, &picks);
        let has_unread_words = language.is_some() && !leftovers.words.is_empty();
        let mut unused: Vec<_> = self.claim.unused.iter().filter_map(|words| text.places_of(words).pop()).collect();
        // The model knows better which words bear on the request, but may not admit to having left any.
        if unused.is_empty() && objection.is_some() {
            unused = unused::phrases(&pairing, &leftovers);
        }
        Verdict { values, objection, has_unread_words, unused }
    }

    /// The objection to one of `all` the values, once the built-in reader has had its say.
    fn after_second_opinion(
        &self,
        checked: &Checked,
        all: &[Checked],
        opinion: &SecondOpinion<'_>,
    ) -> Option<Objection> {
        match checked.objection {
            Some(Objection::Unquoted) if opinion.seconds(checked) => None,
            // Of several requests the built-in reader sees the first, and an agent may be at another.
            None if matches!(self.claimant, Claimant::Agent)
                && opinion.cues(&[]).contains(&Objection::SecondRequest) =>
            {
                None
            }
            None => opinion.contradicts(checked, all).then_some(Objection::Contradicted),
            objection => objection,
        }
    }

    /// What speaks against taking the claim for all that the message asks.
    fn to_whole_message(
        &self,
        pairing: &Pairing<'_>,
        picks: &[Pick],
        text: &Searchable<'_>,
        opinion: &SecondOpinion<'_>,
        own: &Reading,
    ) -> Option<Objection> {
        let message = pairing.message;
        let is_telling = |bytes: &Range<usize>| {
            message.tokens[message.span(bytes)].iter().any(|token| !token.is_padding() && !pairing.names(token))
        };
        let mut unused = self.claim.unused.iter().filter(|words| !words.trim().is_empty());
        let admits_unused = unused.any(|words| text.places_of(words).first().is_none_or(is_telling));
        let mut stated = self.claim.values.iter().filter(|one| !value::is_blank(&one.value));
        let has_unknown_field = stated.any(|one| self.tool.field(&one.field).is_none());
        let is_request = pairing.open.is_none();
        if is_request && self.said.given.is_none() && opinion.prefers(own) {
            Some(Objection::AnotherTool)
        } else if is_request && opinion.sees_no_request() {
            Some(Objection::NoRequest)
        } else if admits_unused || has_unknown_field || omissions::is_any(pairing, picks, opinion) {
            Some(Objection::LeftOut)
        } else {
            opinion.cues(picks).into_iter().next()
        }
    }
}

/// What speaks against an agent's call, for which the message may have asked among other things.
fn to_one_step(pairing: &Pairing<'_>, picks: &[Pick], opinion: &SecondOpinion<'_>) -> Option<Objection> {
    let cues = opinion.cues(picks);
    let is_left_out =
        !cues.contains(&Objection::SecondRequest) && omissions::is_any_of_its_own(pairing, picks, opinion);
    cues.into_iter().find(|cue| *cue != Objection::SecondRequest).or(is_left_out.then_some(Objection::LeftOut))
}
