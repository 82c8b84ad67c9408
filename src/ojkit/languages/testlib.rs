//! testlib.h, the header in which most generators are written. The user brings their own.

pub const FILE_NAME: &str = "testlib.h";

const WHERE_TO_GET: &str = "Download testlib.h from https://github.com/MikeMirzayanov/testlib, put it \
    in this file's folder, and write #include \"testlib.h\".";

/// A statement that goes first in some of testlib's functions, and runs if the generator is steered.
/// testlib itself still refuses the arguments that break the condition.
#[derive(Hash)]
pub struct Hook {
    signatures: &'static [&'static str],
    condition: &'static str,
    /// It calls drivers/steering.h.
    statement: &'static str,
}

/// Every draw of testlib ends in `next(n)` or in `next()`. The other hooks make one draw of what would
/// be several, show where zero lies, or let a loop end whose draws are all the same.
pub const HOOKS: [Hook; 9] = [
    Hook {
        signatures: &["next(int n)", "next(long long n)"],
        condition: "n > 0",
        statement: "return ojkit_signed(0, n - 1, 0);",
    },
    Hook { signatures: &["next()"], condition: "true", statement: "return ojkit_real(0, 1);" },
    Hook {
        signatures: &[
            "next(int from, int to)",
            "next(long from, long to)",
            "next(long long from, long long to)",
        ],
        condition: "from <= to",
        statement: "return ojkit_signed(from, to, 0);",
    },
    Hook {
        signatures: &["next(double from, double to)"],
        condition: "from < to",
        statement: "return ojkit_real(from, to);",
    },
    Hook {
        signatures: &["wnext(int n, int type)", "wnext(long long n, int type)"],
        condition: "n > 0",
        statement: "return ojkit_signed(0, n - 1, type);",
    },
    Hook {
        signatures: &[
            "wnext(int from, int to, int type)",
            "wnext(long from, long to, int type)",
            "wnext(long long from, long long to, int type)",
        ],
        condition: "from <= to",
        statement: "return ojkit_signed(from, to, type);",
    },
    Hook {
        signatures: &["shuffle(_RandomAccessIter __first, _RandomAccessIter __last)"],
        condition: "true",
        statement: "return ojkit::shuffle(__first, __last);",
    },
    Hook {
        signatures: &["perm(T size, E first)"],
        condition: "size > 1",
        statement: "std::vector<E> items(size); for (E &item : items) item = first++; \
            ojkit::shuffle(items.begin(), items.end()); return items;",
    },
    Hook {
        signatures: &["distinct(int size, T from, T to)"],
        condition: "size > 0 && -4e18 < from && from <= to && to < 4e18 && size - 1 <= (long long) to - (long long) from",
        statement: "const long long *values = ojkit_distinct(size, from, to); \
            return std::vector<T>(values, values + size);",
    },
];

/// A copy of the header whose draws can be steered. An old one lacks some of the functions.
pub fn with_hooks(header: &[u8]) -> String {
    // testlib defines these two itself, to forbid them.
    let mut text = format!("#undef rand\n#undef srand\n{}", super::source_text(header));
    for Hook { signatures, condition, statement } in &HOOKS {
        let hook = format!(" if (ojkit_is_steered() && {condition}) {{ {statement} }}");
        for signature in *signatures {
            if let Some(body) = start_of_body(&text, signature) {
                text.insert_str(body, &hook);
            }
        }
    }
    text
}

/// The place after the opening brace of the function that has this signature.
fn start_of_body(text: &str, signature: &str) -> Option<usize> {
    text.match_indices(&format!(" {signature}")).find_map(|(at, found)| {
        let body = text[at + found.len()..].trim_start().strip_prefix('{')?;
        Some(text.len() - body.len())
    })
}

/// A compiler's complaints, with where to get testlib.h if they say that it is missing.
pub fn with_advice(complaints: String) -> String {
    let is_missing = |line: &str| {
        line.split_once("fatal error: ").is_some_and(|(_, error)| error.contains(FILE_NAME))
    };
    if complaints.lines().any(is_missing) {
        return format!("{}\n{WHERE_TO_GET}", complaints.trim_end());
    }
    complaints
}
