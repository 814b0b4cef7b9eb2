//! The final request: what a tool would really send for some arguments.

use serde_json::json;

use super::{Action, Tool};
use crate::digest::digest_of_value;
use crate::value::Arguments;

impl Tool {
    /// A digest of what its action would send. `arguments` have their defaults in, and no secrets.
    ///
    /// Two calls with one digest do the same thing. The order of keys, 7 against 7.0, the user and the credentials make
    /// no difference. For a request or an MCP server, nor does the name that the toolset gives the tool. A file
    /// counts by its name, type and hash, and not by its id.
    pub fn final_request(&self, arguments: &Arguments) -> String {
        if !self.takes_files() {
            return self.digest_of_request(arguments);
        }
        let mut arguments = arguments.clone();
        arguments.values_mut().for_each(crate::file::blank_out_ids);
        self.digest_of_request(&arguments)
    }

    fn digest_of_request(&self, arguments: &Arguments) -> String {
        match &self.action {
            Action::Http(request) => {
                request.digest(arguments).unwrap_or_else(|| digest_of_value(&json!([self.destination, arguments])))
            }
            Action::Upstream(upstream) => {
                digest_of_value(&json!([upstream.settings.without_credentials(), upstream.name, arguments]))
            }
            Action::Template(_) | Action::Record | Action::ListRecords(_) | Action::Function { .. } => {
                digest_of_value(&json!([self.name, arguments]))
            }
        }
    }
}
