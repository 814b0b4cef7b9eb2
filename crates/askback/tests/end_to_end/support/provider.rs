//! An OpenID Connect provider that signs whatever a test wants, and fails when told to.

use std::sync::{Arc, Mutex};

use axum::{
    Json, Router,
    extract::State,
    http::{StatusCode, Uri},
};
use jsonwebtoken::{Algorithm, EncodingKey, Header, jwk::Jwk};
use serde_json::{Value, json};
use tokio::task::JoinHandle;

use super::{Install, backend::listen};

pub struct Provider {
    pub url: String,
    state: Arc<Mutex<Behaviour>>,
    task: JoinHandle<()>,
}

#[derive(Default)]
struct Behaviour {
    url: String,
    keys: Vec<u8>,
    is_down: bool,
    id_token: String,
    key_fetches: usize,
}

/// Keys are known by a number, of which they are made.
fn key(number: u8) -> EncodingKey {
    const ED25519_PKCS8: [u8; 16] = [48, 46, 2, 1, 0, 48, 5, 6, 3, 43, 101, 112, 4, 34, 4, 32];
    EncodingKey::from_ed_der(&[&ED25519_PKCS8[..], &[number; 32]].concat())
}

impl Provider {
    pub const AUDIENCE: &str = "askback-api";
    pub const CLIENT: &str = "askback-web";

    /// It publishes key 1.
    pub fn start() -> Self {
        let state = Arc::<Mutex<Behaviour>>::default();
        let (url, task) = listen(Router::new().fallback(reply).with_state(state.clone()));
        *state.lock().unwrap() = Behaviour { url: url.clone(), keys: vec![1], ..Behaviour::default() };
        Self { url, state, task }
    }

    pub fn trusted_by(&self, install: Install) -> Install {
        let install = install.env("ASKBACK_OIDC_ISSUER", &self.url).env("ASKBACK_OIDC_AUDIENCE", Self::AUDIENCE);
        install.env("ASKBACK_OIDC_CLIENT_ID", Self::CLIENT)
    }

    pub fn publish(&self, keys: &[u8]) {
        self.state.lock().unwrap().keys = keys.into();
    }

    pub fn set_down(&self, is_down: bool) {
        self.state.lock().unwrap().is_down = is_down;
    }

    /// Sets what its token endpoint gives for any code.
    pub fn hand_out(&self, id_token: String) {
        self.state.lock().unwrap().id_token = id_token;
    }

    pub fn key_fetches(&self) -> usize {
        self.state.lock().unwrap().key_fetches
    }

    /// The claims of a good access token of the subject `first`, with `changes`. A null removes a claim.
    pub fn claims(&self, changes: Value) -> Value {
        let expiry = jiff::Timestamp::now().as_second() + 600;
        let mut claims = json!({"iss": self.url, "aud": Self::AUDIENCE, "sub": "first", "exp": expiry});
        let all = claims.as_object_mut().unwrap();
        all.extend(changes.as_object().unwrap().clone());
        all.retain(|_, value| !value.is_null());
        claims
    }

    pub fn token(&self, changes: Value) -> String {
        self.signed(1, Some(1), changes)
    }

    /// Signed with one key, and perhaps naming another.
    pub fn signed(&self, with: u8, naming: Option<u8>, changes: Value) -> String {
        let header = Header { kid: naming.map(|number| number.to_string()), ..Header::new(Algorithm::EdDSA) };
        jsonwebtoken::encode(&header, &self.claims(changes), &key(with)).unwrap()
    }
}

impl Drop for Provider {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn reply(State(state): State<Arc<Mutex<Behaviour>>>, uri: Uri) -> Result<Json<Value>, StatusCode> {
    let mut state = state.lock().unwrap();
    let url = state.url.clone();
    Ok(Json(match uri.path() {
        _ if state.is_down => return Err(StatusCode::BAD_GATEWAY),
        "/.well-known/openid-configuration" => json!({
            "issuer": url,
            "jwks_uri": format!("{url}/keys"),
            "authorization_endpoint": format!("{url}/authorize"),
            "token_endpoint": format!("{url}/token"),
        }),
        "/keys" => {
            state.key_fetches += 1;
            let public = state.keys.iter().map(|number| {
                let mut public = Jwk::from_encoding_key(&key(*number), Algorithm::EdDSA).unwrap();
                public.common.key_id = Some(number.to_string());
                json!(public)
            });
            // "c2hhcmVk" is "shared".
            let unusable = [json!({"kty": "oct", "kid": "shared", "k": "c2hhcmVk"}), json!({"kty": "of the future"})];
            json!({"keys": public.chain(unusable).collect::<Vec<_>>()})
        }
        "/token" => json!({"id_token": state.id_token}),
        _ => return Err(StatusCode::NOT_FOUND),
    }))
}
