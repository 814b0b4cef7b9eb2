//! The sentences that askback says. Everything below this module speaks in types.

mod values;
