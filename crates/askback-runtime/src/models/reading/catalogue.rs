//! Lets a model reach every tool of a large catalogue. A shortlist alone would often lack the right one.
//!
//! The model sees a line for each tool, and the fields of the likely few. If it names another, it is asked again with that.

use std::sync::Arc;

use askback_core::toolset::Tool;
use askback_extract::Claim;
use futures_util::{StreamExt, TryStreamExt, stream};

use super::{Shown, ToRead, prompt};
use crate::models::{BYTES_PER_TOKEN, Fault, Model};

/// Up to this many tools, the model sees them all with their fields.
pub const MOST_TOOLS_IN_FULL: usize = 20;
/// A list that doesn't fit the model's context is shown in pages, this many at once.
const PAGES_AT_ONCE: usize = 4;

impl Model {
    /// The model's reading, with any of `all` in reach. The `likely` ones are shown in full from the start.
    pub async fn claim_in_catalogue(
        &self,
        message: ToRead<'_>,
        all: &[Arc<Tool>],
        likely: &[Arc<Tool>],
    ) -> Result<Claim, Fault> {
        let asking: Vec<_> = self
            .pages(all)
            .into_iter()
            .map(|listed| self.claim_among(message, Shown { listed, likely, always: &[] }))
            .collect();
        let mut claims: Vec<Claim> = stream::iter(asking).buffered(PAGES_AT_ONCE).try_collect().await?;
        claims.retain(|claim| claim.tool.is_some());
        let mut named: Vec<Arc<Tool>> = claims.iter().filter_map(|claim| claim.tool.clone()).collect();
        named.sort_by(|one, other| one.name.cmp(&other.name));
        named.dedup_by(|one, other| one.name == other.name);
        let was_shown = |tool: &Arc<Tool>| tool.fields.is_empty() || likely.iter().any(|shown| shown.name == tool.name);
        match &named[..] {
            [] => Ok(Claim::default()),
            [only] if was_shown(only) => Ok(claims.swap_remove(0)),
            _ => self.claim_among(message, Shown { likely: &named, ..Shown::default() }).await,
        }
    }

    /// The model's reading with only these tools in view, which change from one message to the next.
    pub async fn claim_in_shortlist(&self, message: ToRead<'_>, likely: &[Arc<Tool>]) -> Result<Claim, Fault> {
        self.claim_among(message, Shown { likely, ..Shown::default() }).await
    }

    /// `tools` in runs whose lines fill at most half of the context.
    fn pages<'a>(&self, tools: &'a [Arc<Tool>]) -> Vec<&'a [Arc<Tool>]> {
        let room = self.context() / 2 * BYTES_PER_TOKEN;
        let (mut pages, mut start, mut filled) = (Vec::new(), 0, 0);
        for (at, tool) in tools.iter().enumerate() {
            let length = prompt::listed(tool).len() + 1;
            if filled + length > room && at > start {
                pages.push(&tools[start..at]);
                (start, filled) = (at, 0);
            }
            filled += length;
        }
        pages.push(&tools[start..]);
        pages
    }
}
