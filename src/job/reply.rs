//! What can be done with an answer, a verdict or a curve.

use super::output::{Output, Sink};
use crate::ask::request::Request;
use crate::ask::{Answer, Curve, Plan, Verdict};
use crate::message::{Result, Warning};
use crate::named::AnyGraph;
use crate::options::{AnyQuestion, Call, Format};
use crate::report::{Formats, ReplyRef};
use std::io::Write;
use std::path::Path;

/// What comes back: an [`Answer`], a [`Verdict`] or a [`Curve`]. Each owns its data, and is `Send +
/// Sync`.
pub trait Reply {
    #[doc(hidden)]
    fn as_reply(&self) -> ReplyRef<'_>;

    /// Every warning about the input, the options or the result.
    fn warnings(&self) -> &[Warning] {
        &self.as_reply().prepared().notes.warnings
    }

    /// A warning of what the input has and this `format` loses, if there is any.
    fn loss_in(&self, format: Format) -> Option<Warning> {
        self.as_reply().loss_in(format)
    }

    /// The format of an output that names none: CSV for a curve, the value alone for the answer to
    /// a judge's input, and otherwise a summary.
    fn default_format(&self) -> Format {
        let reply = self.as_reply();
        reply.formats().usual(reply.prepared().is_judges)
    }

    /// Writes it to a stream.
    fn write(&self, format: Format, stream: impl Write + Send) -> Result<()> {
        Call::new().write(self, Output::stream(stream).format(format))
    }

    /// Writes it to a file, whole or not at all, in the format that the extension names. See
    /// [`Output::file`].
    fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Call::new().write(self, Output::file(path.as_ref()))
    }
}

impl Answer {
    /// Writes the site's faults of today to a file, for
    /// [`Reach::baseline`](crate::ask::Reach::baseline). Under a gate they are those of the kinds
    /// that it fails on.
    pub fn save_baseline(&self, path: impl AsRef<Path>) -> Result<()> {
        Call::new().write(self, Output::baseline(path.as_ref()))
    }
}

impl Reply for Answer {
    fn as_reply(&self) -> ReplyRef<'_> {
        ReplyRef::Answer(self)
    }
}

impl Reply for Verdict {
    fn as_reply(&self) -> ReplyRef<'_> {
        ReplyRef::Verdict(self)
    }
}

impl Reply for Curve {
    fn as_reply(&self) -> ReplyRef<'_> {
        ReplyRef::Curve(self)
    }
}

/// The reply to any task.
#[allow(missing_docs, reason = "each variant is named for its type")]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum AnyReply {
    Answer(Answer),
    Verdict(Verdict),
    Curve(Curve),
}

impl AnyReply {
    /// Why the checked plan is invalid or the gate fails, if so.
    pub fn failure(&self) -> Option<String> {
        match self {
            Self::Answer(answer) => answer.gate_failure(),
            Self::Verdict(verdict) => Some(format!("the plan is invalid: {}", verdict.reason()?)),
            Self::Curve(_) => None,
        }
    }
}

impl Reply for AnyReply {
    fn as_reply(&self) -> ReplyRef<'_> {
        match self {
            Self::Answer(answer) => answer.as_reply(),
            Self::Verdict(verdict) => verdict.as_reply(),
            Self::Curve(curve) => curve.as_reply(),
        }
    }
}

/// What a [`Job`](super::Job) does with each case.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Task {
    /// Finds the best plan.
    Solve,
    /// Finds the optimum for every value of the parameter.
    Curve,
    /// Judges a plan.
    Check(Plan),
}

impl Task {
    pub(super) fn formats(&self) -> Formats {
        match self {
            Self::Solve => Formats::OF_ANSWER,
            Self::Curve => Formats::OF_CURVE,
            Self::Check(_) => Formats::OF_VERDICT,
        }
    }

    pub(super) fn reply(&self, request: Request<'_>, graph: &AnyGraph) -> Result<AnyReply> {
        match self {
            Self::Solve => Answer::new(request, graph).map(AnyReply::Answer),
            Self::Curve => Curve::new(request, graph).map(AnyReply::Curve),
            Self::Check(plan) => Verdict::new(request, graph, plan).map(AnyReply::Verdict),
        }
    }
}

impl Call {
    #[doc(hidden)]
    pub fn reply(&self, question: &AnyQuestion, graph: &AnyGraph, task: &Task) -> Result<AnyReply> {
        let request = self.request(question)?;
        let reply = self.run(|| task.reply(request, graph))?;
        if let Some(path) = &question.options.save_baseline {
            self.write(&reply, Output::baseline(path))?;
        }
        Ok(reply)
    }

    /// Writes a reply to an output, in that output's format or else the reply's default.
    pub fn write<R: Reply + ?Sized>(&self, reply: &R, output: Output<'_>) -> Result<()> {
        let reply = reply.as_reply();
        let prepared = reply.prepared();
        let format = reply
            .formats()
            .choose(output.chosen_format()?, prepared.is_judges)?;
        output.protect(prepared.files())?;
        let mut sink = output.open(format)?;
        let mut case = sink.style.case(prepared, format, self.spelling);
        // Written alone, it needs the header that the first of several cases would get.
        case.number = case.number.filter(|_| format == Format::Json);
        self.run(|| reply.render(&mut sink.out, format, case))?;
        Sink::finish_all(vec![sink], 1, self.spelling)
    }
}
