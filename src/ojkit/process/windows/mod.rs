//! The backend for Windows.
//!
//! A program starts suspended, is put into a job object, and only then runs, so that every process
//! which it starts is in that job too. Windows ends them all when the job's handle closes, and so
//! also when the harness dies.

mod backend;
mod sys;
pub mod system;
mod tree;

use super::backend::Backend;
use crate::base::error::Result;
use backend::WindowsBackend;
use std::ffi::OsString;
use std::path::Path;

pub(super) fn start_backend(folder: &Path) -> Result<Box<dyn Backend>> {
    sys::turn_off_error_dialogs();
    Ok(Box::new(WindowsBackend::new(folder)))
}

/// This backend has no process of its own.
pub fn serve_backend(_: &[OsString]) -> bool {
    false
}
