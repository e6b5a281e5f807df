//! Output files, which are replaced whole or not at all, and never at the cost of an input.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::failure::Usage;
use crate::input;

/// Hands out destinations that are neither an input nor each other, by any name or link.
pub(crate) struct Guard {
    /// Each file in use, and what to call it.
    taken: Vec<(Identity, String)>,
}

#[derive(PartialEq)]
enum Identity {
    StandardOutput,
    Existing(Handle),
    New(PathBuf),
}

/// A place that can be written to. Nothing there changes before [`Draft::commit`].
pub(crate) struct Destination {
    name: String,
    place: Place,
}

enum Place {
    StandardOutput,
    /// A device or a pipe, which must be written to and not replaced.
    Special(PathBuf),
    /// With links resolved, so that they keep pointing at the new file.
    File(PathBuf),
}

/// Output on its way to a destination. Dropped, it leaves no trace in the folder.
pub(crate) struct Draft<'a> {
    name: &'a str,
    sink: Sink<'a>,
}

enum Sink<'a> {
    Stream(Box<dyn Write>),
    Replacement(NamedTempFile, &'a Path),
}

impl Guard {
    pub(crate) fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let identify = |path: &Path| {
            let handle =
                if input::is_standard_stream(path) { Handle::stdin().ok() } else { regular_file(path) };
            Some((Identity::Existing(handle?), format!("the input, {}", input::name(path))))
        };
        Self { taken: inputs.into_iter().filter_map(|path| identify(path.as_ref())).collect() }
    }

    /// Checks a flag's path before the work starts.
    pub(crate) fn claim(&mut self, flag: &str, path: &Path) -> Result<Destination> {
        let name = path.display().to_string();
        let place = Place::of(path).with_context(|| format!("cannot write {name}"))?;
        let identity = match &place {
            Place::Special(_) => return Ok(Destination { name, place }),
            Place::StandardOutput => Identity::StandardOutput,
            Place::File(path) => {
                regular_file(path).map_or_else(|| Identity::New(path.clone()), Identity::Existing)
            }
        };
        if let Some((_, other)) = self.taken.iter().find(|(taken, _)| *taken == identity) {
            return Err(Usage(format!("{flag} {name} would overwrite {other}")).into());
        }
        self.taken.push((identity, format!("the output of {flag}")));
        Ok(Destination { name, place })
    }

    /// `--json` takes standard output.
    pub(crate) fn claim_json(&mut self, is_given: bool) -> Result<()> {
        self.claim_optional("--json", is_given.then_some(Path::new("-"))).map(drop)
    }

    pub(crate) fn claim_optional(&mut self, flag: &str, path: Option<&Path>) -> Result<Option<Destination>> {
        path.map(|path| self.claim(flag, path)).transpose()
    }
}

/// Opening anything else, such as a named pipe, may block.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

impl Place {
    fn of(path: &Path) -> io::Result<Self> {
        let is_redirected_output =
            regular_file(path).is_some_and(|file| Handle::stdout().is_ok_and(|out| out == file));
        if input::is_standard_stream(path) || is_redirected_output {
            return Ok(Self::StandardOutput);
        }
        let resolved = match fs::metadata(path) {
            Ok(found) if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => return Ok(Self::Special(path.to_owned())),
            Ok(found) if found.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
            Ok(_) => path.canonicalize()?,
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            Err(error) => {
                let folder = folder_of(&std::path::absolute(path)?).canonicalize()?;
                match fs::read_link(path) {
                    Ok(target) => return Self::of(&folder.join(target)),
                    Err(_) => folder.join(path.file_name().ok_or(error)?),
                }
            }
        };
        // A folder that takes no new file should show before a long fit, not after it.
        tempfile::tempfile_in(folder_of(&resolved))?;
        Ok(Self::File(resolved))
    }
}

fn folder_of(absolute: &Path) -> &Path {
    absolute.parent().unwrap_or(absolute)
}

impl Destination {
    pub(crate) fn is_standard_output(&self) -> bool {
        matches!(self.place, Place::StandardOutput)
    }

    pub(crate) fn draft(&self) -> Result<Draft<'_>> {
        let sink = match &self.place {
            Place::StandardOutput => Ok(Sink::Stream(Box::new(io::stdout()))),
            Place::Special(path) => File::create(path).map(|file| Sink::Stream(Box::new(file))),
            Place::File(path) => replacement_for(path).map(|file| Sink::Replacement(file, path)),
        };
        Ok(Draft { name: &self.name, sink: sink.with_context(|| format!("cannot write {}", self.name))? })
    }

    /// A draft that holds these pieces of text.
    pub(crate) fn draft_of(&self, pieces: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Draft<'_>> {
        let mut draft = self.draft()?;
        pieces.into_iter().try_for_each(|piece| draft.write(piece.as_ref()))?;
        Ok(draft)
    }
}

/// A hidden file in the same folder, with the old file's permissions or else those of any new file.
fn replacement_for(path: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| File::create_new(path);
    let file = tempfile::Builder::new().prefix(".halfquad-").make_in(folder_of(path), create)?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok(file)
}

impl Draft<'_> {
    pub(crate) fn write(&mut self, text: &str) -> Result<()> {
        let written = match &mut self.sink {
            Sink::Stream(stream) => stream.write_all(text.as_bytes()),
            Sink::Replacement(file, _) => file.as_file_mut().write_all(text.as_bytes()),
        };
        written.with_context(|| format!("cannot write {}", self.name))
    }

    pub(crate) fn commit(self) -> Result<()> {
        let committed = match self.sink {
            Sink::Stream(mut stream) => stream.flush(),
            Sink::Replacement(file, path) => file
                .as_file()
                .sync_all()
                .and_then(|()| file.persist(path).map(drop).map_err(|fault| fault.error)),
        };
        committed.with_context(|| format!("cannot write {}", self.name))
    }
}
