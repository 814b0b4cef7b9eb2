//! The check at start, which tells the owner of a wrong key or name before a user meets it.
//!
//! It asks the server to describe the model. That costs nothing, and sends nothing of the toolset.

use std::{sync::atomic::Ordering, time::Duration};

use serde_json::Value;
use tokio::time::{Instant, timeout};

use super::{Fault, Model, endpoint::Provider, server_error::ServerError, transport::NoAnswer};

const PATIENCE: Duration = Duration::from_secs(30);

impl Model {
    /// Logs what is known to be wrong with the model, and learns if its context is smaller than the settings say.
    ///
    /// Many servers can't describe a model, and then nothing is logged. The result never keeps the model from use.
    pub async fn check(&self) {
        let (start, wire) = (Instant::now(), self.endpoint.format.wire());
        let (url, body) = wire.description_request(&self.endpoint);
        let described = timeout(PATIENCE, async {
            let response = self.transport.send(url, body.as_ref()).await?;
            self.transport.whole(response).await
        });
        let failure = match described.await {
            Ok(Ok(description)) => self.learn_from(&description).err().map(Into::into),
            Ok(Err(NoAnswer::Server(error))) if self.holds_for_every_request(&error) => Some(error.into()),
            Ok(Err(NoAnswer::Fault(fault @ Fault::Unreachable))) => Some(fault.into()),
            Ok(Err(_)) | Err(_) => None,
        };
        if let Some(failure) = failure {
            self.log_failure("model_check_failed", start, &failure);
        }
    }

    fn learn_from(&self, description: &Value) -> Result<(), Fault> {
        let abilities = self.endpoint.format.wire().abilities(description);
        if let Some(tokens) = abilities.context.filter(|tokens| (1..self.context_setting).contains(tokens)) {
            self.context.store(tokens, Ordering::Relaxed);
            log::info!(model = self.name(), tokens; "model_context_reduced");
        }
        if abilities.lacks_tools { Err(Fault::NoTools) } else { Ok(()) }
    }

    /// Whether an error in describing the model means that asking it would fail too.
    fn holds_for_every_request(&self, error: &ServerError) -> bool {
        match error.fault() {
            // A key may be allowed to ask a model, and not to read about it.
            Fault::Key(status) => status != 403 && !error.says(&["missing scopes"]),
            Fault::NoCredit => true,
            // Azure describes models and not deployments, and a gateway may not route a name that has a slash.
            Fault::NoSuchModel if self.endpoint.is_azure() => false,
            Fault::NoSuchModel => !self.name().contains('/') || self.endpoint.provider != Provider::Openai,
            _ => false,
        }
    }
}
