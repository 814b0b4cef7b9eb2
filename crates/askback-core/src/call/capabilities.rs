//! What the user's client can do.

/// What the user's client can do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Capabilities {
    /// It shows forms.
    pub forms: bool,
    /// Its form is askback's own, which can hold any value.
    pub own_form: bool,
    /// It can be asked to open a page.
    pub links: bool,
    /// A model carries the user's words, so words can approve nothing.
    pub through_model: bool,
    /// Every question goes to the page.
    pub only_page: bool,
    /// The user would rather be asked in words.
    pub prefers_words: bool,
}
