//! `askback token`.

use std::io::Write;

use anyhow::{Context, ensure};
use askback_runtime::{
    printable::printable,
    random,
    store::{Store, StoredToken},
    user::{Profile, User},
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
    Add(NewToken),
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
            Self::Add(new) => add(new).await,
            Self::List { data } => list(&data.store().await?).await,
            Self::Revoke { which, data } => revoke(&which, &data.store().await?).await,
        }
    }
}

#[derive(clap::Args)]
pub struct NewToken {
    /// The name of its user, or of its service
    name: String,
    /// For a trusted program, which names its user in each request's Askback-User header
    #[arg(long)]
    service: bool,
    /// Let the service decide approvals for its users
    #[arg(long, requires = "service")]
    may_approve: bool,
    /// A group that its user is in
    #[arg(long = "group", alias = "groups", value_name = "GROUP", value_delimiter = ',', conflicts_with = "service")]
    groups: Vec<String>,
    /// Where mail reaches its user
    #[arg(long, value_name = "ADDRESS", conflicts_with = "service")]
    email: Option<String>,
    /// What others see its user called
    #[arg(long, value_name = "NAME", conflicts_with = "service")]
    full_name: Option<String>,
    /// Anything else that conditions are to know of its user, such as manager=bob
    #[arg(long = "claim", value_name = "NAME=VALUE", value_parser = name_and_value, conflicts_with = "service")]
    claims: Vec<(String, String)>,
    #[command(flatten)]
    data: DataFolder,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.into(), value.into())).ok_or("it must be NAME=VALUE")
}

async fn add(new: NewToken) -> anyhow::Result<()> {
    let NewToken { name, service: is_service, may_approve, groups, email, full_name, claims, data } = new;
    let user = User::checked(&name).context("this name can't be used")?;
    ensure!(!name.contains([':', ',']), "a name can have no colon, which marks a provider's users, and no comma");
    ensure!(email.as_ref().is_none_or(|email| email.contains('@')), "--email must be an email address");
    let (secret, store) = (Tokens::new_stored(), data.store().await?);
    let token = StoredToken { id: random::id(), name, is_service, may_approve, created_at: Timestamp::now() };
    if !is_service {
        let claims = claims.into_iter().map(|(name, value)| (name, value.into())).collect();
        let profile =
            Profile { source: token.id.clone(), name: full_name, email, is_email_verified: true, groups, claims };
        store.keep_profile(&user.with_profile(profile), Default::default(), true).await?;
    }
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
        let groups = store.profile(&User::new(&token.name), &token.id).await?.unwrap_or_default().0.groups;
        let more = match token.may_approve {
            true => " (may approve)".to_owned(),
            false if groups.is_empty() => String::new(),
            false => format!(" (in {})", groups.join(", ")),
        };
        writeln!(
            out,
            "{}  {:<7}  {:.0}  {}",
            token.id,
            kind(token),
            token.created_at,
            printable(&(token.name.clone() + &more))
        )?;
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
