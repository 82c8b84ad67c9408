//! The headers of C and C++: which ones a build depends on, and `bits/stdc++.h`.

use super::Build;
use super::cache::CacheEntry;
use super::tools::{self, compile};
use crate::base::error::{Error, Result};
use crate::base::files::with_line_feeds;
use crate::process::Command;
use crate::process::system::{ascii_path, os_string};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

/// The environment variables that list folders of headers.
pub const SEARCH_VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];
/// The name of the precompiled header, as it shows in a compiler's complaints.
pub const PRECOMPILED: &str = "ojkit_all.h";

const STANDARD_HEADERS: &str = "algorithm any array atomic bit bitset cassert cctype cerrno cfenv \
    cfloat charconv chrono cinttypes climits cmath compare complex concepts cstdarg cstddef cstdint \
    cstdio cstdlib cstring ctime cwchar deque exception forward_list fstream functional iomanip \
    iostream iterator limits list locale map memory mutex numbers numeric optional queue random \
    ranges regex set span sstream stack stdexcept string string_view thread tuple type_traits \
    typeinfo unordered_map unordered_set utility valarray variant vector";

/// Writes a `bits/stdc++.h` for libc++, which has none, and gives the folder to search last.
pub fn fallback_include_folder(build: &Build) -> Result<PathBuf> {
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    let text: String = STANDARD_HEADERS.split_whitespace().map(include).collect();
    build.write("include/bits/stdc++.h", &text)?;
    Ok(build.folder.join("include"))
}

/// Whether a name such as `vector` or `math.h` is that of a standard header.
pub fn is_standard_header(name: &str) -> bool {
    let in_cpp = name.strip_suffix(".h").map_or(name.into(), |stem| format!("c{stem}"));
    STANDARD_HEADERS.split_whitespace().any(|standard| standard == in_cpp)
}

/// Whether the file includes a standard header whose name one of its neighbours has too.
pub fn hides_a_standard_header(build: &Build) -> bool {
    included_names(build.source)
        .any(|name| is_standard_header(name) && build.source_folder().join(name).is_file())
}

/// A header that gives libc++ GCC's `__lg`, and a `__gcd` that takes signed numbers. The library's
/// own uses come before the macros.
const GCC_EXTENSIONS: &str = "#ifdef __cplusplus
#include <algorithm>
#include <numeric>
#ifdef _LIBCPP_VERSION
namespace std {
template <class T> constexpr T ojkit_gcd(T a, T b) { return b ? ojkit_gcd<T>(b, a % b) : a; }
template <class T> constexpr T ojkit_high(T n) { return n >> 16 >> 16 >> 16 >> 16; }
template <class T> constexpr T ojkit_lg(T n) {
    return ojkit_high(n) > 0 ? 127 - __builtin_clzll(ojkit_high(n)) : 63 - __builtin_clzll(n);
}
}
#define __gcd ojkit_gcd
#define __lg ojkit_lg
#endif
#endif
";

/// A header to include first, if the file uses what only GCC's library has.
pub fn gcc_extensions(build: &Build) -> Result<Option<PathBuf>> {
    let is_needed = build.outline.tokens.iter().any(|token| matches!(*token, "__gcd" | "__lg"));
    if !is_needed {
        return Ok(None);
    }
    build.write("ojkit_extensions.h", GCC_EXTENSIONS).map(Some)
}

/// The files after the colon of a rule for `make`, as C compilers and rustc write it.
pub fn prerequisites(rule: &[u8]) -> Vec<PathBuf> {
    let (mut words, mut word) = (Vec::new(), Vec::new());
    let mut bytes = with_line_feeds(rule).into_iter().peekable();
    while let Some(byte) = bytes.next() {
        match (byte, bytes.peek()) {
            (b'\\', Some(b' ' | b'#')) | (b'$', Some(b'$')) => word.extend(bytes.next()),
            (b'\\', Some(b'\n')) => _ = bytes.next(),
            (b' ', _) => words.push(std::mem::take(&mut word)),
            (b'\n', _) => break,
            _ => word.push(byte),
        }
    }
    let words = words.into_iter().chain([word]).skip_while(|word| !word.ends_with(b":")).skip(1);
    words.filter(|word| !word.is_empty()).map(|word| os_string(&word).into()).collect()
}

/// The flags that name a folder with the user's own headers, in the same word or in the next.
const OWN_FOLDER_FLAGS: [&str; 2] = ["-I", "-iquote"];

/// The folders of the user's own headers: those of the flags in `flags_variable`, and those of the
/// environment.
pub fn user_header_folders(flags_variable: &str) -> Vec<PathBuf> {
    let flags = tools::flags(flags_variable);
    let folder_at = |(at, flag): (usize, &String)| {
        let attached = OWN_FOLDER_FLAGS.iter().find_map(|name| flag.strip_prefix(name))?;
        Some(PathBuf::from(if attached.is_empty() { flags.get(at + 1)? } else { attached }))
    };
    let lists = tools::variables(&SEARCH_VARIABLES);
    flags
        .iter()
        .enumerate()
        .filter_map(folder_at)
        .chain(lists.iter().flatten().flat_map(env::split_paths))
        .collect()
}

/// The flags without those that name a folder of the user's headers.
pub fn without_own_folders(flags: Vec<String>) -> Vec<String> {
    let is_flag = |at: usize| OWN_FOLDER_FLAGS.iter().any(|name| flags[at].starts_with(name));
    let is_value = |at: usize| at > 0 && OWN_FOLDER_FLAGS.contains(&flags[at - 1].as_str());
    (0..flags.len())
        .filter(|&at| !is_flag(at) && !is_value(at))
        .map(|at| flags[at].clone())
        .collect()
}

/// The headers that a build read, and the places where a new file would be read in their stead.
pub fn dependencies(build: &Build, rule: &Path, flags: &[String]) -> Option<Vec<PathBuf>> {
    let mut read = prerequisites(&fs::read(rule).ok()?);
    read.retain(|path| !path.starts_with(&build.folder) && path != build.path);
    if !read.iter().all(|path| path.is_file()) {
        return None; // a name that the rule's syntax cannot hold
    }
    let searched = searched_folders(build, flags);
    let is_own =
        |path: &&PathBuf| path.is_relative() || searched.iter().any(|own| path.starts_with(own));
    let mut shadowing = Vec::new();
    for file in read.iter().filter(is_own).map(PathBuf::as_path).chain([build.path]) {
        let text = String::from_utf8_lossy(&fs::read(file).ok()?).into_owned();
        for name in included_names(&text) {
            let folders = searched.iter().map(PathBuf::as_path).chain(file.parent());
            shadowing.extend(folders.map(|folder| folder.join(name)));
        }
    }
    read.extend(shadowing);
    read.sort();
    read.dedup();
    Some(read)
}

/// The folders that are searched for headers before the system's.
fn searched_folders(build: &Build, flags: &[String]) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for flag in flags {
        let attached =
            ["-I", "-iquote", "-isystem"].iter().find_map(|name| flag.strip_prefix(name));
        if let Some(folder) = attached {
            folders.push(folder.into());
        } else if Path::new(flag).is_dir() {
            folders.push(flag.into());
        }
    }
    for list in tools::variables(&SEARCH_VARIABLES).iter().flatten() {
        folders.extend(env::split_paths(list));
    }
    folders.push(ascii_path(build.source_folder()));
    folders
}

/// The names in `#include` and `__has_include`.
fn included_names(source: &str) -> impl Iterator<Item = &str> {
    source.split("include").skip(1).filter_map(|after| {
        let name = after.trim_start_matches([' ', '\t', '(']).strip_prefix(['"', '<'])?;
        name.split(['"', '>', '\n']).next()
    })
}

/// `bits/stdc++.h` as GCC has precompiled it with these flags, if the file starts by including it.
/// That takes a few ordinary builds' time, so it is done when it is wanted for the second time.
pub fn precompiled(build: &Build, compiler: &Command, key: &impl Hash) -> Result<Option<PathBuf>> {
    let first_line = ["#", "include", "<", "bits", "/", "stdc", "+", "+", ".", "h", ">"];
    if !build.outline.tokens.starts_with(&first_line) {
        return Ok(None);
    }
    let Some(header) = CacheEntry::new(&("header", compiler, key)) else { return Ok(None) };
    // An empty entry, which records that an earlier build could have used the header.
    let Some(request) = CacheEntry::new(&("request", compiler, key)) else { return Ok(None) };
    if header.is_valid(None) {
        return Ok(Some(header.folder.join(PRECOMPILED)));
    }
    let (out, started) = (build.runner.new_folder()?, SystemTime::now());
    // A request that cannot be removed is in a cache that cannot be written.
    if fs::remove_dir_all(&request.folder).is_err() {
        request.store(&out, &[], started);
        return Ok(None);
    }
    let (source, rule) = (out.join(PRECOMPILED), build.folder.join("header.d"));
    let _ = fs::write(&source, "#include <bits/stdc++.h>\n");
    let command = compiler.clone().args(["-MD", "-MF"]).arg(&rule).args(["-x", "c++-header"]);
    let command = command.arg(&source).arg("-o").arg(source.with_extension("h.gch"));
    match compile(build.runner, command) {
        Err(Error::Compile(_)) => return Ok(None),
        other => other?,
    };
    let mut read = prerequisites(&fs::read(rule).unwrap_or_default());
    read.retain(|path| *path != source);
    header.store(&out, &read, started);
    Ok(Some(source))
}
