//! The extractor, through its public interface.

mod cases;
mod chosen;
mod claims;
mod desk;
mod meaning;
mod notations;
mod replies;
mod requests;
mod robustness;
mod values;
mod verbs;
