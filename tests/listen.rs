//! `new --listen`, with a stand-in for the Competitive Companion extension.

mod common;

use common::{Folder, have, names, ojkit_in, shell};
use predicates::str::contains;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};

const EXTENSION: &str = "Content-Type: application/json\r\nOrigin: chrome-extension://abc";

struct Listener {
    process: Child,
    report: BufReader<ChildStdout>,
    address: String,
}

impl Listener {
    fn start(folder: &Folder, extension: &str) -> Listener {
        let mut command = ojkit_in(folder);
        command.args(["new", "--listen", extension, "--port", "0"]);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (mut report, mut line) =
            (BufReader::new(process.stdout.take().unwrap()), String::new());
        report.read_line(&mut line).unwrap();
        let address = line.split(' ').nth(2).unwrap().trim_end_matches('.').to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Listener { process, report, address }
    }

    /// The status of the response.
    fn send(&self, request: &str) -> String {
        let (mut stream, mut response) =
            (TcpStream::connect(&self.address).unwrap(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response.split(' ').nth(1).unwrap().to_owned()
    }

    fn post(&self, headers: &str, body: &str) -> String {
        let length = body.len();
        self.send(&format!(
            "POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}"
        ))
    }

    /// What it printed, once it has ended by itself.
    fn finish(mut self) -> String {
        let mut report = String::new();
        self.report.read_to_string(&mut report).unwrap();
        assert!(self.process.wait().unwrap().success());
        report
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// One problem of a click that sent `batch` of them.
fn task(name: &str, input: &str, output: &str, batch: usize) -> String {
    format!(
        r#"{{"name":{name:?},"group":"Round","url":"https://example.com/x","interactive":false,
        "memoryLimit":256,"timeLimit":2500,"tests":[{{"input":{input:?},"output":{output:?}}}],
        "testType":"single","input":{{"type":"stdin"}},"output":{{"type":"stdout"}},
        "languages":{{"java":{{"mainClass":"Main"}}}},"batch":{{"id":"1","size":{batch}}}}}"#
    )
}

#[test]
#[ignore = "compiles five programs: .ci/run runs it"]
fn a_newcomer_receives_a_contest_and_solves_it() {
    if !(have("g++") && have("python3")) {
        return;
    }
    let folder = Folder::new();
    let listener = Listener::start(&folder, "cpp");
    for (name, input, output) in [
        ("A. Third", "1\n", "0.333333333\n"),
        ("B. Largest", "2\n3 5\n", "5\n"),
        ("C. Twice", "4\n", "8\n"),
    ] {
        assert_eq!(listener.post(EXTENSION, &task(name, input, output, 3)), "200");
    }
    assert!(listener.finish().contains("ojkit check a.cpp"));
    let solve = |file: &str, body: &str| {
        folder.write(file, folder.read(file).replace("cin.tie(nullptr);", body));
    };
    let typed = |line: &str| shell(&folder, line).assert();

    solve("a.cpp", "double x; cin >> x; cout << x / 3;");
    typed("ojkit check a.cpp").code(1).stdout(contains("--tolerance 1e-6 would accept it"));
    typed("echo --tolerance 1e-6 >> testdata/a/.ojkit; ojkit check a.cpp").success();

    solve(
        "b.cpp",
        "int n, x, best = 0; for (cin >> n; cin >> x;) best = max(best, x); cout << best;",
    );
    typed("ojkit check b.cpp").success();
    let generator = "from random import randint\nn = randint(1, 200000)\nprint(n)\n\
                     print(*(randint(-10**9, 10**9) for _ in range(n)))";
    folder.write("testdata/b/stress/gen.py", generator);
    folder.write("testdata/b/stress/brute.py", "input()\nprint(max(map(int, input().split())))");
    typed("ojkit stress b.cpp --save --cases 200 --shrink-seconds 200").code(1);
    assert_eq!(folder.read("testdata/b/stress-wa-1.in"), "1\n-1\n");
    typed("ojkit check b.cpp").code(1);

    solve("c.cpp", "int x; cin >> x; cerr << \"x is \" << x; cout << 2 * x;");
    typed("ojkit run c.cpp 1").success().stdout("8").stderr(contains("x is 4"));
}

#[test]
fn a_request_that_is_not_the_extensions_is_refused_and_writes_nothing() {
    let folder = Folder::new();
    let (listener, good) = (Listener::start(&folder, "py"), task("A. One", "1\n", "2\n", 1));
    let json = "Content-Type: application/json";
    for origin in ["https://example.com", "HTTP://localhost", "null"] {
        assert_eq!(listener.post(&format!("{json}\r\norigin: {origin}"), &good), "403");
    }
    assert_eq!(listener.post("Content-Type: text/plain", &good), "415");
    assert_eq!(listener.post(json, "{\"name\":"), "400");
    assert_eq!(listener.post(&format!("{json}\r\nX: {}", "x".repeat(20_000)), &good), "431");
    assert_eq!(listener.send("OPTIONS / HTTP/1.1\r\n\r\n"), "405");
    let promise = |bytes| format!("POST / HTTP/1.1\r\n{json}\r\nContent-Length: {bytes}\r\n\r\n");
    assert_eq!(listener.send(&promise(1 << 30)), "413");
    assert_eq!(listener.send(&promise(9)), "400", "a body that never comes");
    assert_eq!(names(&folder), [""; 0]);

    assert_eq!(listener.post(json, &good), "200");
    listener.finish();
    assert_eq!([folder.read("testdata/a/1.in"), folder.read("testdata/a/1.out")], ["1\n", "2\n"]);
    assert!(folder.read("testdata/a/.ojkit").ends_with("\n--time-limit 2.5\n--memory-limit 256\n"));
}

#[test]
fn no_text_becomes_a_path_or_a_flag_and_no_file_is_lost() {
    let folder = Folder::new();
    folder.write("a.py", "mine");
    let listener = Listener::start(&folder, "py");
    let interactive = task("B. Guess", "", "", 3).replace("false", "true");
    for body in [task("../../x\n--checker y", "", "", 3), task("A. One", "", "", 3), interactive] {
        assert_eq!(listener.post(EXTENSION, &body), "200");
    }
    assert!(listener.finish().contains("B. Guess: skipped, since interactive"));
    assert_eq!(names(&folder), ["a-2.py", "a.py", "testdata", "x-checker-y.py"]);
    assert_eq!(folder.read("a.py"), "mine");
    assert!(!folder.read("testdata/x-checker-y/.ojkit").contains("\n--checker"));
}
