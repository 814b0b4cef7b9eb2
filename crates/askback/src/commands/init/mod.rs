//! `askback init`.

mod areas;
mod guide;

use std::{fs, io::Write, path::PathBuf};

use anyhow::Context;
use askback_core::toolset::Toolset;

pub(super) const DEFAULT_FILE: &str = "tools.yaml";
const STARTER: &str = include_str!("../../../assets/starter.yaml");
/// The starter's first line points editors at this file.
const SCHEMA_FILE: &str = "askback.schema.json";

#[derive(clap::Args)]
pub struct Init {
    /// The file to write; it must not exist yet
    #[arg(default_value = DEFAULT_FILE)]
    file: PathBuf,
    /// Serve the operations of this OpenAPI or Swagger document: a file or a URL
    #[arg(long, value_name = "SPEC")]
    openapi: Option<String>,
    /// Where the operations are sent, in place of the document's servers
    #[arg(long, value_name = "URL", requires = "openapi")]
    base_url: Option<url::Url>,
    /// Serve only the operations with these tags [default: ask in a terminal, and else all]
    #[arg(long, value_name = "TAGS", value_delimiter = ',', requires = "openapi")]
    areas: Vec<String>,
}

impl Init {
    pub async fn run(self) -> anyhow::Result<()> {
        let name = self.file.display();
        anyhow::ensure!(
            !self.file.exists(),
            "{name} already exists; give another name, as in `askback init more.yaml`"
        );
        let guide::Guide { text, first, sentences } = match &self.openapi {
            Some(location) => self.for_document(location).await?,
            None => guide::Guide { text: STARTER.to_owned(), ..Default::default() },
        };
        let write = fs::File::create_new(&self.file).and_then(|mut file| file.write_all(text.as_bytes()));
        write.with_context(|| format!("can't write {name}"))?;
        let schema = self.file.with_file_name(SCHEMA_FILE);
        fs::write(&schema, format!("{:#}\n", Toolset::json_schema()))
            .with_context(|| format!("can't write {}", schema.display()))?;
        println!("Wrote {name}, and {SCHEMA_FILE} for completion in your editor.\nNext: {first}askback serve {name}");
        if !sentences.is_empty() {
            println!("Then try:\n  {}", sentences.join("\n  "));
        }
        Ok(())
    }
}
