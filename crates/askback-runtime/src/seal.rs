//! Encrypts state that a client holds for us, so that it can be neither read, changed nor used elsewhere.

use std::sync::Arc;

pub use askback_core::digest::{canonical, digest, digest_text};
use askback_core::user::User;
use aws_lc_rs::aead::{AES_256_GCM_SIV, Aad, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD as BASE64};
use serde::{Serialize, de::DeserializeOwned};

/// A shorter key could be guessed from one sealed text.
const SHORTEST_KEY: usize = 32;
/// Room for most calls.
const USUAL_BYTES: usize = 2048;

/// What a remembered secret is sealed for.
pub(crate) fn secret_binding<'a>(user: &'a User, host: &'a str, name: &'a str) -> [&'a [u8]; 4] {
    [b"secret", user.id().as_bytes(), host.as_bytes(), name.as_bytes()]
}

/// Seals with the first of its keys and opens with any, so that keys can rotate.
#[derive(Clone)]
pub struct Sealer {
    keys: Arc<[Key]>,
}

struct Key {
    id: [u8; 2],
    /// Nonces are random. With this cipher, one that comes up twice shows only whether two texts are the same.
    cipher: LessSafeKey,
}

impl Sealer {
    /// `keys` are separated by commas, the newest first.
    pub fn new(keys: &str) -> anyhow::Result<Self> {
        let keys = keys.split(',').map(str::trim).map(|key| {
            anyhow::ensure!(
                key.len() >= SHORTEST_KEY,
                "a secret key needs at least {SHORTEST_KEY} characters; `openssl rand -hex 32` makes one"
            );
            let key = digest(&[b"askback sealing key", key.as_bytes()]);
            let [first, second, ..] = digest(&[&key]);
            Ok(Key { id: [first, second], cipher: LessSafeKey::new(UnboundKey::new(&AES_256_GCM_SIV, &key)?) })
        });
        Ok(Self { keys: keys.collect::<anyhow::Result<_>>()? })
    }

    /// Whether it has an older key beside the one that seals.
    pub fn is_rotating(&self) -> bool {
        self.keys.len() > 1
    }

    /// Tells this installation's sealed texts from another's, and gives nothing away.
    pub fn name(&self) -> String {
        BASE64.encode(self.keys[0].id)
    }

    /// The text opens only with the same `binding`.
    pub fn seal(&self, value: &impl Serialize, binding: &[&[u8]]) -> anyhow::Result<String> {
        let key = &self.keys[0];
        let (nonce, mut sealed): ([u8; NONCE_LEN], _) = (rand::random(), Vec::with_capacity(USUAL_BYTES));
        serde_json::to_writer(&mut sealed, value)?;
        key.cipher.seal_in_place_append_tag(
            Nonce::assume_unique_for_key(nonce),
            Aad::from(digest(binding)),
            &mut sealed,
        )?;
        Ok(BASE64.encode([&key.id[..], &nonce, &sealed].concat()))
    }

    /// None if `text` was changed, sealed for another binding, or sealed with a key that is gone.
    pub fn open<T: DeserializeOwned>(&self, text: &str, binding: &[&[u8]]) -> Option<T> {
        let bytes = BASE64.decode(text).ok()?;
        let (id, rest) = bytes.split_first_chunk::<2>()?;
        let (nonce, sealed) = rest.split_first_chunk::<NONCE_LEN>()?;
        self.keys.iter().filter(|key| key.id == *id).find_map(|key| {
            let (nonce, mut sealed) = (Nonce::assume_unique_for_key(*nonce), sealed.to_vec());
            let opened = key.cipher.open_in_place(nonce, Aad::from(digest(binding)), &mut sealed).ok()?;
            serde_json::from_str(str::from_utf8(opened).ok()?).ok()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: &str = "an old key that is long enough to use";
    const NEW: &str = "a newer key that is long enough to use";

    #[test]
    fn state_opens_only_with_its_own_binding() {
        let sealer = Sealer::new(OLD).unwrap();
        let text = sealer.seal(&"state", &[b"ann", b"tool"]).unwrap();
        assert_eq!(sealer.open::<String>(&text, &[b"ann", b"tool"]).as_deref(), Some("state"));
        assert_eq!(sealer.open::<String>(&text, &[b"an", b"ntool"]), None);
        assert_eq!(sealer.open::<String>(&text[..text.len() - 4], &[b"ann", b"tool"]), None);
    }

    #[test]
    fn state_outlives_a_change_of_key_while_the_old_key_is_listed() {
        let text = Sealer::new(OLD).unwrap().seal(&7, &[]).unwrap();
        assert_eq!(Sealer::new(&format!("{NEW},{OLD}")).unwrap().open(&text, &[]), Some(7));
        assert_eq!(Sealer::new(NEW).unwrap().open::<u8>(&text, &[]), None);
    }
}
