//! The extractor, through its public interface.

mod cases;
mod chosen;
mod corrections;
mod desk;
mod held_out;
mod meaning;
mod misreadings;
mod notations;
mod replies;
mod requests;
mod robustness;
mod values;
mod verbs;
mod verifier;
mod without_reader;
