//! `askback records`.

use std::io::Write;

use askback_runtime::printable::printable;
use futures_util::{StreamExt, TryStreamExt};

use crate::{
    data_folder::DataFolder,
    record_export::{self, Format},
};

#[derive(clap::Args)]
pub struct Records {
    /// The tool's name
    tool: String,
    /// How to print the records
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    data: DataFolder,
}

impl Records {
    pub async fn run(self) -> anyhow::Result<()> {
        let store = self.data.store_to_read().await?;
        let records = || store.records(&self.tool).err_into().boxed();
        let (mut pieces, mut out) = (record_export::export(self.format, records).await?, std::io::stdout().lock());
        while let Some(piece) = pieces.try_next().await? {
            out.write_all(&piece)?;
        }
        out.flush()?;
        if records().next().await.is_none() {
            let others = store.recorded_tools().await?.join(", ");
            let hint = if others.is_empty() { String::new() } else { format!(" These have some: {others}.") };
            eprintln!("{}", printable(&format!("`{}` has no records.{hint}", self.tool)));
        }
        Ok(())
    }
}
