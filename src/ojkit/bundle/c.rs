//! Inlines the user's own headers into a C or C++ file.

use super::{Bundle, read};
use crate::base::error::{Context, Result, fault};
use crate::base::files::folder_of;
use crate::base::text::{escaped, shown};
use crate::languages::is_standard_header;
use crate::languages::lexer::{Syntax, code_only, token_ranges};
use crate::process::system::os_string;
use std::path::{Path, PathBuf};

/// The extensions of lists that are meant to be included more than once.
const REPEATED: [&str; 2] = ["def", "inc"];
/// How often such a list is inlined at most, since it may include itself.
const MOST_REPEATS: usize = 64;
const HAS_INCLUDE: &[u8] = b"__has_include";

/// A bundle in the making, and what is known of the preprocessor's state at its end.
struct Bundler<'a> {
    /// The user's folders of headers.
    folders: &'a [PathBuf],
    bundle: Bundle,
    /// The `#if` branches that we are in, outermost first. Each has a number of its own.
    branches: Vec<usize>,
    branch_count: usize,
    /// Each header that has been inlined, with the branches in which that was.
    inlined: Vec<(PathBuf, Vec<usize>)>,
}

/// A line that starts with `#`.
struct Directive<'a> {
    /// The text before the `#`, which may end a comment.
    before: &'a [u8],
    name: &'a [u8],
    /// The text after the name, as it is written, with any comment.
    rest: &'a [u8],
}

/// A header's name, as in `"lib.h"` or `<lib.h>`.
struct HeaderName<'a> {
    name: &'a [u8],
    is_quoted: bool,
    /// The text after the closing mark.
    after: &'a [u8],
}

/// Bundles a C or C++ file. `folders` are those of `-I`. A header that is in none of them, nor
/// beside its includer, is the system's.
pub fn bundle(path: &Path, folders: &[PathBuf]) -> Result<Bundle> {
    let mut bundler = Bundler {
        folders,
        bundle: Bundle::default(),
        branches: Vec::new(),
        branch_count: 0,
        inlined: Vec::new(),
    };
    bundler.inline(path)?;
    Ok(bundler.bundle)
}

impl Bundler<'_> {
    /// Appends a file with its headers, unless it is there already.
    fn inline(&mut self, path: &Path) -> Result<()> {
        let real = path.canonicalize().cannot("read", path)?;
        // A header that came in under `#ifdef LOCAL` is not there outside that branch.
        let is_there = |(other, branches): &(PathBuf, Vec<usize>)| {
            *other == real && self.branches.starts_with(branches)
        };
        let is_a_list =
            path.extension().is_some_and(|end| REPEATED.iter().any(|repeated| end == *repeated));
        let most_copies = if is_a_list { MOST_REPEATS } else { 1 };
        if self.inlined.iter().filter(|earlier| is_there(earlier)).count() >= most_copies {
            return Ok(());
        }
        let first_copy = self.inlined.iter().position(|(other, _)| *other == real);
        let may_come_twice = first_copy.is_some() || !self.branches.is_empty();
        let guard = format!("OJKIT_HEADER_{}", first_copy.unwrap_or(self.inlined.len()));
        self.inlined.push((real, self.branches.clone()));

        let source = self.with_own_headers_present(&read(path)?, path)?;
        let code = code_only(&source, Syntax::C);
        let lines = source
            .split_inclusive(|&byte| byte == b'\n')
            .zip(code.split_inclusive(|&byte| byte == b'\n'));
        let lines: Vec<(&[u8], Option<Directive>)> =
            lines.map(|(line, code)| (line, Directive::of(line, code))).collect();
        let directives: Vec<&Directive> =
            lines.iter().filter_map(|(_, directive)| directive.as_ref()).collect();
        let needs_guard =
            may_come_twice && directives.iter().any(|directive| directive.is_pragma_once());
        let mut in_own_guard = has_include_guard(&directives);

        if needs_guard {
            self.bundle.text.extend(format!("#ifndef {guard}\n#define {guard}\n").bytes());
        }
        let depth = self.branches.len();
        for (line, directive) in &lines {
            match directive {
                Some(directive) if directive.is_pragma_once() => {
                    self.keep_comment(directive.before);
                    self.keep_comment(&directive.rest[directive.first_word().len()..]);
                    continue;
                }
                Some(directive)
                    if directive.name == b"include" && self.include(directive, path)? =>
                {
                    continue;
                }
                // A header's own guard is always open the first time, so it is no branch.
                Some(directive) if directive.name == b"ifndef" && in_own_guard => {
                    in_own_guard = false
                }
                Some(directive) => self.follow(directive, depth),
                None => {}
            }
            self.bundle.text.extend(*line);
        }
        if needs_guard {
            self.bundle.text.extend(b"#endif\n");
        }
        Ok(())
    }

    /// Keeps `branches` up to date. `depth` is the number of branches that were open when this file
    /// started.
    fn follow(&mut self, directive: &Directive, depth: usize) {
        let closes = directive.name.starts_with(b"el") || directive.name == b"endif";
        if closes && self.branches.len() > depth {
            self.branches.pop();
        }
        if directive.name.starts_with(b"if") || directive.name.starts_with(b"el") {
            self.branch_count += 1;
            self.branches.push(self.branch_count);
        }
    }

    /// Inlines the header that an `#include` names, if it is the user's own, and says whether it
    /// was.
    fn include(&mut self, directive: &Directive, includer: &Path) -> Result<bool> {
        let header = HeaderName::at_start_of(directive.rest);
        if let Some(header) = &header
            && let Some(file) = self.own_file(header, includer)
        {
            self.keep_comment(directive.before);
            self.inline(&file)?;
            self.keep_comment(header.after);
            return Ok(true);
        }
        if header.is_none_or(|own| own.is_quoted && !own.is_standard()) {
            let line = escaped(directive.rest);
            self.bundle.not_inlined.push(format!("#include {line}, which names no file of yours"));
        }
        Ok(false)
    }

    /// Appends what stood beside a directive that is left out. It may open or close a comment.
    fn keep_comment(&mut self, text: &[u8]) {
        if !text.trim_ascii().is_empty() {
            self.bundle.text.extend([text.trim_ascii(), b"\n"].concat());
        }
    }

    /// The user's own file that a name stands for, if there is one.
    fn own_file(&self, header: &HeaderName, includer: &Path) -> Option<PathBuf> {
        if str::from_utf8(header.name).is_ok_and(is_standard_header) {
            return None;
        }
        let beside = header.is_quoted.then(|| folder_of(includer));
        let folders = beside.into_iter().chain(self.folders.iter().map(PathBuf::as_path));
        folders.map(|folder| folder.join(os_string(header.name))).find(|path| path.is_file())
    }

    /// A file's text with `1` for each `__has_include` of an own header. The judge lacks that
    /// header, and would take the other branch.
    fn with_own_headers_present(&self, source: &[u8], path: &Path) -> Result<Vec<u8>> {
        let tokens = token_ranges(source, Syntax::C);
        let (mut text, mut copied) = (Vec::new(), 0);
        for three in tokens.windows(3) {
            let [before, name, open] = [0, 1, 2].map(|at| &source[three[at].clone()]);
            if name != HAS_INCLUDE || open != b"(" || before == b"define" {
                continue;
            }
            let Some(header) = HeaderName::at_start_of(source[three[2].end..].trim_ascii_start())
            else {
                return fault(format!(
                    "cannot bundle {}: a macro names the header of a __has_include; write the name there",
                    shown(path)
                ));
            };
            if self.own_file(&header, path).is_some() {
                text.extend([&source[copied..three[1].start], b"(1"].concat());
                copied = source.len() - header.after.len();
            }
        }
        Ok([&text, &source[copied..]].concat())
    }
}

impl<'a> HeaderName<'a> {
    fn at_start_of(text: &'a [u8]) -> Option<HeaderName<'a>> {
        let (&open @ (b'"' | b'<'), rest) = text.split_first()? else { return None };
        let (name, after) = rest.split_at(rest.iter().position(|byte| b"\">".contains(byte))?);
        Some(HeaderName { name, is_quoted: open == b'"', after: &after[1..] })
    }

    fn is_standard(&self) -> bool {
        self.name == b"bits/stdc++.h" || str::from_utf8(self.name).is_ok_and(is_standard_header)
    }
}

impl<'a> Directive<'a> {
    /// The directive on a line, if it has one. `code` is the line without its comments and strings.
    fn of(line: &'a [u8], code: &[u8]) -> Option<Directive<'a>> {
        let after_hash = code.trim_ascii_start().strip_prefix(b"#")?.trim_ascii_start();
        let text = &line[code.len() - after_hash.len()..];
        let (name, rest) =
            text.split_at(text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
        let before = &line[..code.len() - code.trim_ascii_start().len()];
        Some(Directive { before, name, rest: rest.trim_ascii() })
    }

    fn first_word(&self) -> &[u8] {
        self.rest
            .split(|byte| byte.is_ascii_whitespace() || *byte == b'/')
            .next()
            .unwrap_or_default()
    }

    fn is_pragma_once(&self) -> bool {
        self.name == b"pragma" && self.first_word() == b"once"
    }
}

/// Whether a file has `#ifndef NAME` and `#define NAME` first, and the matching `#endif` last.
fn has_include_guard(directives: &[&Directive]) -> bool {
    let [test, definition, inner @ .., _] = directives else { return false };
    let change = |directive: &&Directive| {
        i32::from(directive.name.starts_with(b"if")) - i32::from(directive.name == b"endif")
    };
    let mut depths = inner.iter().map(change).scan(0, |depth, change| {
        *depth += change;
        Some(*depth)
    });
    test.name == b"ifndef"
        && definition.name == b"define"
        && test.first_word() == definition.first_word()
        && depths.all(|depth| depth >= 0)
}
