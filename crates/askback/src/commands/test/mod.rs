//! `askback test`.

mod backend;
mod failure;

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use askback_core::{
    flow::{Flow, Flows},
    toolset::Toolset,
};
use askback_runtime::{
    Reach, Runtime,
    limits::Limits,
    printable::printable,
    reader::{Models, Patience},
    sources::{Loader, Recipe, files},
    store::Store,
};
use console::style;

use super::{built_in, options::ReaderOptions};
use crate::{
    channels::flow::{FlowClient, reply_shape},
    logging::Logging,
};
use backend::ScriptedBackend;
use failure::{Cause, Failure};

#[derive(clap::Args)]
#[command(mut_arg("log_level", |level| level.default_value("error")))]
pub struct Test {
    /// A YAML file of flows: what a user says, and what must come of it
    flows: PathBuf,
    /// Toolset files [default: the demo's tools]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reader: ReaderOptions,
    #[command(flatten)]
    logging: Logging,
}

impl Test {
    pub async fn run(self) -> anyhow::Result<()> {
        self.logging.start();
        let file_name = self.flows.display().to_string();
        let Flows { env, flows } = Flows::parse(&file_name, &files::read_text(&self.flows)?, &reply_shape())?;
        let settings = self.reader.settings();
        let mut loader = Loader::new(Limits::default(), &settings.model);
        loader.variables = files::Variables::for_flows(env);
        let toolset = loader.load(&Recipe::of(&self.files, built_in::demo)?).await;
        // An MCP server is only asked for its list of tools.
        loader.upstreams.close().await;
        let toolset = toolset?;
        let models = settings.models(Patience::Whole, Limits::default())?;

        let mut failed = 0;
        for flow in &flows {
            let name = printable(&flow.name);
            match play(flow, self.flows.parent().unwrap_or(Path::new("")), &toolset, &models).await? {
                None => print(&format!("{}     {name}", style("ok").green())),
                Some(failure) => {
                    failed += 1;
                    print(&format!("{} {name}\n{}", style("FAILED").red(), failure.describe(&file_name)));
                }
            }
        }
        print(&format!("{} passed, {failed} failed", flows.len() - failed));
        anyhow::ensure!(failed == 0, "not every flow of {file_name} passed");
        Ok(())
    }
}

/// The exit status must tell of a failure even when nobody reads the output to its end.
fn print(text: &str) {
    writeln!(std::io::stdout(), "{text}").ok();
}

/// Plays a flow on a runtime and a store of its own, up to the first step that differs.
async fn play<'a>(
    flow: &'a Flow,
    flows_folder: &Path,
    toolset: &Toolset,
    models: &Arc<Models>,
) -> anyhow::Result<Option<Failure<'a>>> {
    let folder = tempfile::tempdir()?;
    let store = Store::sqlite(&folder.path().join("flow.db")).await?;
    let backend = Arc::new(ScriptedBackend::new(flow));
    let answering = backend.clone();
    let runtime = Runtime::builder(Toolset { notify: Vec::new(), ..toolset.clone() }, store)
        .models(models.clone())
        .stand_in(move |request| answering.answer(request))
        .reading_time(flow.now)
        .start()
        .await?;
    // Whoever signs in to the real server may be in any group, so a call that needs approval is left pending.
    runtime.open_to_approvers(Reach { base_url: String::new(), has_provider: true });
    let failure = first_failure(flow, FlowClient::new(runtime.clone(), flow, flows_folder), &backend).await;
    runtime.finish().await;
    Ok(failure)
}

async fn first_failure<'a>(flow: &'a Flow, mut client: FlowClient, backend: &ScriptedBackend) -> Option<Failure<'a>> {
    for (number, step) in (1..).zip(&flow.steps) {
        backend.start_step(step);
        let replied = client.send(&step.input).await;
        let sent = backend.requests();
        let cause = match replied {
            Ok(reply) => match step.differences(&reply, &sent) {
                differences if differences.is_empty() => continue,
                differences => Cause::Differs { differences, reply },
            },
            Err(reason) => Cause::NotPossible(reason.to_string()),
        };
        return Some(Failure { number, step, sent, cause });
    }
    None
}
