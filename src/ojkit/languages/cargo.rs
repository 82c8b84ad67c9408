//! The Cargo project around a Rust file: its edition, and the crates that the file may use.
//!
//! Cargo builds only the crates, and rustc then builds the file against them. So the file need not
//! be one of the project's targets, and another target that is broken does not matter.

use super::tools::{self, Tool};
use crate::base::error::Result;
use crate::process::{Command, Runner};
use crate::value::Value;
use crate::value::literal::parse;
use std::fs;
use std::path::{Path, PathBuf};

const CARGO: Tool = Tool { variable: "CARGO", names: &["cargo"], package: Some("Rustlang.Rustup") };

/// A Cargo.toml, with its text.
pub struct Project {
    manifest: PathBuf,
    text: String,
}

/// A crate as the file names it, and the library that Cargo has built.
pub struct Crate {
    pub name: String,
    pub library: PathBuf,
}

/// A package whose library the file may use under `name`.
struct Dependency {
    name: String,
    package: String,
}

impl Project {
    /// The nearest project above a file.
    pub fn around(file: &Path) -> Option<Project> {
        file.ancestors().skip(1).find_map(|folder| {
            let manifest = folder.join("Cargo.toml");
            Some(Project { text: fs::read_to_string(&manifest).ok()?, manifest })
        })
    }

    /// The project's edition, or that of the workspace from which it takes one.
    pub fn edition(&self) -> Option<&'static str> {
        let line = self.text.lines().find(|line| line.trim_start().starts_with("edition"))?;
        if line.contains("workspace") {
            return Project::around(self.manifest.parent()?)?.edition();
        }
        ["2015", "2018", "2021", "2024"].into_iter().find(|year| line.contains(year))
    }

    pub fn has_crates(&self) -> bool {
        let is_heading =
            |line: &str| line.starts_with("[dependencies") || line.contains(".dependencies");
        self.text.lines().any(is_heading) || self.manifest.with_file_name("src/lib.rs").is_file()
    }

    /// Builds the crates that the file may use. `host` is the platform that rustc builds for.
    pub fn build_crates(&self, host: &str, runner: &Runner) -> Result<Vec<Crate>> {
        let metadata =
            self.cargo("metadata")?.args(["--format-version=1", "--filter-platform", host]);
        let json = tools::compile(runner, metadata)?;
        let dependencies =
            self.dependencies(&parse(&String::from_utf8_lossy(&json)).unwrap_or(Value::Null));
        if dependencies.is_empty() {
            return Ok(Vec::new());
        }
        let packages =
            dependencies.iter().flat_map(|dependency| ["--package", &dependency.package]);
        let build = self.cargo("build")?.args([
            "--release",
            "--lib",
            "--message-format=json-render-diagnostics",
        ]);
        let messages = tools::compile(runner, build.args(packages))?;
        let messages = String::from_utf8_lossy(&messages);
        let messages: Vec<Value> = messages.lines().filter_map(|line| parse(line).ok()).collect();
        Ok(dependencies
            .into_iter()
            .filter_map(|dependency| dependency.built_in(&messages))
            .collect())
    }

    fn cargo(&self, command: &str) -> Result<Command> {
        let cargo = CARGO.find()?.args([command, "--quiet", "--color=never"]);
        Ok(cargo.arg("--manifest-path").arg(&self.manifest))
    }

    /// The dependencies that are not only for tests or build scripts, and the project's own
    /// library.
    fn dependencies(&self, metadata: &Value) -> Vec<Dependency> {
        let real = |path: &Path| path.canonicalize().ok();
        let is_ours = |package: &&Value| {
            real(text(package, "manifest_path").as_ref()) == real(&self.manifest)
        };
        let Some(package) = list(metadata, "packages").iter().find(is_ours) else {
            return Vec::new();
        };
        let id = text(package, "id");
        let nodes = list(metadata.field("resolve").unwrap_or(&Value::Null), "nodes");

        let is_ordinary = |dependency: &&Value| {
            list(dependency, "dep_kinds").iter().any(|kind| text(kind, "kind").is_empty())
        };
        let others =
            nodes.iter().filter(|node| text(node, "id") == id).flat_map(|node| list(node, "deps"));
        let others =
            others.filter(is_ordinary).map(|other| Dependency::new(other, text(other, "pkg")));
        let is_library = |target: &&Value| list(target, "kind").contains(&"lib".into());
        let own = list(package, "targets")
            .iter()
            .filter(is_library)
            .map(|target| Dependency::new(target, id));
        others.chain(own).collect()
    }
}

impl Dependency {
    fn new(named: &Value, package: &str) -> Dependency {
        Dependency { name: text(named, "name").replace('-', "_"), package: package.into() }
    }

    /// The library that Cargo's messages name for this package.
    fn built_in(self, messages: &[Value]) -> Option<Crate> {
        let own = messages.iter().filter(|message| text(message, "package_id") == self.package);
        let mut files =
            own.flat_map(|message| list(message, "filenames")).filter_map(Value::as_text);
        // A procedural macro is a shared library.
        let library = files.rfind(|file| {
            [".rlib", ".so", ".dylib", ".dll"].iter().any(|end| file.ends_with(end))
        })?;
        Some(Crate { name: self.name, library: library.into() })
    }
}

fn text<'a>(object: &'a Value, name: &str) -> &'a str {
    object.field(name).and_then(Value::as_text).unwrap_or_default()
}

fn list<'a>(object: &'a Value, name: &str) -> &'a [Value] {
    object.field(name).map_or(&[], Value::items)
}
