//! `askback forget`.

use askback_runtime::{printable::printable, user::User};

use crate::data_folder::DataFolder;

#[derive(clap::Args)]
pub struct Forget {
    /// Only the secrets for this host, such as api.example.com, or of this parameter [default: all]
    #[arg(value_name = "HOST|NAME")]
    only: Option<String>,
    /// Only this user's [default: everyone's]
    #[arg(long)]
    user: Option<String>,
    #[command(flatten)]
    data: DataFolder,
}

impl Forget {
    pub async fn run(self) -> anyhow::Result<()> {
        let store = self.data.store().await?;
        let mut secrets = store.secret_names().await?;
        secrets.retain(|(user, origin, name)| {
            let authority = origin.split_once("://").map_or(origin.as_str(), |(_, authority)| authority);
            let names =
                [name.as_str(), origin, authority, authority.rsplit_once(':').map_or(authority, |(host, _)| host)];
            self.user.as_ref().is_none_or(|only| only == user)
                && self.only.as_ref().is_none_or(|only| names.contains(&only.trim_end_matches('/')))
        });
        for (user, host, name) in &secrets {
            store.forget_secret(&User::new(user), host, name).await?;
            println!("{}", printable(&format!("Forgot {name} of {user} for {host}")));
        }
        if secrets.is_empty() {
            println!("No such secret is remembered.");
        }
        Ok(())
    }
}
