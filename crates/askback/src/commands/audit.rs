//! `askback audit`.

use std::io::Write;

use futures_util::TryStreamExt;

use crate::{
    audit_export::{self, Format, Wanted},
    data_folder::DataFolder,
};

#[derive(clap::Args)]
pub struct Audit {
    /// How to print the entries
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    wanted: Wanted,
    #[command(flatten)]
    data: DataFolder,
}

impl Audit {
    pub async fn run(self) -> anyhow::Result<()> {
        let filter = self.wanted.filter()?;
        let store = self.data.store_to_read().await?;
        let mut pieces = audit_export::export(self.format, move |after, count| {
            let (store, filter) = (store.clone(), filter.clone());
            async move { Ok(store.audit(&filter, after.as_ref(), false, count).await?) }
        });
        let (mut out, mut is_empty) = (std::io::stdout().lock(), true);
        while let Some(piece) = pieces.try_next().await? {
            out.write_all(&piece)?;
            is_empty &= piece.is_empty();
        }
        out.flush()?;
        if is_empty {
            eprintln!("The audit trail has no such entries.");
        }
        Ok(())
    }
}
