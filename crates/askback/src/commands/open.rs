//! `askback open`.

use askback_runtime::user::User;
use jiff::Timestamp;

use crate::{data_folder::DataFolder, http};

#[derive(clap::Args)]
pub struct Open {
    #[command(flatten)]
    data: DataFolder,
}

impl Open {
    pub async fn run(self) -> anyhow::Result<()> {
        let store = self.data.store().await?;
        let pages = store.open_pages(&User::owner(), Timestamp::now()).await?;
        anyhow::ensure!(
            !pages.is_empty(),
            "no page is waiting. If one is, give the --data-dir of the askback that asked"
        );
        for url in &pages {
            println!("{}", http::signed_in_link(&store, url).await?);
        }
        eprintln!("Each link works once. Over SSH, forward its port first: ssh -L PORT:127.0.0.1:PORT HOST");
        Ok(())
    }
}
