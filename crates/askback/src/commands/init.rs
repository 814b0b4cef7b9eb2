//! `askback init`.

use std::{fs, io::Write, path::PathBuf};

use anyhow::Context;
use askback_core::toolset::Toolset;

pub(super) const DEFAULT_FILE: &str = "tools.yaml";
const STARTER: &str = include_str!("../../assets/starter.yaml");
/// The starter's first line points editors at this file.
const SCHEMA_FILE: &str = "askback.schema.json";

#[derive(clap::Args)]
pub struct Init {
    /// The file to write; it must not exist yet
    #[arg(default_value = DEFAULT_FILE)]
    file: PathBuf,
}

impl Init {
    pub fn run(self) -> anyhow::Result<()> {
        let name = self.file.display();
        anyhow::ensure!(
            !self.file.exists(),
            "{name} already exists; give another name, as in `askback init more.yaml`"
        );
        let write = fs::File::create_new(&self.file).and_then(|mut file| file.write_all(STARTER.as_bytes()));
        write.with_context(|| format!("can't write {name}"))?;
        let schema = self.file.with_file_name(SCHEMA_FILE);
        fs::write(&schema, format!("{:#}\n", Toolset::json_schema()))
            .with_context(|| format!("can't write {}", schema.display()))?;
        println!("Wrote {name}, and {SCHEMA_FILE} for completion in your editor.\nNext: askback serve {name}");
        Ok(())
    }
}
