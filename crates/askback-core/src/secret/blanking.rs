//! Takes keys out of a file that a backend gives back, as its pieces arrive.

use std::cmp::Reverse;

use memchr::memmem;

/// A shorter secret, such as `00000000`, may be in a file's tables by chance, and to blank it would spoil the file.
pub(super) const SHORTEST_KEY: usize = 16;

/// Writes stars over each key. The file keeps its length, so that the offsets in it stay true.
pub struct Blanker {
    keys: Vec<String>,
    /// The last bytes so far, in which a key may have begun.
    held: Vec<u8>,
}

impl Blanker {
    pub(super) fn new(mut keys: Vec<String>) -> Self {
        // One key may hold another.
        keys.sort_by_key(|key| Reverse(key.len()));
        Self { keys, held: Vec::new() }
    }

    /// Takes the next piece, and gives the bytes that are now known to be safe.
    pub fn push(&mut self, piece: &[u8]) -> Vec<u8> {
        self.held.extend_from_slice(piece);
        self.release(self.held.len().saturating_sub(self.keys.first().map_or(0, String::len)))
    }

    /// The rest, when the file has ended.
    pub fn finish(&mut self) -> Vec<u8> {
        self.release(self.held.len())
    }

    /// Blanks the keys that begin in the first `count` bytes, and gives those bytes.
    fn release(&mut self, count: usize) -> Vec<u8> {
        for key in &self.keys {
            let starts: Vec<_> = memmem::find_iter(&self.held, key).take_while(|start| *start < count).collect();
            starts.into_iter().for_each(|start| self.held[start..start + key.len()].fill(b'*'));
        }
        let rest = self.held.split_off(count);
        std::mem::replace(&mut self.held, rest)
    }
}

#[cfg(test)]
mod tests {
    use crate::secret::Scrubber;

    #[test]
    fn a_key_is_blanked_wherever_the_pieces_break_and_a_short_secret_is_left() {
        let mut scrubber = Scrubber::default();
        scrubber.hide("key-0123456789ab");
        scrubber.hide("key-0123456789abc");
        scrubber.hide("00000000");
        let file = b"\xffkey-0123456789abc 0000000017 key-0123456789abc";
        for size in 1..=file.len() {
            let mut blanker = scrubber.blanker();
            let pieces: Vec<_> = file.chunks(size).map(|piece| blanker.push(piece)).collect();
            let blanked = [pieces.concat(), blanker.finish()].concat();
            assert_eq!(blanked, b"\xff***************** 0000000017 *****************");
        }
    }
}
