//! The shape of the code: which modules may import which.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// For each top-level module of a crate, the others that it imports, each with one file that does so.
type Imports = BTreeMap<String, BTreeMap<String, PathBuf>>;

fn source_folder(crate_name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(crate_name).join("src")
}

/// The Rust files at or below `path`. Tests are left out, since they may use any layer.
fn rust_files(path: &Path) -> Vec<PathBuf> {
    if path.file_stem().is_some_and(|name| name == "tests") {
        Vec::new()
    } else if path.is_dir() {
        fs::read_dir(path).unwrap().flat_map(|entry| rust_files(&entry.unwrap().path())).collect()
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        vec![path.to_owned()]
    } else {
        Vec::new()
    }
}

/// The words and signs of some code, without its comments, its strings and the tests at its end.
fn tokens(source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let ignored = r##"//[^\n]*|r#"(?s:.*?)"#|\br"[^"]*"|"(?:\\(?s:.)|[^"\\])*"|'(?:\\.|[^'\\])'"##;
    let token = regex::Regex::new(&format!(r"{ignored}|(\w+|::|\S)")).unwrap();
    token.captures_iter(code).filter_map(|found| Some(found.get(1)?.as_str().to_owned())).collect()
}

/// The first name of a path, or of each path in a group such as `{a::B, c::{D, E}}`.
fn first_names(path: &[String]) -> Vec<&str> {
    if path[0] != "{" {
        return vec![&path[0]];
    }
    let mut names = Vec::new();
    let mut depth = 0;
    for pair in path.windows(2) {
        match pair[0].as_str() {
            "{" => depth += 1,
            "}" if depth == 1 => break,
            "}" => depth -= 1,
            _ => {}
        }
        if depth == 1 && ["{", ","].contains(&pair[0].as_str()) && pair[1] != "}" {
            names.push(pair[1].as_str());
        }
    }
    names
}

/// What code that is `depth` modules below the crate's root names in that root, by way of `crate` or `super`.
fn names_in_root(tokens: &[String], depth: usize) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for prefix in [vec!["crate", "::"], ["super", "::"].repeat(depth)] {
        for start in 0..tokens.len().saturating_sub(prefix.len()) {
            let (head, path) = tokens[start..].split_at(prefix.len());
            if head == prefix {
                names.extend(first_names(path));
            }
        }
    }
    names
}

/// The module from which the crate's root re-exports `name`, or else `name` itself.
fn defining_module<'a>(name: &'a str, root_tokens: &'a [String]) -> &'a str {
    for statement in root_tokens.split(|token| token == ";") {
        if let Some(at) = statement.iter().position(|token| token == "use")
            && statement[at..].iter().any(|token| token == name)
        {
            return &statement[at + 1];
        }
    }
    name
}

fn imports(crate_name: &str) -> Imports {
    let folder = source_folder(crate_name);
    let root = ["lib.rs", "main.rs"].map(|name| folder.join(name)).into_iter().find(|file| file.exists()).unwrap();
    let root_tokens = tokens(&fs::read_to_string(&root).unwrap());
    let mut imports = Imports::new();
    for file in rust_files(&folder).into_iter().filter(|file| *file != root) {
        let relative = file.strip_prefix(&folder).unwrap();
        let without_extension = relative.with_extension("");
        let modules: Vec<_> = without_extension.iter().filter(|name| *name != "mod").collect();
        let importer = modules[0].to_str().unwrap();
        let imported = imports.entry(importer.to_owned()).or_default();
        for name in names_in_root(&tokens(&fs::read_to_string(&file).unwrap()), modules.len()) {
            let module = defining_module(name, &root_tokens);
            if module != importer {
                imported.insert(module.to_owned(), relative.to_owned());
            }
        }
    }
    imports
}

/// Whether `from` imports `to`, directly or through other modules.
fn reaches(imports: &Imports, from: &str, to: &str) -> bool {
    let mut seen = BTreeSet::new();
    let mut waiting = vec![from];
    while let Some(module) = waiting.pop() {
        let imported = imports.get(module).into_iter().flat_map(BTreeMap::keys).map(String::as_str);
        waiting.extend(imported.filter(|next| seen.insert(*next)));
    }
    seen.contains(to)
}

fn assert_no_cycle(crate_name: &str) {
    let imports = imports(crate_name);
    assert!(imports.values().any(|imported| !imported.is_empty()), "no import was found in {crate_name}");
    let mut in_cycles = Vec::new();
    for (importer, imported) in &imports {
        for (module, file) in imported.iter().filter(|(module, _)| reaches(&imports, module, importer)) {
            in_cycles.push(format!("{} imports {module}", file.display()));
        }
    }
    assert!(in_cycles.is_empty(), "these imports in {crate_name} are part of a cycle: {in_cycles:#?}");
}

#[test]
fn imports_are_found_in_groups_and_paths_but_not_in_comments_or_strings() {
    let source = r#"
        use crate::{a::{One, two}, b, c::Three,};
        // crate::comment
        fn run() { super::super::d::go('"', "crate::text"); super::sibling::go(); }
    "#;
    assert_eq!(names_in_root(&tokens(source), 2), BTreeSet::from(["a", "b", "c", "d"]));
}

#[test]
fn the_modules_of_the_core_form_no_cycle() {
    assert_no_cycle("askback-core");
}

#[test]
fn the_modules_of_the_runtime_form_no_cycle() {
    assert_no_cycle("askback-runtime");
}

#[test]
fn the_modules_of_the_binary_form_no_cycle() {
    assert_no_cycle("askback");
}

#[test]
fn no_channel_names_the_store() {
    let names_the_store = |around: &[String]| match around[1].as_str() {
        // An atomic value has a method of this name.
        "store" => around[2] != "(",
        // After a path it is a variant of an error, or the path names the store already.
        "Store" => around[0] != "::",
        _ => false,
    };
    let mut files = rust_files(&source_folder("askback").join("channels"));
    assert!(!files.is_empty());
    files.retain(|file| tokens(&fs::read_to_string(file).unwrap()).windows(3).any(names_the_store));
    assert!(files.is_empty(), "these channels name the store: {files:#?}");
}

#[test]
fn the_runtime_depends_on_no_web_framework_and_no_terminal_library() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["tree", "--frozen", "--package", "askback-runtime", "--edges", "normal", "--prefix", "none"]);
    let output = cargo.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let tree = String::from_utf8(output.stdout).unwrap();
    let dependencies: BTreeSet<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(dependencies.contains("askback-core"));
    for name in ["axum", "clap", "console", "indicatif", "inquire"] {
        assert!(!dependencies.contains(name), "askback-runtime depends on {name}");
    }
}
