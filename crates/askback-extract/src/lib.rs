//! Reads a sentence into a tool and its values, each with a confidence.
