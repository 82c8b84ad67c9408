//! `bundle`: a solution and the user's library as one file.

use crate::common::tools::needs;
use crate::common::{Folder, ojkit, stdout};
use predicates::str::contains;

#[test]
fn each_own_header_is_inlined_once_and_other_text_stays() {
    needs!("g++");
    let folder = Folder::new();
    let main = "#include <cstdio>\n#include \"near.h\"\n#include <lib/far.h>\n// #include \"no.h\"\n\
                const char* text = R\"(\n#include \"near.h\"\n)\";\n\
                int main() { printf(\"%d\", once() + twice()); }\n";
    folder.write("a.cpp", main).case("1", "", "3");
    folder
        .write("near.h", "#pragma once\n#include <lib/far.h>\nint twice() { return 2 * once(); }");
    folder.write("include/lib/far.h", "#pragma once\nint once() { return 1; }\n");

    let assert = ojkit(&folder, "bundle a.cpp").env("CXXFLAGS", "-Iinclude").assert().success();
    let bundle = stdout(&assert);
    assert_eq!(bundle.matches("int once()").count(), 1);
    for kept in ["#include <cstdio>", "// #include \"no.h\"", "(\n#include \"near.h\"\n)"] {
        assert!(bundle.contains(kept), "{kept} in {bundle}");
    }
    ojkit(folder.write("alone/a.cpp", bundle), "check alone/a.cpp --dir .").assert().success();
}

#[test]
fn a_bundle_takes_the_branches_of_its_source_and_keeps_its_comments_whole() {
    needs!("g++");
    let folder = Folder::new();
    let main = "#include <cstdio>\n#if defined(__has_include) && __has_include( \"lib.h\" ) && !__has_include(\"no.h\")\n\
                /* mine,\n and */ #include \"lib.h\" /* all\n mine */\n#else\nint two() { return 0; }\n#endif\n\
                int main() { printf(\"%d\", two()); }\n";
    folder.write("a.cpp", main).case("1", "", "2");
    folder.write("lib.h", "#pragma once/* only\n once */\nint two() { return 2; }");
    let bundle = stdout(&ojkit(&folder, "bundle a.cpp").assert().success());
    ojkit(folder.write("alone/a.cpp", bundle), "check alone/a.cpp --dir .").assert().success();

    folder.write("a.cpp", "#define LIB \"lib.h\"\n#if __has_include(LIB)\n#endif\nint main() {}");
    ojkit(&folder, "bundle a.cpp").assert().code(2).stdout("").stderr(contains("a macro names"));
}

#[test]
fn rust_modules_are_inlined_with_their_own_modules() {
    let folder = Folder::new();
    let main = "mod math;\n// mod no;\nfn main() { println!(\"mod x; {}\", math::deep::ONE); }\n";
    folder.write("a.rs", main).case("1", "", "mod x; 1");
    folder.write("math.rs", "pub mod deep;\n").write("math/deep.rs", "pub const ONE: u8 = 1;");
    let bundle = stdout(&ojkit(&folder, "bundle a.rs").assert().success());
    ojkit(folder.write("alone/a.rs", bundle), "check alone/a.rs --dir .").assert().success();
}

#[test]
fn what_does_not_compile_is_not_printed() {
    let folder = Folder::new();
    folder.write("a.rs", "fn main() { nothing() }").write("a.py", "");
    ojkit(&folder, "bundle a.rs").assert().code(1).stdout("").stderr(contains("does not compile"));
    ojkit(&folder, "bundle a.py").assert().code(2).stderr(contains("that works for"));
}
