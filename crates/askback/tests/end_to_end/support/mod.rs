//! What the tests stand on: askback's processes, its clients and a backend. Every call blocks, so tests read in order.

mod backend;
mod chat;
mod checks;
mod database;
mod desk;
mod http;
mod install;
mod mcp;
mod model_server;
mod page;
mod provider;
mod server;
mod session;
mod socket;
mod streams;
mod waiting;
mod web;

pub use backend::Backend;
pub use chat::{Chat, accept, choose};
pub use checks::{assert_has, assert_says, keys};
pub use desk::{Desk, SECRET, approve, secret};
pub use http::Request;
pub use install::Install;
pub use mcp::{Form, Mcp, Step, Transport, Version, Way, each_way};
pub use model_server::{ModelServer, PROVIDERS, Turn};
pub use page::Page;
pub use provider::Provider;
pub use server::Server;
pub use socket::Socket;
pub use streams::End;
pub use waiting::{at_once, wait_until};
pub use web::{Web, assert_ends, calls, of_kind};
