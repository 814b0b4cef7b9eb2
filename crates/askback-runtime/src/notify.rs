//! Sends one notification: to a webhook, or by mail. No error quotes a URL, which may hold a credential.

use std::time::Duration;

use anyhow::{Context, bail, ensure};
use askback_core::toolset::{Notify, Toolset};
use aws_lc_rs::hmac;
use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use jiff::Timestamp;
use lettre::{AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor, message::header::ContentType};
use serde_json::Value;
use tokio::sync::OnceCell;
use url::Url;

use crate::{
    outbound::{self, Redirects},
    store::format::outbox::{Carrier, StoredMessage},
};

/// How long one attempt may take.
pub(crate) const PATIENCE: Duration = Duration::from_secs(10);

/// Each of the toolset's webhooks, with its key.
pub(crate) fn webhooks(toolset: &Toolset) -> impl Iterator<Item = (&str, Option<&[u8]>)> {
    toolset.notify.iter().filter_map(|notify| match notify {
        Notify::Webhook { url, key } => Some((url.as_str(), key.as_deref())),
        Notify::Email { .. } => None,
    })
}

pub(crate) fn host_of(url: &str) -> String {
    Url::parse(url).ok().and_then(|url| url.host_str().map(str::to_owned)).unwrap_or_default()
}

/// Keeps its connections between messages.
#[derive(Default)]
pub(crate) struct Courier(OnceCell<reqwest::Client>);

impl Courier {
    /// It goes where the toolset says now, so that mending a wrong address also delivers what has waited.
    pub async fn send(&self, toolset: &Toolset, id: &str, message: &StoredMessage) -> anyhow::Result<()> {
        let sending = async {
            match &message.by {
                Carrier::Webhook { place, payload, .. } => {
                    let (url, key) = webhooks(toolset).nth(*place).context("the toolset no longer has this webhook")?;
                    self.post(url, key, id, payload).await
                }
                Carrier::Email { to, body } => mail(toolset, id, to, &message.subject, body).await,
            }
        };
        tokio::time::timeout(PATIENCE, sending).await.ok().context("there was no answer in time")?
    }

    async fn post(&self, url: &str, key: Option<&[u8]>, id: &str, payload: &Value) -> anyhow::Result<()> {
        let client = self.0.get_or_try_init(async || outbound::client(Redirects::Never).build()).await?;
        let (body, now) = (payload.to_string(), Timestamp::now().as_second());
        let mut request = client.post(url).header("webhook-id", id).header("webhook-timestamp", now);
        if let Some(key) = key {
            let signature =
                hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, key), format!("{id}.{now}.{body}").as_bytes());
            request = request.header("webhook-signature", format!("v1,{}", BASE64.encode(signature)));
        }
        let request = request.header("content-type", "application/json").body(body);
        let status = request.send().await.map_err(reqwest::Error::without_url)?.status();
        ensure!(status.is_success(), "it answered {status}");
        Ok(())
    }
}

async fn mail(toolset: &Toolset, id: &str, to: &str, subject: &str, body: &str) -> anyhow::Result<()> {
    ensure!(!to.is_empty(), "no approver's email address is known");
    let Some(Notify::Email { server, from }) = toolset.notify.iter().find(|it| matches!(it, Notify::Email { .. }))
    else {
        bail!("the toolset no longer has a mail server");
    };
    let from: lettre::message::Mailbox = from.parse().context("`from` is not an email address")?;
    let message = Message::builder()
        .message_id(Some(format!("<{id}@{}>", from.email.domain())))
        .from(from)
        .to(to.parse::<lettre::Address>().context("this is not an email address")?.into())
        .subject(subject)
        .header(ContentType::TEXT_PLAIN)
        .body(body.to_owned())?;
    let transport = AsyncSmtpTransport::<Tokio1Executor>::from_url(with_encryption(Url::parse(server)?).as_str())?;
    transport.build::<Tokio1Executor>().send(message).await?;
    Ok(())
}

/// Values and a password go to another machine encrypted, unless the URL says `?tls=none`.
fn with_encryption(mut server: Url) -> Url {
    let is_local = matches!(server.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
    match server.query() {
        Some("tls=none") => server.set_query(None),
        None if server.scheme() == "smtp" && !is_local => server.set_query(Some("tls=required")),
        _ => {}
    }
    server
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mail_to_another_machine_is_encrypted_unless_the_owner_says_not() {
        let used = |url: &str| with_encryption(url.parse().unwrap()).to_string();
        assert_eq!(used("smtp://me:pw@mail.example.com:587"), "smtp://me:pw@mail.example.com:587?tls=required");
        assert_eq!(used("smtp://relay.example.com?tls=none"), "smtp://relay.example.com");
        assert_eq!(used("smtp://localhost:1025"), "smtp://localhost:1025");
    }
}
