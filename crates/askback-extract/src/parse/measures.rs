//! Numbers that only a field makes sense of: another unit converted to its own, and an ordinal beside its name.

use askback_core::toolset::Kind;

use super::{Candidate, Shape, numbers};
use crate::english::stem;
use crate::pairing::Pairing;
use crate::profile::{FieldProfile, Role};

/// Each unit's size in the smallest or the standard unit of its measure.
const SIZES: &[(&str, f64)] = &[
    ("millisecond", 0.001),
    ("second", 1.0),
    ("minute", 60.0),
    ("hour", 3600.0),
    ("day", 86_400.0),
    ("week", 604_800.0),
    ("month", 2_592_000.0),
    ("year", 31_536_000.0),
    ("millimeter", 0.001),
    ("centimeter", 0.01),
    ("meter", 1.0),
    ("kilometer", 1000.0),
    ("inch", 0.0254),
    ("foot", 0.3048),
    ("mile", 1609.344),
    ("milligram", 0.001),
    ("gram", 1.0),
    ("kilogram", 1000.0),
    ("ton", 1_000_000.0),
    ("ounce", 28.349_523_125),
    ("lb", 453.592_37),
    ("milliliter", 1.0),
    ("liter", 1000.0),
    ("byte", 1.0),
    ("kilobyte", 1024.0),
    ("megabyte", 1_048_576.0),
    ("gigabyte", 1_073_741_824.0),
    ("terabyte", 1_099_511_627_776.0),
];

/// How many of `to` make one `from`, where both measure the same thing.
pub fn ratio(from: &str, to: &str) -> Option<f64> {
    let size = |unit: &str| SIZES.iter().find(|(name, _)| *name == unit).map(|(_, size)| *size);
    match (from, to) {
        ("year", "month") => Some(12.0),
        ("month", "year") => Some(1.0 / 12.0),
        _ => Some(size(from)? / size(to)?),
    }
}

/// Every such number, tied to its field.
pub fn all(pairing: &Pairing<'_>) -> Vec<Candidate> {
    let message = pairing.message;
    let mut found = Vec::new();
    for (position, field) in pairing.fields().filter(|(_, field)| field.role == Role::Number) {
        let converted = message.typed.iter().filter_map(|one| converted(pairing, field, one));
        let ranked = (0..message.tokens.len()).filter_map(|at| ranked(pairing, field, at));
        found.extend(converted.chain(ranked).map(|one| Candidate { field: Some(position), ..one }));
    }
    found
}

fn converted(pairing: &Pairing<'_>, field: &FieldProfile<'_>, one: &Candidate) -> Option<Candidate> {
    const PRECISION: f64 = 1e6;
    let last = pairing.message.word(one.span.end - 1);
    let (measure, said) = one.unit.or(matches!(last, "pound" | "pounds").then_some(("mass", "lb")))?;
    let number = one.value.as_f64()?;
    let (number, doubt) = if measure == "share" && takes_fraction(field) {
        (number / 100.0, false)
    } else {
        let (_, own) = field.unit.filter(|(own_measure, _)| *own_measure == measure)?;
        let is_taken = one.unit.is_some() && pairing.fields().any(|(_, other)| other.unit == one.unit);
        let is_long = |unit| matches!(unit, "month" | "year");
        // A month has no fixed number of days, a gigabyte has two sizes, and "5m" may be millions or minutes.
        let doubt = is_long(said) != is_long(own) || measure == "data" || last == "m";
        (number * ratio(said, own).filter(|_| !is_taken)?, doubt)
    };
    let exact = Some((number * PRECISION).round() / PRECISION).filter(|exact| exact.is_finite())?;
    let value = if field.declared.kind == Kind::Integer { exact.round() } else { exact };
    let is_lossy = value != exact || (value == 0.0) != (number == 0.0);
    let candidate = Candidate::new(one.span.clone(), Shape::Number, numbers::json(value));
    Some(Candidate { unit: field.unit, ..candidate }.doubted(one.ambiguous || doubt || is_lossy))
}

/// Whether the field wants 5% as 0.05.
fn takes_fraction(field: &FieldProfile<'_>) -> bool {
    let description = field.declared.description.to_lowercase();
    let phrases = ["as a decimal", "in decimal", "decimal form", "fraction", "between 0 and 1.", "from 0 to 1."];
    field.declared.schema["maximum"].as_f64() == Some(1.0)
        || phrases.iter().any(|phrase| format!("{description}.").contains(phrase))
}

/// "The 3rd floor" for a field named floor, or a bare "third" when the field was asked for.
fn ranked(pairing: &Pairing<'_>, field: &FieldProfile<'_>, at: usize) -> Option<Candidate> {
    let message = pairing.message;
    let (place, end) = numbers::ordinal(message, at).filter(|_| field.unit.is_none())?;
    let is_named = message.tokens.get(end).is_some_and(|next| next.stems.iter().any(|s| field.label.contains(s)));
    let is_bare = at == message.skip(0, "the") && message.skip(end, ". !") == message.tokens.len();
    let is_answer = is_bare && pairing.is_asked(field) && pairing.asked_count() == 1;
    // An index may count from nought.
    let is_index = field.label.contains(&stem("index"));
    (is_named || is_answer).then(|| Candidate::new(at..end, Shape::Number, place).doubted(is_index))
}
