//! Java and Kotlin. Both styles go through one driver, which finds the method by reflection.

use super::cache::{self, cached};
use super::java_sources::{neighbours, package_root, public_class};
use super::lexer::Syntax;
use super::tools::{self, Tool, compile, flags};
use super::{Build, BuiltProgram, Checks, Language, Style};
use crate::base::error::{Error, Result};
use crate::base::hash::fingerprint;
use crate::base::text::shown;
use crate::process::system::ascii_path;
use crate::process::{Command, PerSystem, ServerKind};
use crate::value::signature::Type;
use std::ffi::OsString;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub static JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    template: include_str!("templates/template.java"),
    syntax: Syntax::Java,
    build: build_java,
    has_driver: true,
    stub: Some(super::stubs::java),
    runtime_mib: 48,
    out_of_memory: Some("java.lang.OutOfMemoryError"),
    stack_overflow: Some("java.lang.StackOverflowError"),
    uncaught: &["Exception in thread"],
    doubtful_crash: None,
    has_only_doubles: false,
    shorten_crash: None,
    checked_from: Some(Checks::All),
    failed_check: &["java.lang.AssertionError"],
    steers_draws: false,
    bundling: None,
    unbuffered_by: None,
    hash_seed_by: None,
    after_tle: "",
};

pub static KOTLIN: Language = Language {
    name: "Kotlin",
    extensions: &["kt"],
    template: include_str!("templates/template.kt"),
    syntax: Syntax::Kotlin,
    build: build_kotlin,
    stub: Some(super::stubs::kotlin),
    ..JAVA
};

const JDK: Option<&str> = Some("Microsoft.OpenJDK.21");
const JAVAC: Tool = Tool { variable: "JAVAC", names: &["javac"], package: JDK };
const JVM: Tool = Tool { variable: "JAVA", names: &["java"], package: JDK };
const KOTLINC: Tool = Tool { variable: "KOTLINC", names: &["kotlinc"], package: None };

const BETWEEN_CLASS_PATHS: PerSystem<&str> = PerSystem { unix: ":", windows: ";" };
/// The flags that make Java use UTF-8 in any locale. Windows and older macOS have no `LOCALE`.
const ENCODINGS: [&str; 4] = [
    "-Dfile.encoding=UTF-8",
    "-Dstdin.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
];
/// The largest heap that a JVM starts with. Windows commits all of that at once, used or not.
const MOST_FIRST_HEAP_MIB: PerSystem<u64> = PerSystem { unix: u64::MAX, windows: 192 };

const DRIVER: &str = include_str!("drivers/OjkitDriver.java");
const WORKER: &str = include_str!("drivers/OjkitWorker.java");
const DRIVER_CLASS: &str = "ojkit.OjkitDriver";
/// The locale for the tools. Without UTF-8, Java cannot open a file whose name is not ASCII.
const LOCALE: &str = "C.UTF-8";
/// The largest stack that a JVM takes.
const MOST_STACK_KIB: u64 = 1 << 20;
const KOTLIN_COPY: &str = "OjkitSolution.kt";
/// An annotation that allows `toUpperCase` and its like, as the older Kotlin of judges does.
const ALLOW_DEPRECATED: &str = r#"@file:Suppress("DEPRECATION_ERROR") "#;

fn build_java(build: &Build) -> Result<BuiltProgram> {
    // javac insists that a public class lives in a file of its name, and names a file without a
    // class after the file.
    let name = format!("{}.java", public_class(build.outline).unwrap_or("OjkitSolution"));
    let jvm = Jvm::new(build, name, "classes")?;
    let (extra, root) = (flags("JAVACFLAGS"), package_root(build));
    let neighbours = neighbours(build, &root);
    jvm.build(&(&extra, &neighbours), || {
        let _ = fs::create_dir(&jvm.classes); // JDK 8 does not
        let attempt = |search: &Path| {
            let javac =
                jvm.javac.clone().arg("-d").arg(&jvm.classes).arg("-cp").arg(ascii_path(search));
            compile(build.runner, javac.arg("-Xprefer:source").args(&extra).arg(&jvm.copy))
        };
        // A neighbour such as Stack.java may be another solution, and must not hide java.util's.
        match attempt(&jvm.classes) {
            Err(Error::Compile(_)) if !neighbours.is_empty() => {
                attempt(&root)?;
                build.write("out/uses-neighbours", "")?;
            }
            alone => _ = alone?,
        }
        Ok(!cache::flags_name_files(&jvm.javac, &extra)
            && neighbours == self::neighbours(build, &root))
    })?;
    let uses_neighbours = build.folder.join("out/uses-neighbours").exists();
    jvm.built_program(uses_neighbours.then_some(&root))
}

fn build_kotlin(build: &Build) -> Result<BuiltProgram> {
    let (kotlinc, extra) = (KOTLINC.find()?, flags("KOTLINCFLAGS"));
    let jvm = Jvm::new(build, KOTLIN_COPY.into(), "solution.jar")?;
    // Asking kotlinc for its version takes seconds, so its file stands for that.
    let stamp = tools::stamp(&kotlinc.words[0]);
    jvm.build(&(&kotlinc, &stamp, &extra), || {
        let may_be_kept = !cache::flags_name_files(&kotlinc, &extra);
        let kotlinc = kotlinc.clone().env("LC_ALL", LOCALE).args(["-nowarn", "-include-runtime"]);
        let kotlinc = kotlinc.args(["-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-d"]);
        let kotlinc = kotlinc.arg(&jvm.classes).args(&extra).arg(&jvm.copy);
        match compile(build.runner, kotlinc.clone()) {
            Err(Error::Compile(complaints)) if complaints.contains("is deprecated") => {
                build.write(KOTLIN_COPY, format!("{ALLOW_DEPRECATED}{}", build.source))?;
                compile(build.runner, kotlinc)?
            }
            built => built?,
        };
        Ok(may_be_kept)
    })?;
    jvm.built_program(None)
}

/// A JDK, set up for one build.
struct Jvm<'a> {
    build: &'a Build<'a>,
    javac: Command,
    java: Command,
    /// A fingerprint that changes with the JDK.
    jdk: u128,
    /// The source under the name that the compiler wants.
    copy: PathBuf,
    /// The folder or the jar that the compiler writes.
    classes: PathBuf,
    driver: PathBuf,
}

/// A `main` or a `solution`, as the driver lists them.
struct Method<'a> {
    name: &'a str,
    class: &'a str,
    /// The parameter types as Java spells them, which tell it from its overloads.
    id: &'a str,
    is_public: bool,
    types: &'a str,
}

impl<'a> Jvm<'a> {
    fn new(build: &'a Build, copy: String, classes: &str) -> Result<Jvm<'a>> {
        let (javac, java) = (JAVAC.find()?, JVM.find()?);
        // The launcher answers this without starting a JVM, so it takes milliseconds.
        let version = tools::version(build.runner, &javac, "-J-fullversion")?;
        let stamp = tools::stamp(&javac.words[0]);
        let options = tools::variables(&["JAVA_HOME", "JDK_JAVAC_OPTIONS", "JAVA_TOOL_OPTIONS"]);
        let jdk = fingerprint(&(&javac, stamp, version, options));

        let javac = javac.env("LC_ALL", LOCALE).args(["-J-XX:-UsePerfData", "-J-XX:+UseSerialGC"]);
        let javac = javac.args(["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn"]);
        let javac = javac.args(ENCODINGS.map(|flag| format!("-J{flag}")));
        let java = java.args(ENCODINGS);
        let java = java.env("LC_ALL", LOCALE).args(["-XX:+UseSerialGC", "-XX:-UsePerfData"]);
        let (copy, driver) = (build.write(&copy, build.source)?, build.folder.join("driver"));
        Ok(Jvm {
            build,
            javac,
            java,
            jdk,
            copy,
            classes: build.folder.join("out").join(classes),
            driver,
        })
    }

    /// Builds the driver, and the solution with `compile_solution`, which says if its result may be kept.
    fn build(
        &self,
        key: &impl Hash,
        compile_solution: impl FnOnce() -> Result<bool>,
    ) -> Result<()> {
        let Build { runner, source, .. } = *self.build;
        // Flags such as --release must hold for the driver too, or an older JVM could not load it.
        let extra = flags("JAVACFLAGS");
        cached(&(self.jdk, &extra, DRIVER, WORKER), &self.driver, || {
            let javac = self.javac.clone().args(&extra).arg("-d").arg(&self.driver);
            let javac = javac.arg(self.build.write("source/OjkitDriver.java", DRIVER)?);
            compile(runner, javac.arg(self.build.write("source/OjkitWorker.java", WORKER)?))?;
            Ok(Some(Vec::new()))
        })
        .map_err(|error| error.into_fault("javac cannot build the driver"))?;

        cached(&(self.jdk, key, source, DRIVER), &self.build.folder.join("out"), || {
            let may_be_kept = match compile_solution() {
                Err(Error::Compile(complaints)) => {
                    return Err(Error::Compile(self.with_own_name(&complaints)));
                }
                other => other?,
            };
            let list = self.start(self.java.clone(), Some(&package_root(self.build))).arg("list");
            let methods = compile(runner, list.arg(&self.classes))
                .map_err(|error| error.into_fault("java cannot load the classes"))?;
            self.build.write("out/methods", methods)?;
            Ok(may_be_kept.then(Vec::new))
        })
    }

    /// The complaints with the user's file in place of the copy. kotlinc prints a relative path if
    /// the copy lies below the current folder, as it does from a Windows user's home.
    fn with_own_name(&self, complaints: &str) -> String {
        let short = self.copy.strip_prefix(env::current_dir().unwrap_or_default());
        let own = shown(self.build.path);
        complaints
            .replace(&shown(&self.copy), &own)
            .replace(&shown(short.unwrap_or(&self.copy)), &own)
    }

    /// The command that starts the driver, with the solution on the class path.
    fn start(&self, java: Command, neighbours: Option<&PathBuf>) -> Command {
        let mut search = OsString::from(&self.driver);
        for folder in [&self.classes].into_iter().chain(neighbours) {
            search.extend([BETWEEN_CLASS_PATHS.here().as_ref(), ascii_path(folder).as_os_str()]);
        }
        java.args(flags("JAVAFLAGS")).arg("-cp").arg(search).arg(DRIVER_CLASS)
    }

    /// Picks the method to call, and gives the command that calls it.
    fn built_program(&self, neighbours: Option<&PathBuf>) -> Result<BuiltProgram> {
        let Build { style, limits, checks, path, .. } = *self.build;
        let list = fs::read_to_string(self.build.folder.join("out/methods")).unwrap_or_default();
        let name = if style == Style::Function { "solution" } else { "main" };
        let methods = list.lines().filter_map(Method::read).filter(|method| method.name == name);
        let method = methods.min_by_key(|method| self.rank(method));
        let signature = match (style, &method) {
            (Style::Stdin, _) => None,
            (Style::Function, Some(method)) => Some(self.build.signature(method.types)?),
            (Style::Function, None) => {
                return Err(Error::Compile("no class has a method called solution".into()));
            }
        };

        let stack_kib = (limits.stack_bytes() >> 10).min(MOST_STACK_KIB);
        let java =
            self.java.clone().args(heap_flags(limits.memory_mib, MOST_FIRST_HEAP_MIB.here()));
        // With reserved pages, reporting an overflow takes several times the stack's size.
        let java = java.arg(format!("-Xss{stack_kib}k")).arg("-XX:StackReservedPages=0");
        let java = java.args(checks.map(|_| "-ea"));
        let java = java.args(self.build.definitions().iter().map(|name| format!("-D{name}=true")));
        let program = self.start(java, neighbours).arg(name).arg(path);
        let program =
            program.args(self.copy.file_name()).args(method.map_or(["", ""], |m| [m.class, m.id]));
        let command = program.served(ServerKind::Worker);
        Ok(BuiltProgram { signature, stack_kib: Some(stack_kib), ..command.into() })
    }

    /// A method's rank. Of several, the lowest is the one that a judge would call.
    fn rank(&self, method: &Method) -> impl Ord + use<> {
        let class = method.class.rsplit(['.', '$']).next().unwrap_or_default();
        let stem = self.build.path.file_stem().and_then(|stem| stem.to_str());
        let public = public_class(self.build.outline);
        let usual = match method.name {
            "main" => [public, Some("Main"), stem],
            _ => [Some("Solution"), public, stem],
        };
        let is_declared = class.starts_with("OjkitSolution")
            || self.build.outline.tokens.windows(2).any(|pair| pair == ["class", class]);
        let types: Vec<Option<Type>> = method.types.split(' ').skip(1).map(Type::named).collect();
        let stated = self.build.stated.map(|stated| stated.types.iter().cloned().map(Some));
        let is_stated = stated.is_some_and(|stated| stated.eq(types.iter().cloned()));
        let place = usual.iter().position(|&name| name == Some(class)).unwrap_or(usual.len());
        // A helper takes more parameters than what it helps, but main(args) goes before main().
        let length =
            if method.name == "main" { usize::from(types.is_empty()) } else { types.len() };
        (!is_declared, !is_stated, place, !method.is_public, length, method.id.to_owned())
    }
}

/// The flags that size the heap. Memory is judged by what the process uses, so the heap may reach
/// past the limit. Left alone it would fill with garbage that far. So it starts where the JVM
/// itself still fits below the limit, and goes above that only for as long as live objects need the
/// room. A heap that must start below that grows in larger steps, since each takes a full collection.
fn heap_flags(limit_mib: u64, most_first_mib: u64) -> Vec<String> {
    const JVM_MIB: u64 = 64;
    let fitting = limit_mib.saturating_sub(JVM_MIB).max(limit_mib / 2).max(8);
    let young = (fitting / 8).min(most_first_mib / 2);
    let first = (fitting - young).min(most_first_mib);
    let free_percent = if first < fitting - young { 25 } else { 5 };
    vec![
        format!("-Xms{first}m"),
        format!("-Xmn{young}m"),
        format!("-Xmx{}m", limit_mib.max(8) + young),
        format!("-XX:MinHeapFreeRatio={free_percent}"),
        format!("-XX:MaxHeapFreeRatio={}", free_percent + 5),
        // Java 8 has no steps to turn off.
        "-XX:+IgnoreUnrecognizedVMOptions".into(),
        "-XX:-ShrinkHeapInSteps".into(),
    ]
}

impl Method<'_> {
    fn read(line: &str) -> Option<Method<'_>> {
        let [name, class, id, access, types] = line.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Method { name, class, id, is_public: access == "public", types })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_the_heap_starts_small_and_can_still_reach_the_limit() {
        let sizes = |limit_mib| heap_flags(limit_mib, MOST_FIRST_HEAP_MIB.windows)[..3].join(" ");
        assert_eq!(sizes(1024), "-Xms192m -Xmn96m -Xmx1120m");
        assert_eq!(sizes(256), "-Xms168m -Xmn24m -Xmx280m");
    }
}
