//! What the tests stand on: askback's processes, its clients and a backend. Every call blocks, so tests read in order.

mod backend;
mod chat;
mod checks;
mod database;
mod desk;
mod forms;
mod http;
mod install;
mod mcp;
mod model_server;
mod page;
mod provider;
mod server;
mod session;
mod socket;
mod tool_types;
mod waiting;
mod web;
mod wrapped;

pub use backend::Backend;
pub use chat::{Chat, accept, choose};
pub use checks::{assert_has, assert_never_says, assert_says, keys};
pub use desk::{Desk, SECRET, approve, secret};
pub use forms::{approval_field, approve_form, fill_form, fill_own_form};
pub use http::{Request, Response};
pub use install::{Finished, Install, Process};
pub use mcp::{Form, Mcp, Step, Transport, Version, Way, each_version, each_way};
pub use model_server::{End, FORMATS, ModelServer, PROVIDERS, SIGNATURE, THOUGHT, Turn};
pub use page::Page;
pub use provider::Provider;
pub use server::Server;
pub use socket::Socket;
pub use tool_types::{ServedTool, ToolType};
pub use waiting::{at_once, each_of, wait_until};
pub use web::{Web, assert_ends, calls, of_kind};
pub use wrapped::WrappedServer;
