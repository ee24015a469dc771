//! Where replies go, and in what format.

use crate::ask::prepared::Prepared;
use crate::message::{Error, Result, Spelling};
use crate::named::Provenance;
use crate::options::Format;
use crate::read::folder_reads;
use crate::write::destination::Destination;
use crate::write::location::{Identity, Location};
use crate::write::{Case, html, nexus, replace};
use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Output is held back until there is this much, so that bad input found by then leaves none.
const HELD: usize = 1 << 16;

/// A file or a stream to write to, and the format.
#[must_use]
pub struct Output<'a> {
    target: Target<'a>,
    format: Option<Format>,
    style: Style,
}

enum Target<'a> {
    File(PathBuf),
    StandardOutput,
    Stream(Box<dyn Write + Send + 'a>),
}

/// What an output's reader needs, whatever the format.
#[derive(Clone, Copy)]
pub struct Style {
    pub is_terminal: bool,
    pub is_whole: bool,
    pub repeats_warnings: bool,
}

impl Style {
    /// What the writers are told of a case that is `prepared`.
    pub fn case(self, prepared: &Prepared, format: Format, spelling: Spelling) -> Case<'_> {
        let has_warnings = self.repeats_warnings || format != Format::Summary;
        Case {
            problem: prepared.goal.problem().name(),
            number: prepared.label.number(),
            names: prepared.instance.names(),
            warnings: if has_warnings {
                &prepared.notes.warnings
            } else {
                &[]
            },
            spelling,
            to_terminal: self.is_terminal,
            is_whole: self.is_whole,
        }
    }
}

impl<'a> Output<'a> {
    /// A file, which is written whole or not at all, and never over an input.
    ///
    /// Its extension picks the format. With `.txt`, `.out`, `.ans` or none it gets the default
    /// format, and any other is refused unless the [`format`](Self::format) is set.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self::new(Format::of_path(&path), Target::File(path)).whole(true)
    }

    pub(super) fn baseline(path: &Path) -> Self {
        Self::file(path).format(Format::Baseline)
    }

    /// Any writer. If it is a pipe whose reader stops, the rest is dropped without an error.
    pub fn stream(stream: impl Write + Send + 'a) -> Self {
        Self::new(None, Target::Stream(Box::new(stream)))
    }

    /// The standard output of this process, as a stream. It is refused if it leads to an input.
    pub fn stdout() -> Self {
        Self::new(None, Target::StandardOutput)
    }

    fn new(format: Option<Format>, target: Target<'a>) -> Self {
        let style = Style {
            is_terminal: false,
            is_whole: false,
            repeats_warnings: true,
        };
        Self {
            target,
            format,
            style,
        }
    }

    /// The format, whatever the extension says.
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Says that a terminal shows the stream, so that lists and trees escape the control characters
    /// in names too.
    pub fn terminal(mut self, is_terminal: bool) -> Self {
        self.style.is_terminal = is_terminal;
        self
    }

    /// Whether a summary lists all of the plan, and not only its start. By default it does so in a
    /// file.
    pub fn whole(mut self, is_whole: bool) -> Self {
        self.style.is_whole = is_whole;
        self
    }

    /// Whether a summary holds the warnings, as it does by default. Turn that off if its reader has
    /// seen them already.
    pub fn repeat_warnings(mut self, repeats_warnings: bool) -> Self {
        self.style.repeats_warnings = repeats_warnings;
        self
    }

    /// The format that was set or that the extension names, or `None` if it is left to the default.
    /// Any other extension is an error.
    pub fn chosen_format(&self) -> Result<Option<Format>> {
        if let (None, Some(path)) = (self.format, self.path()) {
            Format::require_plain(path)?;
        }
        Ok(self.format)
    }

    /// Refuses a file that is one of the `inputs`.
    pub(super) fn protect<'p>(
        &self,
        inputs: impl IntoIterator<Item = &'p Provenance>,
    ) -> Result<()> {
        let Some(file) = self.identity() else {
            return Ok(());
        };
        for input in inputs {
            if reads(input, &file)? {
                let text = format!(
                    "the output would replace an input ({}); choose another name",
                    input.file
                );
                return Err(Error::new(text).within(&self.name(), None));
            }
        }
        Ok(())
    }

    /// Refuses `outputs` that cannot be written, or of which two are one file.
    pub(super) fn require_places(outputs: &[Self]) -> Result<()> {
        let mut earlier = Vec::new();
        for output in outputs {
            let identity = output.identity();
            let path = output.resolved_path()?;
            for (other_name, other_identity, other_path) in &earlier {
                let is_one_file = identity.is_some() && identity == *other_identity;
                let is_one_place = path.is_some() && path == *other_path;
                if is_one_file || is_one_place {
                    let text = format!(
                        "two outputs are one file, this and {other_name}; choose another name"
                    );
                    return Err(Error::new(text).within(&output.name(), None));
                }
            }
            earlier.push((output.name(), identity, path));
        }
        Ok(())
    }

    pub(super) fn open(self, format: Format) -> Result<Sink<'a>> {
        Ok(Sink {
            out: BufWriter::with_capacity(HELD, self.target.open()?),
            format,
            style: self.style,
        })
    }

    fn path(&self) -> Option<&Path> {
        match &self.target {
            Target::File(path) => Some(path),
            _ => None,
        }
    }

    fn resolved_path(&self) -> Result<Option<PathBuf>> {
        match self.path().map(Location::of_path).transpose() {
            Ok(location) => Ok(location.map(|location| location.path)),
            Err(error) => Err(Error::of_output_file(&self.name(), error)),
        }
    }

    /// The file that it would change, if one is there already.
    fn identity(&self) -> Option<Identity> {
        match &self.target {
            Target::File(path) => Identity::of_path(path),
            Target::StandardOutput => Identity::of_stdout(),
            Target::Stream(_) => None,
        }
    }

    fn name(&self) -> String {
        match &self.target {
            Target::File(path) => path.display().to_string(),
            Target::StandardOutput => "standard output".into(),
            Target::Stream(_) => "the stream".into(),
        }
    }
}

/// Whether an `input` is the `file`, or is a folder whose reader reads it.
fn reads(input: &Provenance, file: &Identity) -> Result<bool> {
    match input.on_disk.as_ref().map(Path::new) {
        Some(folder) if folder.is_dir() => {
            folder_reads(folder, |path| file.is_at(path)).map_err(|error| input.blame(error))
        }
        Some(path) => Ok(file.is_at(path)),
        None => Ok(input.is_stdin && Identity::of_stdin().as_ref() == Some(file)),
    }
}

impl<'a> Target<'a> {
    fn open(self) -> Result<Destination<'a>> {
        match self {
            Self::File(path) => Destination::open(&path),
            Self::StandardOutput => Ok(Destination::Stream(Box::new(io::stdout()))),
            Self::Stream(stream) => Ok(Destination::Stream(stream)),
        }
    }
}

/// An output that is open. Dropping it leaves a file as it was.
pub type Sink<'a> = Formatted<BufWriter<Destination<'a>>>;

/// An output, or the bytes that wait for their turn on one.
pub struct Formatted<W> {
    pub out: W,
    pub format: Format,
    pub style: Style,
}

impl<W> Formatted<W> {
    /// The same format and style, on another `out`.
    pub fn on<V>(&self, out: V) -> Formatted<V> {
        let Self { format, style, .. } = *self;
        Formatted { out, format, style }
    }
}

impl Sink<'_> {
    /// Whether whoever read the output has stopped.
    pub fn is_closed(&self) -> bool {
        matches!(self.out.get_ref(), Destination::Closed)
    }

    /// Ends the `sinks` after so many `cases`, and puts their files in place, all or none.
    pub fn finish_all(sinks: Vec<Self>, cases: usize, spelling: Spelling) -> Result<()> {
        let mut drafts = Vec::new();
        for mut sink in sinks {
            let ended = match sink.format {
                Format::Html if cases > 0 => html::end(&mut sink.out, cases, spelling),
                Format::Nexus if cases > 0 => nexus::end(&mut sink.out),
                _ => Ok(()),
            };
            ended.map_err(Error::of_output)?;
            sink.out.flush().map_err(Error::of_output)?;
            let (destination, _) = sink.out.into_parts();
            drafts.extend(destination.into_draft());
        }
        // A call that was cancelled may have stopped short of the last case.
        Error::if_cancelled()?;
        replace::commit_all(drafts)
    }

    /// Drops what is held back.
    pub fn abandon(self) {
        drop(self.out.into_parts());
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Output")
            .field("path", &self.path())
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}
