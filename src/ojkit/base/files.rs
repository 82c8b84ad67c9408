//! Reading and writing the user's files.

use super::error::{Context, Result, fault};
use super::hash::checksum;
use super::text::{lines, shown};
use std::env;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Text as an editor on Windows saves it, made plain: UTF-8, no byte-order mark, and line feeds.
/// Bytes that are no text stay as they are.
pub fn cleaned(bytes: Vec<u8>) -> Vec<u8> {
    let mut bytes = match bytes[..] {
        [0xff, 0xfe, ..] => from_utf16(&bytes, u16::from_le_bytes).unwrap_or(bytes),
        [0xfe, 0xff, ..] => from_utf16(&bytes, u16::from_be_bytes).unwrap_or(bytes),
        _ => bytes,
    };
    if bytes.starts_with(BYTE_ORDER_MARK) {
        bytes.drain(..BYTE_ORDER_MARK.len());
    }
    if bytes.contains(&b'\r') { with_line_feeds(&bytes) } else { bytes }
}

/// A text with LF in place of each CRLF.
pub fn with_line_feeds(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(content) => plain.extend(content.iter().chain(b"\n")),
            None => plain.extend(line),
        }
    }
    plain
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<Vec<u8>> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    String::from_utf16(&units).ok().filter(|text| !text.contains('\0')).map(Vec::from)
}

/// The cleaned text of `source`, which `name` names, unless it is over `mib` MiB.
pub fn read_limited(source: impl Read, name: &Path, mib: u64) -> Result<String> {
    let (mut source, mut bytes) = (source.take((mib << 20) + 1), Vec::new());
    source.read_to_end(&mut bytes).cannot("read", name)?;
    if source.limit() == 0 {
        return fault(format!("{} is over {mib} MiB", shown(name)));
    }
    String::from_utf8(cleaned(bytes)).or_else(|bad| {
        let line = lines(&bad.as_bytes()[..=bad.utf8_error().valid_up_to()]).count();
        fault(format!("{}: line {line}: not UTF-8; save the file as UTF-8", shown(name)))
    })
}

/// Writes a file that must not exist yet, whole or not at all, and the folders above it.
pub fn create_file(path: &Path, content: &[u8]) -> Result<()> {
    StagedFile::new(path, content)?.publish()
}

/// A file that is written under a hidden name, so that nobody sees a part of it. The hidden file
/// goes when this is dropped.
pub struct StagedFile<'a> {
    path: &'a Path,
    hidden: PathBuf,
}

impl StagedFile<'_> {
    pub fn new<'a>(path: &'a Path, content: &[u8]) -> Result<StagedFile<'a>> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder).cannot("create", folder)?;
        let name = format!("{}{}", StagedFile::prefix(path), std::process::id());
        let staged = StagedFile { path, hidden: path.with_file_name(name) };
        let _ = fs::remove_file(&staged.hidden);
        File::create_new(&staged.hidden)
            .cannot("create", path)?
            .write_all(content)
            .cannot("write", path)?;
        Ok(staged)
    }

    /// Gives the file its name, which must be free.
    pub fn publish(&self) -> Result<()> {
        match fs::hard_link(&self.hidden, self.path) {
            // Some disks have no links.
            Err(_) if !is_taken(self.path) => fs::rename(&self.hidden, self.path),
            linked => linked,
        }
        .cannot("create", self.path)
    }

    /// Whether a file was staged by a process that was then killed.
    pub fn is_unfinished(path: &Path) -> bool {
        let prefix = StagedFile::prefix(path);
        let mut beside = fs::read_dir(folder_of(path)).into_iter().flatten().flatten();
        beside.any(|entry| entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes()))
    }

    fn prefix(path: &Path) -> String {
        let name = path.file_name().unwrap_or_default();
        format!(".ojkit-{:08x}-", checksum(name.as_encoded_bytes()))
    }
}

impl Drop for StagedFile<'_> {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.hidden);
    }
}

/// Whether anything has this name, if only a broken link.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The folder that holds a file, also where its path is a bare name.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The absolute path in an environment variable.
pub fn folder_named_by(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute())
}

/// What a folder holds, sorted, without the hidden names. The empty path is the current folder.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(Path::new(".").join(folder)).cannot("read the folder", folder)? {
        let name = entry.cannot("read the folder", folder)?.file_name();
        if !name.as_encoded_bytes().starts_with(b".") {
            found.push(folder.join(name));
        }
    }
    found.sort();
    Ok(found)
}

/// The files in a folder and in its subfolders, as paths from that folder. Links are not followed.
pub fn files_in(root: &Path) -> Vec<PathBuf> {
    let (mut files, mut folders) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder)).into_iter().flatten().flatten() {
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            (if is_folder { &mut folders } else { &mut files })
                .push(folder.join(entry.file_name()));
        }
    }
    files
}

/// The size of all those files together.
pub fn bytes_in(root: &Path) -> u64 {
    let sizes =
        files_in(root).into_iter().filter_map(|name| root.join(name).symlink_metadata().ok());
    sizes.map(|file| file.len()).sum()
}

/// A new folder, which goes with all that it holds when this is dropped.
pub struct TemporaryFolder {
    pub path: PathBuf,
}

impl TemporaryFolder {
    pub fn new(parent: &Path) -> Result<TemporaryFolder> {
        let name = format!("ojkit-{:016x}", RandomState::new().hash_one(std::process::id()));
        let path = parent.join(name);
        let path = std::path::absolute(&path).cannot("find", path)?;
        fs::create_dir(&path).cannot("create", &path)?;
        Ok(TemporaryFolder { path })
    }
}

impl Drop for TemporaryFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::cleaned;

    #[test]
    fn cleaning_undoes_windows_and_leaves_other_bytes() {
        assert_eq!(cleaned(b"\xef\xbb\xbfa\r\nb\r\n".into()), b"a\nb\n");
        assert_eq!(cleaned(b"\xff\xfea\0\r\0\n\0".into()), b"a\n");
        assert_eq!(cleaned(b"\xfe\xff\0a".into()), b"a");
        assert_eq!(cleaned(b"\xc7\xd1\r\n\0\rx".into()), b"\xc7\xd1\n\0\rx");
        assert_eq!(cleaned(b"\xff\xfe\0".into()), b"\xff\xfe\0");
    }
}
