//! The flags that say who may use a server, and from where.

use anyhow::{Context, ensure};
use askback_runtime::{seal::Sealer, store::Store, user::User};

use super::welcome::{Entry, quoted};
use crate::{
    data_folder::DataFolder,
    http::{Guard, OidcOptions, Origin, Site, Tokens, Users},
};

const TOKEN_FILE: &str = "token";

#[derive(clap::Args)]
#[command(next_help_heading = "Access")]
pub struct Access {
    /// Let everyone on this machine in with no token; only on a loopback address
    #[arg(long, conflicts_with = "oidc_issuer")]
    no_auth: bool,
    /// Users who may see the insights and metrics [default: the first in ASKBACK_TOKENS, or else `owner`]
    #[arg(long = "owner", env = "ASKBACK_OWNERS", value_name = "USER", value_delimiter = ',')]
    owners: Vec<String>,
    /// Where users reach this server, if that is through a proxy
    #[arg(long, env = "ASKBACK_PUBLIC_URL", value_name = "URL")]
    public_url: Option<Origin>,
    /// Let this site's pages call askback, and frame its chat
    #[arg(long = "allow-origin", env = "ASKBACK_ALLOW_ORIGINS", value_name = "ORIGIN", value_delimiter = ',')]
    allowed_origins: Vec<Origin>,
    #[command(flatten)]
    oidc: OidcOptions,
}

impl Access {
    /// The site of a server that is to listen on `host`.
    pub fn site(&self, host: &str, loopback: bool) -> anyhow::Result<Site> {
        let public = self.public_url.as_ref().filter(|public| !public.is_loopback()).map(Origin::as_str);
        if let Some(open) = (!loopback).then_some(host).or(public) {
            ensure!(!self.no_auth, "--no-auth is only for a loopback address, and {open} is not one");
        }
        Ok(Site { loopback, public: self.public_url.clone(), allowed: self.allowed_origins.clone() })
    }

    /// The guard, and how whoever started the server gets past it.
    pub async fn guard(
        &self,
        site: Site,
        data: &DataFolder,
        store: Store,
        sealer: Sealer,
    ) -> anyhow::Result<(Guard, Entry)> {
        let oidc = self.oidc.start()?;
        let mut tokens = Tokens::default();
        let entry = match std::env::var("ASKBACK_TOKENS") {
            _ if self.no_auth => Entry::Open,
            Ok(list) => {
                tokens = Tokens::parse(&list).context("ASKBACK_TOKENS can't be used")?;
                Entry::Listed
            }
            Err(_) if oidc.is_some() => Entry::OwnToken,
            // A file would give each replica a token that the others refuse.
            Err(_) if data.is_shared() && store.tokens().await?.is_empty() => Entry::Nobody,
            Err(_) if data.is_shared() => Entry::OwnToken,
            Err(_) => {
                tokens.add(User::owner(), &data.secret(TOKEN_FILE)?);
                let file = quoted(&data.file(TOKEN_FILE)?.display().to_string());
                Entry::FirstToken { file, code: store.new_sign_in_code(&User::owner(), None).await? }
            }
        };
        let owners = match self.owners.is_empty() {
            true => vec![tokens.first_user().cloned().unwrap_or_else(User::owner)],
            false => self.owners.iter().map(|name| User::new(name.trim())).collect(),
        };
        let users = Users::new((!self.no_auth).then_some(tokens), oidc, owners, store, sealer);
        Ok((Guard { site, users }, entry))
    }
}
