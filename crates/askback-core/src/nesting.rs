//! Measures JSON before it is parsed, since a parsed value takes many times the memory of its text.

/// The deepest that any value may nest. The parser takes 128 levels, and a saved call wraps a value in some of its own.
pub const DEEPEST: usize = 100;

/// What JSON text holds so far. Text that is not JSON gives figures too, which mean nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nesting {
    /// The lists and objects that are open.
    pub depth: usize,
    /// The most that have been open at once.
    pub deepest: usize,
    /// About how many keys and values there have been.
    pub nodes: usize,
    in_string: bool,
    is_escaped: bool,
}

impl Nesting {
    /// Measures a whole text.
    pub fn of(text: &[u8]) -> Self {
        let mut nesting = Self::default();
        for byte in text {
            nesting.count(*byte);
        }
        nesting
    }

    /// Counts the text's next byte.
    #[inline(always)]
    pub fn count(&mut self, byte: u8) {
        match byte {
            _ if self.is_escaped => self.is_escaped = false,
            b'"' => self.in_string = !self.in_string,
            _ if self.in_string => self.is_escaped = byte == b'\\',
            b'[' | b'{' => {
                (self.depth, self.nodes) = (self.depth + 1, self.nodes + 1);
                self.deepest = self.deepest.max(self.depth);
            }
            b']' | b'}' => self.depth = self.depth.saturating_sub(1),
            b',' | b':' => self.nodes += 1,
            _ => {}
        }
    }
}

/// How many lists and objects lie one inside another in `value`.
pub fn depth_of(value: &serde_json::Value) -> usize {
    let inside = match value {
        serde_json::Value::Array(items) => items.iter().map(depth_of).max(),
        serde_json::Value::Object(entries) => entries.values().map(depth_of).max(),
        _ => return 0,
    };
    1 + inside.unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_in_strings_do_not_count() {
        let text = r#"{"a": "[[\"[[", "b\\": [[], {"c": "]]"}]}"#;
        assert_eq!((Nesting::of(text.as_bytes()).deepest, depth_of(&serde_json::from_str(text).unwrap())), (3, 3));
    }
}
