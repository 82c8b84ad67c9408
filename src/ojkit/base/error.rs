//! How a command ends: an exit status, or an error that stops it early.

use crate::base::text::shown;
use std::fmt::Display;
use std::path::Path;

/// Exit statuses. Of several, the highest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    SolutionFailed = 1,
    /// The call or the test data is at fault.
    Fault = 2,
}

#[derive(Clone, Debug)]
pub enum Error {
    Fault(String),
    /// A source file does not compile. Holds the compiler's complaints.
    Compile(String),
    /// A signal asked us to stop. Unwinding with this error cleans up on the way out.
    Interrupted(i32),
    /// A run was stopped, because its result is no longer wanted or its time is up.
    Cancelled,
}

impl Error {
    /// Says in front of the message which case it is about.
    pub fn about(self, subject: &str) -> Error {
        match self {
            Error::Fault(message) => Error::Fault(format!("{subject}: {message}")),
            other => other,
        }
    }

    /// Adds to the end of the message.
    pub fn and(self, more: &str) -> Error {
        match self {
            Error::Fault(message) => Error::Fault(message + more),
            other => other,
        }
    }

    /// Turns a compile error into a fault under `heading`, for a file that is not the solution.
    pub fn into_fault(self, heading: &str) -> Error {
        match self {
            Error::Compile(complaints) => Error::Fault(format!("{heading}:\n{complaints}")),
            other => other,
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Error::Fault(message) | Error::Compile(message) => f.write_str(message),
            Error::Interrupted(_) => f.write_str("interrupted"),
            Error::Cancelled => f.write_str("the run was cancelled"),
        }
    }
}

pub type Result<T> = std::result::Result<T, Error>;

pub fn fault<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Fault(message.into()))
}

/// The result of some work, or `None` if one of its runs was cancelled.
pub fn unless_cancelled<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Cancelled) => Ok(None),
        other => other.map(Some),
    }
}

pub trait Context<T> {
    /// Words a failure as "cannot `action` `path`: cause".
    fn cannot(self, action: &str, path: impl AsRef<Path>) -> Result<T>;
}

impl<T, E: Display> Context<T> for std::result::Result<T, E> {
    fn cannot(self, action: &str, path: impl AsRef<Path>) -> Result<T> {
        self.or_else(|cause| fault(format!("cannot {action} {}: {cause}", shown(path))))
    }
}
