//! Finds the submissions in a folder, and what to run of each.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use cupmachine_client::external::Files;
use cupmachine_client::text::printable;
use sha2::{Digest, Sha256};

const MOST_FILES: usize = 2000;
const MOST_BYTES: u64 = 256 << 20;
const DEEPEST: usize = 16;
/// How much of a file is read to tell what it is.
const OPENING_BYTES: u64 = 1 << 20;
/// In a subfolder with several programs, the first of these plays.
const USUAL_NAMES: [&str; 7] = ["run", "run.sh", "bot", "bot.py", "ai.py", "my_bot.py", "main.py"];
/// Files that lie beside the submissions. Any other gets a row, even if it cannot run.
const DOCUMENTS: [&str; 8] = ["csv", "docx", "html", "json", "md", "pdf", "txt", "xlsx"];
const CLUTTER: [&str; 4] = ["__pycache__", "__MACOSX", "venv", "node_modules"];

#[derive(Debug)]
pub struct Submission {
    pub name: String,
    /// Or why there is nothing to run.
    pub contents: Result<Contents, String>,
}

#[derive(Debug)]
pub struct Contents {
    pub files: Files,
    /// The file to run, by its path in the copy.
    pub main: PathBuf,
    pub kind: Kind,
    /// Changes with any of the files.
    pub digest: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A Python file for the kit.
    Kit,
    /// A Python file that reads its turns itself.
    Script,
    Executable,
}

/// The submissions in the order of their names, and the names of the files that are none.
pub fn find(folder: &Path, out: &Path) -> io::Result<(Vec<Submission>, Vec<String>)> {
    let is_out = |path: &PathBuf| path.canonicalize().is_ok_and(|path| path == out);
    let (paths, others): (Vec<_>, Vec<_>) = (entries(folder)?.into_iter())
        .filter(|path| !is_out(path))
        .partition(|path| path.is_dir() || !is_document(path));
    let short_names: Vec<String> = paths.iter().map(|path| short_name(path)).collect();
    let mut submissions: Vec<Submission> = Vec::new();
    for (path, short) in paths.iter().zip(&short_names) {
        let is_shared = short_names.iter().filter(|other| alike(other, short)).count() > 1;
        let mut name = if is_shared { full_name(path) } else { short.clone() };
        while name.is_empty() || submissions.iter().any(|other| alike(&other.name, &name)) {
            name.push('_');
        }
        submissions.push(Submission { name, contents: read(path).map_err(|why| why.to_string()) });
    }
    Ok((submissions, others.iter().map(|path| full_name(path)).collect()))
}

/// Each name becomes a file's, and some systems ignore its case.
fn alike(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

fn short_name(path: &Path) -> String {
    match path.file_stem().filter(|_| !path.is_dir()) {
        Some(stem) => printable(&stem.to_string_lossy()),
        None => full_name(path),
    }
}

fn full_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// What a folder holds, in order, without what is hidden or left by tools.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && !CLUTTER.contains(&&*name) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn read(path: &Path) -> io::Result<Contents> {
    let mut files = Files::new();
    if path.is_dir() {
        gather(&unwrapped(path)?, Path::new(""), &mut files)?;
    } else {
        files.push((path.to_owned(), path.file_name().unwrap_or_default().into()));
    }
    let (mut digest, mut bytes) = (Sha256::new(), 0);
    for (original, name) in &files {
        bytes += original.metadata()?.len();
        if bytes > MOST_BYTES {
            return Err(io::Error::other(format!("it is larger than {} MiB", MOST_BYTES >> 20)));
        }
        digest.update(name.as_os_str().as_encoded_bytes());
        digest.update(Sha256::digest(fs::read(original)?));
    }
    let (main, kind) = main_file(&files)?;
    Ok(Contents { files, main, kind, digest: digest.finalize().to_vec() })
}

/// An unpacked archive is often a folder that holds nothing but another.
fn unwrapped(folder: &Path) -> io::Result<PathBuf> {
    match &entries(folder)?[..] {
        [only] if only.is_dir() && !only.is_symlink() => unwrapped(only),
        _ => Ok(folder.to_owned()),
    }
}

fn gather(folder: &Path, within: &Path, files: &mut Files) -> io::Result<()> {
    for path in entries(folder)? {
        if files.len() >= MOST_FILES || within.components().count() > DEEPEST {
            let why = format!("it has more than {MOST_FILES} files or {DEEPEST} levels of folders");
            return Err(io::Error::other(why));
        }
        // A link is left out, since it could bring in a file that is not the student's.
        let (kind, name) =
            (path.symlink_metadata()?, within.join(path.file_name().unwrap_or_default()));
        if kind.is_dir() {
            gather(&path, &name, files)?;
        } else if kind.is_file() {
            files.push((path, name));
        }
    }
    Ok(())
}

fn main_file(files: &Files) -> io::Result<(PathBuf, Kind)> {
    let (mut programs, mut with_best_move) = (Vec::new(), Vec::new());
    for (original, name) in files.iter().filter(|(_, name)| name.components().count() == 1) {
        let Some(kind) = kind_of(original)? else { continue };
        programs.push((name.clone(), kind));
        // The lab's game.py has only the best_move that bots override.
        if kind == Kind::Kit && name != "game.py" && opening(original)?.contains("def best_move") {
            with_best_move.push((name.clone(), kind));
        }
    }
    let likely =
        |program: &&(PathBuf, Kind)| program.1 != Kind::Kit || with_best_move.contains(program);
    let likely: Vec<_> = programs.iter().filter(likely).collect();
    let choices = if likely.is_empty() { programs.iter().collect() } else { likely };
    let usual =
        USUAL_NAMES.iter().find_map(|usual| choices.iter().find(|(name, _)| name == *usual));
    match (usual, &choices[..]) {
        (Some(only), _) | (None, [only]) => Ok((*only).clone()),
        (None, []) => Err(io::Error::other(
            "it holds no Python file or executable; unpack an archive, and give other languages a script named run",
        )),
        (None, _) => Err(io::Error::other(
            "it holds several programs; name the one that plays bot.py or run",
        )),
    }
}

/// `None` for a file that is no program.
fn kind_of(file: &Path) -> io::Result<Option<Kind>> {
    if !file.metadata()?.is_file() {
        return Ok(None);
    }
    let (text, extension) = (opening(file)?, file.extension().unwrap_or_default());
    Ok(if extension.eq_ignore_ascii_case("py") {
        let reads_turns = text.contains("stdin") || text.contains("input(");
        let knows_go = text.contains("\"go") || text.contains("'go");
        Some(if reads_turns && knows_go && !text.contains("def best_move") {
            Kind::Script
        } else {
            Kind::Kit
        })
    } else {
        // A download has often lost the right to be run.
        let is_program = text.starts_with("#!") || text.starts_with("\x7fELF");
        (is_program || is_runnable(file) && !is_document(file)).then_some(Kind::Executable)
    })
}

/// Told by its name, since every file from a memory stick may have the right to be run.
fn is_document(file: &Path) -> bool {
    DOCUMENTS.iter().any(|end| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(end)))
}

fn opening(file: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(file)?.take(OPENING_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(unix)]
fn is_runnable(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    file.metadata().is_ok_and(|found| found.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_runnable(file: &Path) -> bool {
    ["exe", "bat", "cmd"]
        .iter()
        .any(|end| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(end)))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn everything_but_a_document_is_a_submission() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("README.txt", "Read me"),
            ("a.py", "def best_move(state):\n    return input('good enough')"),
            ("b.py", "while input().startswith('go'): pass"),
            ("c.zip", "PK"),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        fs::set_permissions(folder.path().join("README.txt"), PermissionsExt::from_mode(0o755))
            .unwrap();
        let (found, others) = find(folder.path(), Path::new("")).unwrap();
        let kinds: Vec<_> =
            found.iter().map(|one| one.contents.as_ref().ok().map(|all| all.kind)).collect();
        assert_eq!(kinds, [Some(Kind::Kit), Some(Kind::Script), None]);
        assert_eq!(others, ["README.txt"]);
    }
}
