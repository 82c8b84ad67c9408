//! The names and the neighbours of a Java source file.

use super::lexer::Syntax;
use super::outline::Outline;
use super::{Build, source_text};
use crate::base::files::entries;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// The name of the file's public class, if it has one.
pub fn public_class<'a>(outline: &Outline<'a>) -> Option<&'a str> {
    let (mut depth, mut public) = (0, false);
    for pair in outline.tokens.windows(2) {
        match pair[0] {
            "{" => (depth, public) = (depth + 1, false),
            "}" => depth -= 1,
            "public" if depth == 0 => public = true,
            "class" | "interface" | "enum" | "record" if public => return Some(pair[1]),
            _ => {}
        }
    }
    None
}

/// The folder in which the packages lie: above the file if it lies in its own package's folder.
pub fn package_root(build: &Build) -> PathBuf {
    let Some(rest) = build.outline.tokens.strip_prefix(&["package"]) else {
        return build.source_folder().into();
    };
    let package: PathBuf = rest.iter().take_while(|&&token| token != ";").step_by(2).collect();
    let above = build.source_folder().ancestors().nth(package.components().count());
    match above {
        Some(root) if build.source_folder().ends_with(&package) => root.into(),
        _ => build.source_folder().into(),
    }
}

/// The user's other sources and classes that javac may read, with their bytes: those that the file
/// names, those that they name, and so on.
pub fn neighbours(build: &Build, root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut words: Vec<String> = build.outline.tokens.iter().map(|&word| word.into()).collect();
    let own_class = public_class(build.outline).unwrap_or_default();
    let mut found = BTreeMap::new();
    loop {
        let mut new = named_files(root, &words, 8);
        let is_own = |path: &Path| {
            path.parent() == Some(build.source_folder())
                && path.file_stem() == Some(own_class.as_ref())
        };
        new.retain(|path| path != build.path && !is_own(path) && !found.contains_key(path));
        if new.is_empty() {
            return found;
        }
        for path in new {
            let bytes = fs::read(&path).unwrap_or_default();
            words.extend(
                Outline::new(&source_text(&bytes), Syntax::Java)
                    .tokens
                    .into_iter()
                    .map(String::from),
            );
            found.insert(path, bytes);
        }
    }
}

/// The sources and classes below `folder` whose every name on the way is one of the words.
fn named_files(folder: &Path, words: &[String], depth: usize) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in entries(folder).unwrap_or_default() {
        if !words.iter().any(|word| path.file_stem() == Some(word.as_ref())) {
            continue;
        } else if path.extension().is_some_and(|end| end == "java" || end == "class") {
            files.push(path);
        } else if depth > 0 && path.is_dir() {
            files.extend(named_files(&path, words, depth - 1));
        }
    }
    files
}
