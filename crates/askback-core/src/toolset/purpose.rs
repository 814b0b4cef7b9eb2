//! What an imported operation is for, which its name seldom says.

use super::Tool;
use crate::text::{is_one_of, words_of};

/// The most words of a title that go into a name.
const MOST_NAME_WORDS: usize = 6;
const SMALL_WORDS: &str =
    "a an the all of for to in on from with by that this is are its specific given existing single new";

/// Worked out from an operation's method, path, tags and summary.
#[derive(Clone, Debug, Default)]
pub struct Purpose {
    /// What its author might have called it: `list_repository_issues`.
    pub name: String,
    /// The first sentence of what it does.
    pub summary: String,
    /// What sort of thing it does.
    pub deed: Deed,
    /// What its path calls the thing that it acts on, in the singular: `issue`.
    pub noun: String,
    /// The other words of its path, such as those of what that thing belongs to.
    pub context: Vec<String>,
    /// How readily a request should be taken for it.
    pub prominence: Prominence,
    /// The fields whose values go in its path.
    pub in_path: Vec<String>,
    /// Two of those that stand side by side, so that people write them as one: `acme/website`.
    pub pair: Option<(String, String)>,
    /// The field that takes the words to search for, if it is a list that can be searched.
    pub search: Option<String>,
    /// Its tags.
    pub areas: Vec<String>,
    /// The operations that could look up its ids by name.
    pub(crate) listers: Vec<Lister>,
}

/// What sort of thing an operation does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Deed {
    /// It reads many things.
    List,
    /// It reads one.
    Get,
    /// It makes one.
    Create,
    /// It changes one.
    Update,
    /// It deletes one.
    Delete,
    /// It has a verb of its own, such as "merge".
    #[default]
    Other,
}

/// How readily a request should be taken for an operation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prominence {
    /// A toolset has made it for people to use.
    Chosen,
    /// Most operations.
    #[default]
    Everyday,
    /// It is for programs or administrators, is deprecated, or is a PUT that has a PATCH beside it.
    Plumbing,
}

/// An operation that lists the things whose id a field takes.
#[derive(Clone, Debug)]
pub(crate) struct Lister {
    pub field: String,
    pub tool: String,
    /// What a row is called.
    pub noun: String,
    /// Each of its parameters that must be passed, and the field that has the value.
    pub arguments: Vec<(String, String)>,
    /// Its parameter that searches by name.
    pub search: Option<String>,
    /// Where its result has the list, and where a row has its name and its id.
    pub items: Option<String>,
    pub label: String,
    pub value: String,
}

impl Purpose {
    /// `list_repository_issues` from "List a repository's issues".
    pub(crate) fn name_from(title: &str) -> String {
        let words = words_of(&title.replace("'s", "")).into_iter().filter(|word| !is_one_of(word, SMALL_WORDS));
        words.take(MOST_NAME_WORDS).collect::<Vec<_>>().join("_")
    }
}

impl Tool {
    /// The name that says best what it does.
    pub fn spoken_name(&self) -> &str {
        self.purpose.as_ref().map_or(&self.name, |purpose| &purpose.name)
    }

    /// Its description, less the details that a document adds for programmers.
    pub fn spoken_description(&self) -> &str {
        self.purpose.as_ref().map_or(&self.description, |purpose| &purpose.summary)
    }
}
