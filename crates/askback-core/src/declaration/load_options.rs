//! What a program may set when it loads a toolset.

/// The limits that a toolset is compiled with.
#[derive(Clone, Copy, Debug)]
pub struct LoadOptions {
    /// The work that one rendering of a template may do. A unit is one step, or 64 bytes.
    pub template_work: u64,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self { template_work: crate::template::USUAL_WORK }
    }
}
