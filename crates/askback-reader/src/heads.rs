//! The small layers on top of the encoder, which turn its states into marks. `training/reader/network.py` has the same.
//!
//! Training points at spans of up to 48 pieces. Here any length counts, since a span's two ends are scored apart.

use crate::algebra::{Linear, TwoLayers, WIDTH, add, add_product, columns, gelu, mean, softmax};
use crate::layout::{FieldPlace, Layout, MessagePieces};
use crate::marks::{Chance, Cue, FieldMarks, Marks};
use crate::weights::Weights;

/// There are many spans and one "not stated", so spans begin lower.
const SPAN_HANDICAP: f32 = 4.0;
/// A span or a cue with less chance than this is left out.
const LEAST_CHANCE: f32 = 1e-4;
const MOST_SPANS: usize = 32;

pub struct Heads {
    glance: TwoLayers,
    tool: TwoLayers,
    cues: TwoLayers,
    not_stated: TwoLayers,
    option: TwoLayers,
    field_view: Linear,
    token_view: Linear,
    pair: Linear,
    queries: Linear,
}

/// A token's scores for one field: as the first of its value, as the last, and as any of its words.
struct TokenScores {
    first: f32,
    last: f32,
    claim: f32,
}

impl Heads {
    pub fn load(weights: &mut Weights) -> anyhow::Result<Self> {
        let mut two_layers = |name: &str| TwoLayers::load(weights, &format!("{name}.0"), &format!("{name}.2"));
        Ok(Self {
            glance: two_layers("glance")?,
            tool: two_layers("tool")?,
            cues: two_layers("cues")?,
            not_stated: two_layers("not_stated")?,
            option: two_layers("option")?,
            field_view: Linear::load(weights, "field_view")?,
            token_view: Linear::load(weights, "token_view")?,
            pair: Linear::load(weights, "pair")?,
            queries: Linear::load(weights, "queries")?,
        })
    }

    /// The tool's first score, from the states of a lower layer.
    pub fn glance(&self, states: &[f32], layout: &Layout) -> f32 {
        self.glance.apply(&summary(states, layout))[0]
    }

    pub fn marks(&self, states: &[f32], layout: &Layout, message: &MessagePieces<'_>) -> Marks {
        let said = &states[..layout.message.end * WIDTH];
        let views = self.token_view.apply(said);
        let score = |place: &FieldPlace| self.token_scores(&mean(states, &place.tokens), said, &views);
        let scores: Vec<_> = layout.fields.iter().map(score).collect();
        let answer = |(place, scores): (_, &Vec<_>)| self.answers(states, place, scores, message);
        let mut fields: Vec<_> = layout.fields.iter().zip(&scores).map(answer).collect();

        let mut cues = Vec::new();
        let mut classes = self.cues.apply(said);
        let tokens = message.places.iter().zip(classes.chunks_mut(Cue::ALL.len() + 1)).enumerate();
        for (at, (bytes, classes)) in tokens.filter(|(_, (bytes, _))| !bytes.is_empty()) {
            let here = |chance: f32| Chance { bytes: bytes.clone(), chance: chance.into() };
            // The first class is that of a token in no cue.
            softmax(classes);
            let likely = Cue::ALL.into_iter().zip(&classes[1..]).filter(|(_, chance)| **chance >= LEAST_CHANCE);
            cues.extend(likely.map(|(cue, chance)| (cue, here(*chance))));
            // Fields compete for the token, and "no field" scores 0.
            let mut claims: Vec<f32> = scores.iter().map(|scores| scores[at].claim).chain([0.0]).collect();
            softmax(&mut claims);
            fields.iter_mut().zip(claims).for_each(|(field, chance)| field.claims.push(here(chance)));
        }
        let tool = self.tool.apply(&summary(states, layout))[0].into();
        Marks { tool, fields, cues, unread: message.unread.clone() }
    }

    fn token_scores(&self, field: &[f32], said: &[f32], views: &[f32]) -> Vec<TokenScores> {
        let field_view = self.field_view.apply(field);
        let mut pairs = views.to_vec();
        pairs.chunks_mut(field_view.len()).for_each(|view| add(view, &field_view, 1.0));
        let mut scores = self.pair.apply(&gelu(pairs));
        let queries = self.queries.apply(field);
        let (said, queries) = (columns(said, WIDTH, 0, WIDTH), columns(&queries, WIDTH, 0, WIDTH));
        add_product(&mut scores, said, queries.transposed(), 1.0 / (WIDTH as f32).sqrt());
        scores.as_chunks().0.iter().map(|&[first, last, claim]| TokenScores { first, last, claim }).collect()
    }

    /// The chances that the field is not stated, and of each of its options or else of each span.
    fn answers(
        &self,
        states: &[f32],
        place: &FieldPlace,
        tokens: &[TokenScores],
        message: &MessagePieces<'_>,
    ) -> FieldMarks {
        let field = mean(states, &place.tokens);
        let mut scores = self.not_stated.apply(&field);
        for option in &place.options {
            scores.extend(self.option.apply(&[mean(states, option), field.clone()].concat()));
        }
        let mut spans = Vec::new();
        if place.options.is_empty() {
            let words = 1..message.places.len() - 1;
            let ends: Vec<_> = words.clone().filter(|at| !message.is_inside_word(message.places[*at].end)).collect();
            for first in words.filter(|at| !message.is_inside_word(message.places[*at].start)) {
                for &last in ends.iter().filter(|last| **last >= first) {
                    spans.push(message.places[first].start..message.places[last].end);
                    scores.push(tokens[first].first + tokens[last].last - SPAN_HANDICAP);
                }
            }
        }
        softmax(&mut scores);
        let (options, of_spans) = scores[1..].split_at(place.options.len());
        let likely = spans.into_iter().zip(of_spans).filter(|(_, chance)| **chance >= LEAST_CHANCE);
        let mut spans: Vec<_> = likely.map(|(bytes, chance)| Chance { bytes, chance: f64::from(*chance) }).collect();
        spans.sort_by(|one, other| other.chance.total_cmp(&one.chance));
        spans.truncate(MOST_SPANS);
        let options = options.iter().copied().map(f64::from).collect();
        FieldMarks { not_stated: scores[0].into(), options, spans, claims: Vec::new() }
    }
}

/// What a tool is scored by: the first state, the tool's mean state, and how that agrees with the message's.
fn summary(states: &[f32], layout: &Layout) -> Vec<f32> {
    let tool = mean(states, &layout.tool);
    let agreement = tool.iter().zip(mean(states, &layout.message)).map(|(one, other)| one * other).collect();
    [states[..WIDTH].to_vec(), tool, agreement].concat()
}
