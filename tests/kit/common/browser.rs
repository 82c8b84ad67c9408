//! A stand-in for the Competitive Companion extension.

use super::{Folder, ojkit_in};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};

pub const EXTENSION: &str = "Content-Type: application/json\r\nOrigin: chrome-extension://abc";

pub struct Listener {
    process: Child,
    report: BufReader<ChildStdout>,
    address: String,
}

impl Listener {
    pub fn start(folder: &Folder, flags: &str) -> Listener {
        let mut command = ojkit_in(folder);
        command.args(["new", "--port", "0", "--listen"]).args(flags.split(' '));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (mut report, mut line) =
            (BufReader::new(process.stdout.take().unwrap()), String::new());
        report.read_line(&mut line).unwrap();
        let address = line.split(' ').nth(2).unwrap().trim_end_matches('.').to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Listener { process, report, address }
    }

    /// The status of the response.
    pub fn send(&self, request: &str) -> String {
        let (mut stream, mut response) =
            (TcpStream::connect(&self.address).unwrap(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response.split(' ').nth(1).unwrap().to_owned()
    }

    pub fn post(&self, headers: &str, body: &str) -> String {
        let length = body.len();
        self.send(&format!(
            "POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}"
        ))
    }

    /// What it printed, once it has ended by itself.
    pub fn finish(mut self) -> String {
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
pub fn task(name: &str, input: &str, output: &str, batch: usize) -> String {
    format!(
        r#"{{"name":{name:?},"group":"Round","url":"https://example.com/x","interactive":false,
        "memoryLimit":256,"timeLimit":2500,"tests":[{{"input":{input:?},"output":{output:?}}}],
        "testType":"single","input":{{"type":"stdin"}},"output":{{"type":"stdout"}},
        "languages":{{"java":{{"mainClass":"Main"}}}},"batch":{{"id":"1","size":{batch}}}}}"#
    )
}
