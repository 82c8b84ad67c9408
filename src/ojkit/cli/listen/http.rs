//! As much of an HTTP server as a browser extension needs. Any web page can reach its port.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const MAX_HEAD: u64 = 16 << 10;
const MAX_BODY: u64 = 16 << 20;
/// The time for a whole request.
const MAX_TIME: Duration = Duration::from_secs(3);

/// The status of the response, and the reason for the user.
pub struct HttpError(pub &'static str, pub String);

pub const BAD_REQUEST: &str = "400 Bad Request";

/// A connection that ends at a deadline, however slowly its bytes drip.
pub struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left =
            self.deadline.checked_duration_since(Instant::now()).ok_or(io::ErrorKind::TimedOut)?;
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

impl Connection {
    pub fn new(stream: TcpStream) -> Connection {
        Connection { stream, deadline: Instant::now() + MAX_TIME }
    }

    /// The body of a POST of JSON that no web page sent.
    pub fn json_body(&mut self) -> Result<String, HttpError> {
        let refuse = |status, why: &str| Err(HttpError(status, why.into()));
        let broken = |_| HttpError(BAD_REQUEST, "it was too slow, or is not UTF-8".into());
        let mut source = BufReader::new(self).take(MAX_HEAD);
        let lines =
            source.by_ref().lines().take_while(|line| !line.as_ref().is_ok_and(String::is_empty));
        let head: Vec<String> = lines.collect::<io::Result<_>>().map_err(broken)?;
        let values = |wanted: &'static str| {
            let fields = head.iter().skip(1).filter_map(|line| line.split_once(':'));
            let named = fields.filter(move |(name, _)| name.trim().eq_ignore_ascii_case(wanted));
            named.map(|(_, value)| value.trim().to_ascii_lowercase())
        };
        // A sandboxed page has the origin `null`.
        let is_extension = |origin: String| {
            origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
        };
        let is_json =
            |kind: String| kind.split(';').next().map(str::trim) == Some("application/json");
        if source.limit() == 0 {
            return refuse("431 Request Header Fields Too Large", "its head is too long");
        }
        if !values("origin").all(is_extension) {
            return refuse("403 Forbidden", "its Origin is a web page");
        }
        if !head.first().is_some_and(|line| line.starts_with("POST ")) {
            return refuse("405 Method Not Allowed", "it is no POST");
        }
        if !values("content-type").next().is_some_and(is_json) {
            return refuse("415 Unsupported Media Type", "it is not application/json");
        }
        let Some(length) = values("content-length").next().and_then(|length| length.parse().ok())
        else {
            return refuse("411 Length Required", "it has no Content-Length");
        };
        if length > MAX_BODY {
            return refuse("413 Content Too Large", "it is over 16 MiB");
        }
        source.set_limit(length);
        let body = io::read_to_string(&mut source).map_err(broken)?;
        if source.limit() > 0 { refuse(BAD_REQUEST, "it was cut short") } else { Ok(body) }
    }

    pub fn respond(&mut self, status: &str) {
        let response =
            format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        let _ = self.stream.write_all(response.as_bytes());
        let _ = self.stream.shutdown(Shutdown::Write);
    }

    /// Reads what is left. Closing with bytes unread would reset the connection and lose the
    /// response.
    pub fn drain(self) {
        let _ = io::copy(&mut self.take(MAX_BODY), &mut io::sink());
    }
}
