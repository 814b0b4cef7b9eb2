//! `askback token`.

use std::io::Write;

use anyhow::{Context, ensure};
use askback_runtime::{
    printable::printable,
    random,
    store::{Store, StoredToken},
    user::User,
};
use jiff::Timestamp;

use crate::{
    data_folder::DataFolder,
    http::{RECHECK, Tokens},
};

#[derive(clap::Subcommand)]
pub enum Token {
    /// Make a token, and print it once
    #[command(after_help = super::help::examples("token add"))]
    Add {
        /// The name of its user, or of its service
        name: String,
        /// For a trusted program, which names its user in each request's Askback-User header
        #[arg(long)]
        service: bool,
        #[command(flatten)]
        data: DataFolder,
    },
    /// List the tokens that were added, without their secrets
    #[command(after_help = super::help::examples("token list"))]
    List {
        #[command(flatten)]
        data: DataFolder,
    },
    /// End a token, and the browser sessions made from it
    #[command(after_help = super::help::examples("token revoke"))]
    Revoke {
        /// One token's id, or a name for all of its tokens
        #[arg(value_name = "ID|NAME")]
        which: String,
        #[command(flatten)]
        data: DataFolder,
    },
}

impl Token {
    pub async fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Add { name, service, data } => add(&name, service, &data.store().await?).await,
            Self::List { data } => list(&data.store().await?).await,
            Self::Revoke { which, data } => revoke(&which, &data.store().await?).await,
        }
    }
}

async fn add(name: &str, is_service: bool, store: &Store) -> anyhow::Result<()> {
    let name = User::checked(name).context("this name can't be used")?.id().to_owned();
    ensure!(!name.contains([':', ',']), "a name can have no colon, which marks a provider's users, and no comma");
    let (secret, token) =
        (Tokens::new_stored(), StoredToken { id: random::id(), name, is_service, created_at: Timestamp::now() });
    store.add_token(&Tokens::hash(&secret), &token).await?;
    writeln!(std::io::stdout(), "{secret}")?;
    eprintln!("Added {}. It works now, and can't be shown again.", described(&token));
    Ok(())
}

async fn list(store: &Store) -> anyhow::Result<()> {
    let tokens = store.tokens().await?;
    if tokens.is_empty() {
        eprintln!("No token has been added. `askback token add NAME` adds one.");
        return Ok(());
    }
    let mut out = std::io::stdout().lock();
    writeln!(out, "{:<16}  {:<7}  {:<20}  NAME", "ID", "KIND", "ADDED")?;
    for token in &tokens {
        writeln!(out, "{}  {:<7}  {:.0}  {}", token.id, kind(token), token.created_at, printable(&token.name))?;
    }
    Ok(())
}

async fn revoke(which: &str, store: &Store) -> anyhow::Result<()> {
    let revoked = store.revoke_tokens(which.trim()).await?;
    // The argument is not repeated, since it may be a token itself.
    ensure!(
        !revoked.is_empty(),
        "no added token has this id or name; `askback token list` shows them. \
        The data folder's `token` file and those in ASKBACK_TOKENS end when they are removed and askback restarts"
    );
    for token in &revoked {
        writeln!(std::io::stdout(), "Revoked {}", described(token))?;
    }
    eprintln!("Running servers follow within {} seconds.", RECHECK.as_secs());
    Ok(())
}

fn kind(token: &StoredToken) -> &'static str {
    if token.is_service { "service" } else { "user" }
}

fn described(token: &StoredToken) -> String {
    format!("token {} of the {} {}", token.id, kind(token), printable(&token.name))
}
