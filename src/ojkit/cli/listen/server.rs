//! Waits for the browser extension, which sends each problem as a POST.

use super::http::{BAD_REQUEST, Connection, HttpError};
use super::task::Task;
use crate::base::error::{Result, fault};
use crate::base::text::escaped;
use crate::cli::terminal::{complain, print};
use std::collections::HashMap;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::{Arc, mpsc};
use std::thread;

/// One of the ports that the extension sends to without being told.
const PORT: u16 = 27121;
/// The connections that are served at once, so that a stalled one holds up no other. The extension
/// waits only half a second.
const CONNECTIONS: usize = 16;

/// The problems as they come, until those of one click are complete.
pub struct TaskBatch {
    tasks: mpsc::Receiver<Task>,
    counts: HashMap<String, usize>,
    is_complete: bool,
}

impl TaskBatch {
    pub fn listen(port: Option<u16>) -> Result<TaskBatch> {
        let port = port.unwrap_or(PORT);
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .and_then(|own| Ok((own.local_addr()?, own)));
        let (address, listener) = bound.or_else(|cause| {
            fault(format!(
                "cannot listen on port {port}: {cause}; --port takes another, such as 10043"
            ))
        })?;
        let (sender, tasks) = mpsc::channel();
        serve_all(listener, &sender);
        // The extension sends to `localhost`, which a browser may try on IPv6 first.
        match TcpListener::bind((Ipv6Addr::LOCALHOST, address.port())) {
            Ok(listener) => serve_all(listener, &sender),
            Err(cause) if cause.kind() == ErrorKind::AddrInUse => complain(&format!(
                "another program has port {} on IPv6, and the browser may reach it first; close it, or give --port 10043",
                address.port()
            )),
            Err(_) => {} // this machine has no IPv6
        }
        print(format!(
            "Listening on {address}. Click Competitive Companion on a problem or a contest.\n"
        ))?;
        Ok(TaskBatch { tasks, counts: HashMap::new(), is_complete: false })
    }
}

fn serve_all(listener: TcpListener, tasks: &mpsc::Sender<Task>) {
    let listener = Arc::new(listener);
    for _ in 0..CONNECTIONS {
        let (listener, tasks) = (listener.clone(), tasks.clone());
        thread::spawn(move || {
            listener.incoming().flatten().for_each(|stream| serve(stream, &tasks))
        });
    }
}

fn serve(stream: TcpStream, tasks: &mpsc::Sender<Task>) {
    let mut connection = Connection::new(stream);
    let task = connection
        .json_body()
        .and_then(|json| Task::read(&json).map_err(|why| HttpError(BAD_REQUEST, why)));
    match task {
        Ok(task) => {
            connection.respond("200 OK");
            let _ = tasks.send(task); // the batch may be complete already
        }
        Err(HttpError(status, why)) => {
            complain(&format!("refused a request: {}", escaped(why.as_bytes())));
            connection.respond(status);
            connection.drain();
        }
    }
}

impl Iterator for TaskBatch {
    type Item = Task;

    fn next(&mut self) -> Option<Task> {
        let task = if self.is_complete { None } else { self.tasks.recv().ok() }?;
        let count = self.counts.entry(task.batch_id.clone()).or_default();
        *count += 1;
        self.is_complete = *count >= task.batch_size;
        Some(task)
    }
}
