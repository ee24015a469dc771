//! One case with a goal and its options applied, and all names turned into numbers.

use super::prune::{self, Removal, Tips};
use super::quorum::{self, Vote};
use super::reach::{self, Linking};
use super::request::{Notes, Request};
use super::solved::{Found, Solved, Traced};
use crate::error::Error;
use crate::message;
use crate::named::{AnyGraph, Chosen, Graph, Judgement, Names, Points, Score};
use crate::options::Problem;
use std::sync::Arc;
use std::time::Duration;

/// There is a variant for each family of goals.
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Instance {
    Vote(Arc<Vote>),
    Removal(Removal),
    Tips(Arc<Tips>),
    Linking(Arc<Linking>),
}

impl Instance {
    pub fn new(request: Request<'_>, graph: &AnyGraph, notes: &mut Notes) -> message::Result<Self> {
        Ok(match (request.goal.problem(), &graph.graph) {
            (Problem::Quorum, Graph::Tree(tree)) => {
                Self::Vote(quorum::prepare(request, graph, tree, notes)?.into())
            }
            (Problem::Prune, Graph::Tree(tree)) => {
                prune::vet(request, tree, notes)?;
                match prune::removal(request, tree)? {
                    Some(removal) => Self::Removal(removal),
                    None => Self::Tips(prune::prepare(request, graph, tree, notes)?.into()),
                }
            }
            (Problem::Reach, Graph::Site(site)) => {
                Self::Linking(reach::prepare(request, graph, site, notes)?.into())
            }
            _ => {
                let text = "quorum and prune are asked of a tree, and reach of a site";
                return Err(message::Error::new(text));
            }
        })
    }

    pub fn names(&self) -> &Names {
        match self {
            Self::Vote(vote) => &vote.hierarchy.names,
            Self::Removal(removal) => &removal.hierarchy.names,
            Self::Tips(tips) => &tips.hierarchy.names,
            Self::Linking(linking) => &linking.site.names,
        }
    }

    pub fn solve(&self) -> Result<Solved, Error> {
        match self {
            Self::Vote(vote) => vote.clone().solve(),
            Self::Removal(removal) => removal.solve(),
            Self::Tips(tips) => tips.clone().solve(),
            Self::Linking(linking) => linking.clone().solve(),
        }
    }

    /// Judges someone's `plan`, whose links may each have one of the `sources`.
    pub fn check(&self, plan: &[u32], sources: Option<&[u32]>) -> Judgement {
        let value = match self {
            Self::Vote(vote) => vote.check(plan),
            Self::Removal(removal) => removal.check(plan),
            Self::Tips(tips) => tips.check(plan),
            Self::Linking(linking) => return linking.check(plan, sources),
        };
        Judgement::new(value.map_err(|error| self.explain(&error)))
    }

    pub fn curve(&self) -> Result<Points, Error> {
        match self {
            Self::Vote(vote) => vote.curve(),
            Self::Removal(removal) => Ok(removal.curve()),
            Self::Tips(tips) => tips.curve(),
            Self::Linking(linking) => linking.curve(),
        }
    }

    /// As much of the curve as can be had in so much `time`, and where on it a plan lies that was
    /// `found` with this `score`.
    pub fn curve_around(&self, found: &Found, score: Score, time: Duration) -> Traced {
        match self {
            Self::Vote(vote) => vote.curve_around(score, time),
            Self::Removal(removal) => Ok((removal.curve(), Chosen::at(removal.removed, score))),
            Self::Tips(tips) => tips.curve_around(found, score, time),
            Self::Linking(linking) => linking.curve_around(found, score, time),
        }
    }

    /// An `error` in the input's own names and units.
    pub fn explain(&self, error: &Error) -> String {
        match self {
            Self::Vote(vote) => vote.explain(error),
            Self::Tips(tips) => tips.explain(error),
            _ => self.names().explain(error),
        }
    }
}
