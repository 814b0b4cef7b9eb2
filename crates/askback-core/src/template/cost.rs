//! Charges a template for the work that minijinja would charge for too late, once the result is in memory.

use minijinja::{
    Error, ErrorKind, State, Value,
    value::{Rest, ValueKind, ValueOrKwargs},
};

/// What each value counts for, besides its text.
const BYTES_PER_VALUE: usize = 32;
/// minijinja's own rate.
pub(super) const BYTES_PER_FUEL: usize = 64;
/// How deeply a value may nest.
pub(super) const MAX_DEPTH: usize = 128;
/// The most that a value may hold, with each part counted as often as it appears.
const MAX_SIZE: usize = 8 << 20;

/// The `format` filter, in which each field can repeat any of the arguments.
pub(super) fn format(state: &mut State, text: &Value, arguments: Rest<ValueOrKwargs>) -> Result<Value, Error> {
    let values = Rest(arguments.0.clone()).into_values();
    let fields = text.as_str().unwrap_or_default().matches('%').count();
    pay(state, fields.saturating_mul(size_of(&values)?))?;
    minijinja::filters::format(state, text, arguments)
}

/// Pays for the most that `text.method(arguments)` can give.
pub(super) fn pay_for_method(state: &State, text: &str, method: &str, arguments: &[Value]) -> Result<(), Error> {
    match method {
        "join" => pay(state, size_of(arguments)?),
        "format" => {
            let size = size_of(arguments)?;
            let fields = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
            let bytes = fields.fold(0_usize, |bytes, field| {
                let numbers = field.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty());
                let widths = numbers.map(|digits| digits.parse().unwrap_or(usize::MAX));
                widths.chain([size]).fold(bytes, usize::saturating_add)
            });
            pay(state, bytes)
        }
        _ => Ok(()),
    }
}

pub(super) fn pay(state: &State, bytes: usize) -> Result<(), Error> {
    state.consume_fuel((bytes / BYTES_PER_FUEL) as u64)
}

/// The bytes that `values` would take if no part were shared. It fails past [`MAX_SIZE`].
pub(super) fn size_of(values: &[Value]) -> Result<usize, Error> {
    let mut room = MAX_SIZE;
    values.iter().try_for_each(|value| measure(value, 0, &mut room))?;
    Ok(MAX_SIZE - room)
}

fn measure(value: &Value, depth: usize, room: &mut usize) -> Result<(), Error> {
    let size = BYTES_PER_VALUE + value.as_str().map_or(0, str::len);
    *room = room.checked_sub(size).filter(|_| depth <= MAX_DEPTH).ok_or(ErrorKind::OutOfFuel)?;
    match value.kind() {
        ValueKind::Seq | ValueKind::Iterable => value.try_iter()?.try_for_each(|item| measure(&item, depth + 1, room)),
        ValueKind::Map => value.try_iter().into_iter().flatten().try_for_each(|key| {
            measure(&key, depth + 1, room)?;
            measure(&value.get_item(&key)?, depth + 1, room)
        }),
        _ => Ok(()),
    }
}
