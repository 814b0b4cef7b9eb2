//! Points at values without the reader: by their types, their quotation marks and the field names beside them.

mod replies;
mod text;
mod tools;
mod typed;

use askback_reader::{Chance, FieldMarks, Marks};

use crate::english::{self, Class};
use crate::pairing::Pairing;
use crate::profile::{FieldProfile, Role};
use crate::tokens::{Span, Token};

/// The chance of a value that is plainly marked, of one that is likely, and of a guess.
const MARKED: f64 = 0.95;
const LIKELY: f64 = 0.6;
const GUESSED: f64 = 0.3;
/// What may stand between a field's name and its value.
const LINKS: &str = ": = is 's of to be should as";
/// Small words that a name may have inside it.
const JOINTS: &str = "of the and & 's de van von der den bin";

/// A field, with its position.
type Placed<'a> = (usize, &'a FieldProfile<'a>);

/// The marks so far, and the tokens that they have used.
struct Marker<'a> {
    pairing: &'a Pairing<'a>,
    fields: Vec<FieldMarks>,
    is_used: Vec<bool>,
}

/// The surest ways of finding a value come first, and each uses up its words.
pub fn point(pairing: &Pairing<'_>) -> Marks {
    let fields = super::nothing_stated(pairing);
    let mut marker = Marker { pairing, fields, is_used: pairing.is_accounted.clone() };
    let mut of_path = Marks { fields: std::mem::take(&mut marker.fields), ..Marks::default() };
    super::paths::point(pairing, &mut of_path);
    for span in of_path.fields.iter().flat_map(|field| &field.spans) {
        marker.is_used[pairing.message.span(&span.bytes)].fill(true);
    }
    super::searches::find(pairing).into_iter().for_each(|search| marker.is_used[search.cue] = true);
    marker.fields = of_path.fields;
    marker.point_at_labelled_text();
    marker.point_at_whole_reply(|field| field.role == Role::Prose || field.declared.list);
    marker.point_at_quotations();
    // "2" is the second option, if options were offered, and not some other field's number.
    marker.point_at_options(|field| pairing.is_asked(field));
    marker.point_at_typed();
    marker.point_at_options(|_| true);
    marker.point_at_whole_reply(|_| true);
    marker.point_at_names();
    Marks { tool: tools::score(pairing), fields: marker.fields, ..Marks::default() }
}

impl<'a> Marker<'a> {
    /// The fields that have no value yet and are `wanted`: those in question first, then the required ones.
    fn open_fields(&self, wanted: impl Fn(usize, &FieldProfile<'_>) -> bool) -> Vec<Placed<'a>> {
        let pairing = self.pairing;
        let is_open =
            |(position, field): &Placed<'_>| self.fields[*position].not_stated > 0.0 && wanted(*position, field);
        let mut fields: Vec<_> = pairing.fields().filter(is_open).collect();
        fields.sort_by_key(|(_, field)| (!pairing.is_in_question(field), !field.is_required()));
        fields
    }

    fn is_free(&self, span: &Span) -> bool {
        !span.is_empty() && !self.is_used[span.clone()].contains(&true)
    }

    /// Gives `span` to a field. A list also gets the items that commas and "and" join to it.
    fn mark(&mut self, position: usize, mut span: Span, chance: f64) {
        let (message, field) = (self.pairing.message, &self.pairing.profile.fields[position]);
        let is_item =
            |token: &Token| token.class == Class::Content && (token.is_numeric() || field.role != Role::Number);
        loop {
            let next = message.skip(span.end, ", ; and &");
            if !field.declared.list
                || next == span.end
                || !message.tokens.get(next).is_some_and(is_item)
                || self.is_used[next]
            {
                break;
            }
            span.end = next + 1;
        }
        let spans = vec![Chance { bytes: message.bytes(&span), chance }];
        self.fields[position] = FieldMarks { not_stated: 0.0, spans, ..FieldMarks::default() };
        self.is_used[span].fill(true);
    }

    /// Of `fields`, the only one that the words before `span`, or the word after a number, name best.
    fn labelled(&self, span: &Span, fields: &[Placed<'_>]) -> Option<usize> {
        let message = self.pairing.message;
        let before = message.skip_back(span.start, LINKS);
        let follows_a_name =
            message.tokens.get(before).is_some_and(|token| fields.iter().any(|(_, field)| field.is_named_by(token)));
        let naming = |field: &FieldProfile<'_>| {
            let names = |at: usize| message.tokens.get(at).is_some_and(|token| field.is_named_by(token));
            let signs = [
                names(before),
                names(before) && names(before.wrapping_sub(1)),
                names(span.end) && message.tokens[span.end - 1].is_numeric(),
                !follows_a_name && field.side.is_some() && field.side == english::side_of(message.back(span.start, 1)),
            ];
            signs.into_iter().filter(|sign| *sign).count()
        };
        let most = fields.iter().map(|(_, field)| naming(field)).max().filter(|most| *most > 0)?;
        let mut best = fields.iter().filter(|(_, field)| naming(field) == most);
        best.next().filter(|_| best.next().is_none()).map(|(position, _)| *position)
    }

    /// `span`, without the marks and courtesies at its end.
    fn trimmed(&self, mut span: Span) -> Span {
        while !span.is_empty() && self.pairing.message.is(span.end - 1, ". , ! ; \n please thanks") {
            span.end -= 1;
        }
        span.start.min(span.end)..span.end
    }
}
