//! The paths that a user types when they are asked for a file.

use std::path::PathBuf;

use askback_core::{language::Language, user::User};
use askback_runtime::Runtime;

use crate::channels::local_files;

/// Uploads the files that `typed` names, and gives their ids. Words such as "skip" come back as they are.
///
/// The error is a sentence in `language`.
pub(super) async fn with_ids(runtime: &Runtime, typed: String, language: Language) -> Result<String, String> {
    let paths = paths_in(typed.trim());
    if paths.is_empty() {
        return Ok(typed);
    }
    let mut ids = Vec::new();
    for path in paths {
        ids.push(local_files::upload(runtime, &User::owner(), &path, language).await?.id);
    }
    Ok(ids.join(", "))
}

/// One path as it is, or several as a shell would take them, which is how a terminal writes files that are dropped on it.
fn paths_in(typed: &str) -> Vec<PathBuf> {
    let whole = with_home(typed.trim_matches(['"', '\'']));
    if whole.is_file() {
        return vec![whole];
    }
    let words = shlex::split(typed).unwrap_or_default();
    let several: Vec<_> = words.iter().map(|word| with_home(word.trim_end_matches(','))).collect();
    let looks_like_a_path =
        |path: &PathBuf| path.components().count() > 1 || path.extension().is_some_and(|end| !end.is_empty());
    if several.iter().all(|path| path.is_file() || looks_like_a_path(path)) {
        return several;
    }
    if looks_like_a_path(&whole) && typed.starts_with(['/', '.', '~']) { vec![whole] } else { Vec::new() }
}

fn with_home(path: &str) -> PathBuf {
    let in_home = path.strip_prefix("~/").zip(std::env::home_dir());
    in_home.map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}
