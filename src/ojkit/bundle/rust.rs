//! Inlines the files of `mod x;` into a Rust file.

use super::{Bundle, read};
use crate::base::error::{Result, fault};
use crate::base::files::folder_of;
use crate::base::text::{escaped, shown};
use crate::languages::lexer::{Syntax, token_ranges};
use crate::process::system::os_string;
use std::path::{Path, PathBuf};

/// The deepest nesting of modules. Deeper ones include each other in a circle.
const MOST_NESTED: usize = 64;

pub fn bundle(path: &Path) -> Result<Bundle> {
    let mut bundle = Bundle::default();
    inline(path, folder_of(path), 0, &mut bundle)?;
    Ok(bundle)
}

/// Appends a file with its modules. `folder` is where the file's own modules lie.
fn inline(path: &Path, folder: &Path, nesting: usize, bundle: &mut Bundle) -> Result<()> {
    if nesting > MOST_NESTED {
        return fault(format!("{} is a module of itself", shown(path)));
    }
    let source = read(path)?;
    let places = token_ranges(&source, Syntax::Rust);
    let token = |at: usize| places.get(at).map_or(&[][..], |place| &source[place.clone()]);
    // For each open brace, where the modules inside it lie.
    let mut folders: Vec<PathBuf> = Vec::new();
    let mut chosen_path = None;
    let mut copied = 0;
    for (at, place) in places.iter().enumerate() {
        let here = folders.last().map_or(folder, PathBuf::as_path);
        let before = |distance: usize| token(at.wrapping_sub(distance));
        let module = if before(2) == b"mod" { Some(os_string(before(1))) } else { None };
        match (token(at), module) {
            (b"=", _) if before(1) == b"path" && before(2) == b"[" => {
                chosen_path = source[place.end..].split(|&byte| byte == b'"').nth(1).map(os_string);
            }
            (b"{", Some(name)) => folders.push(here.join(chosen_path.take().unwrap_or(name))),
            (b"{", None) => folders.push(here.into()),
            (b"}", _) => _ = folders.pop(),
            (b"!", _) if before(1).starts_with(b"include") => {
                bundle.not_inlined.push(format!("{}! in {}", escaped(before(1)), shown(path)));
            }
            (b";", Some(name)) => {
                let beside = if folders.is_empty() { folder_of(path) } else { here };
                let chosen = chosen_path.take().map(|chosen| beside.join(chosen));
                let Some(Module { file, folder }) = Module::find(chosen, &here.join(&name)) else {
                    bundle.not_inlined.push(format!("mod {}, which has no file", shown(name)));
                    continue;
                };
                bundle.text.extend(&source[copied..place.start]);
                bundle.text.extend(b" {\n");
                inline(&file, &folder, nesting + 1, bundle)?;
                bundle.text.push(b'}');
                copied = place.end;
            }
            _ => {}
        }
    }
    bundle.text.extend(&source[copied..]);
    Ok(())
}

/// A module's file, and the folder in which its own modules lie.
struct Module {
    file: PathBuf,
    folder: PathBuf,
}

impl Module {
    /// The module's file, if it exists. `chosen` is from a `#[path]` attribute, and `usual` is the
    /// module's name in its parent's folder.
    fn find(chosen: Option<PathBuf>, usual: &Path) -> Option<Module> {
        if let Some(file) = chosen {
            return file.is_file().then(|| Module { folder: folder_of(&file).into(), file });
        }
        let file = [usual.with_extension("rs"), usual.join("mod.rs")]
            .into_iter()
            .find(|file| file.is_file())?;
        Some(Module { file, folder: usual.into() })
    }
}
