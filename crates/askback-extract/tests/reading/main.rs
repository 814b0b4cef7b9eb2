//! The extractor, through its public interface.

mod cases;
mod desk;
mod replies;
mod requests;
mod robustness;
mod values;
