//! The import rules of docs/architecture.md.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::support::get_repository_root;

/// A module may import only those before it.
const MODULE_ORDER: &str = "limits error warning parallel simd bundled_data geometry environment color grid meshing maze generate select text scene table calendar assets draw print layout export animation image_solver job pipeline";

/// Each source file's module path, and its text.
fn list_sources(directory: &Path, prefix: &str, sources: &mut BTreeMap<String, String>) {
    for path in directory.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = format!("{prefix}{}", path.file_stem().unwrap().display());
        if path.is_dir() {
            list_sources(&path, &format!("{name}::"), sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") && !name.ends_with("tests") {
            sources.insert(name, std::fs::read_to_string(path).unwrap().split("#[cfg(test)]").next().unwrap().into());
        }
    }
}

#[test]
fn no_two_files_import_each_other_and_modules_import_in_one_direction() {
    let mut sources = BTreeMap::new();
    list_sources(&get_repository_root().join("src"), "", &mut sources);
    let mut imports = BTreeSet::new();
    for (file, text) in &sources {
        let paths = text
            .split("crate::")
            .skip(1)
            .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':').next());
        let targets = paths.filter_map(|path| {
            sources
                .keys()
                .filter(|name| format!("{path}::").starts_with(&format!("{name}::")))
                .max_by_key(|name| name.len())
        });
        imports.extend(targets.filter(|&target| target != file).map(|target| (file, target)));
    }
    assert!(imports.len() > 300);
    let get_rank = |file: &str| {
        MODULE_ORDER.split(' ').position(|module| file.split("::").next() == Some(module)).unwrap_or(usize::MAX)
    };
    let is_wrong =
        |&&(file, target): &&(&String, &String)| imports.contains(&(target, file)) || get_rank(target) > get_rank(file);
    assert_eq!(imports.iter().filter(is_wrong).collect::<Vec<_>>(), Vec::<&(&String, &String)>::new());
}

#[test]
fn only_the_environment_and_the_command_reach_the_host() {
    let mut sources = BTreeMap::new();
    list_sources(&get_repository_root().join("src"), "", &mut sources);
    let host_calls =
        ["std::fs", "std::env", "Local::now", "load_system_fonts", "SysRng", ".exists()", ".canonicalize()"];
    let users: BTreeSet<&str> = sources
        .iter()
        .filter(|(_, text)| host_calls.iter().any(|call| text.contains(call)))
        .filter_map(|(file, _)| file.split("::").next())
        .collect();
    assert_eq!(users, BTreeSet::from(["cli", "environment"]));
}
