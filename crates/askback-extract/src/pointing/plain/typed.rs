//! Gives fields what the parsers found: numbers, dates, addresses and options.

use std::cmp::Reverse;

use askback_core::value;
use askback_reader::FieldMarks;

use super::{GUESSED, MARKED, Marker};
use crate::english::Side;
use crate::parse::{Candidate, Shape};
use crate::profile::FieldProfile;
use crate::values::options_of;

impl Marker<'_> {
    pub(super) fn point_at_typed(&mut self) {
        // A moment comes before its date and its time, and a date before its numbers.
        let mut candidates: Vec<&Candidate> = self.pairing.candidates().collect();
        candidates.sort_by_key(|one| (one.span.start, Reverse(one.span.len())));
        let mut end_of_date = 0;
        for one in candidates {
            let is_part_of_date = one.shape == Shape::Number && one.span.end <= end_of_date;
            if matches!(one.shape, Shape::Date | Shape::Time | Shape::DateTime) {
                end_of_date = end_of_date.max(one.span.end);
            }
            // "$5" is both an amount and a currency.
            if !is_part_of_date && (self.is_free(&one.span) || one.shape == Shape::Currency) {
                self.point_at(one);
            }
        }
    }

    fn point_at(&mut self, one: &Candidate) {
        let pairing = self.pairing;
        let fields = self.open_fields(|position, field| !field.role.is_picked() && field.takes(position, one));
        let Some(&(first, field)) = fields.first() else { return };
        // In "from 10 to 4", 10 is the old value, unless a field is for where something starts.
        if one.shape == Shape::Number
            && pairing.message.back(one.span.start, 1) == "from"
            && fields.iter().all(|(_, field)| field.side.is_none())
        {
            return;
        }
        if let Some(position) = self.labelled(&one.span, &fields) {
            return self.mark(position, one.span.clone(), MARKED);
        }
        let in_question = fields.iter().filter(|(_, field)| pairing.is_in_question(field)).count();
        let named = self.labelled(&one.span, &pairing.fields().collect::<Vec<_>>());
        if in_question == 0 && named.is_some_and(|position| pairing.profile.fields[position].role.is_worded()) {
            return;
        }
        // At a review, a bare value may be for any field of its type.
        let may_go_by_order = pairing.open.is_none() || in_question > 0;
        let is_first_in_line = field.side == Some(Side::Start)
            || fields.get(1).is_some_and(|(_, next)| field.is_required() && !next.is_required());
        let is_plain = fields.len() == 1 || in_question == 1 || (may_go_by_order && is_first_in_line);
        self.mark(first, one.span.clone(), if is_plain { MARKED } else { GUESSED });
    }

    pub(super) fn point_at_options(&mut self, applies: impl Fn(&FieldProfile<'_>) -> bool) {
        for (position, field) in self.open_fields(|_, field| field.role.is_picked() && applies(field)) {
            let is_asked = self.pairing.is_asked(field);
            // A currency is part of its amount, and a yes is a move too.
            let is_available = |one: &&Candidate| self.is_free(&one.span) || one.shape == Shape::Currency || is_asked;
            let mentions: Vec<_> = self.pairing.mentions(position).filter(is_available).collect();
            let Some(first) = mentions.first() else { continue };
            // Two fields may have the same option, as a severity and a priority both have "high".
            let is_mentioned = |position: usize, _: &FieldProfile<'_>| {
                self.pairing.mentions(position).any(|one| one.span == first.span)
            };
            let rivals = self.open_fields(is_mentioned);
            let named = self.labelled(&first.span, &rivals);
            if named.is_some_and(|named| named != position) {
                continue;
            }
            let is_only_one = field.declared.list || mentions.iter().all(|other| other.value == first.value);
            let is_plainly_its_own = (rivals.len() == 1 || named.is_some()) && !first.inexact && !first.ambiguous;
            let chance = if is_only_one && (is_asked || is_plainly_its_own) { MARKED } else { GUESSED };
            let meant = value::items(&first.value).first();
            let options =
                options_of(field).iter().map(|option| if meant == Some(option) { chance } else { 0.0 }).collect();
            self.fields[position] = FieldMarks { not_stated: 0.0, options, ..FieldMarks::default() };
            mentions.iter().for_each(|one| self.is_used[one.span.clone()].fill(true));
        }
    }
}
