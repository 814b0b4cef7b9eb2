//! Lists the catalogues in `languages/`, so that adding a language is adding one file.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=languages");
    let mut codes = Vec::new();
    for entry in fs::read_dir("languages")? {
        codes.extend(entry?.file_name().to_string_lossy().strip_suffix(".ftl").map(str::to_owned));
    }
    codes.sort_by_key(|code| (code != "en", code.clone()));
    let row =
        |code| format!(r#"("{code}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/languages/{code}.ftl"))),"#);
    let rows: String = codes.iter().map(row).collect();
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&out).join("catalogues.rs"), format!("&[{rows}]"))
}
