//! The nodes that the entries of a list mean.

use crate::message::Place;
use crate::named::matcher::Respelled;
use crate::named::words::is_address;
use crate::named::{AnyGraph, Graph, List, ManyLookups, Names, UnknownName, WHERE};

use crate::read::find_page;
use std::cell::LazyCell;
use std::iter::repeat_n;

/// A message shows at most so many of the names that no node has.
pub const MOST_SHOWN: usize = 101;

#[derive(Default)]
pub struct Lookup<'a> {
    pub nodes: Vec<u32>,
    /// The names that no node has, and where each stands.
    pub absent: Vec<(Place, &'a str)>,
    /// How many more such names there are, past those that a message shows.
    unlisted: usize,
    /// The first name that several nodes have.
    pub ambiguous: Option<(Place, UnknownName)>,
    /// The names that are only like those of their nodes, and those nodes.
    respelled: Vec<(&'a str, u32)>,
}

impl<'a> Lookup<'a> {
    pub fn of(list: &'a List, graph: &AnyGraph) -> Self {
        let names = graph.names();
        // Another program may spell a page's address in its own way.
        let other = |name: &str| match &graph.graph {
            Graph::Site(site) => find_page(site, name),
            Graph::Tree(_) => None,
        };
        let guarded = |name: &str| names.find_guarded(name).filter(|_| list.has_guards);
        let is_name = |name: &str| {
            let is_page = || is_address(name) && other(name).is_some();
            name.starts_with(WHERE) || names.has(name) || guarded(name).is_some() || is_page()
        };
        let is_leaf = LazyCell::new(|| match &graph.graph {
            Graph::Tree(tree) if !tree.is_from_table => tree.tree.leaf_flags(),
            _ => Vec::new(),
        });
        // The 98 of a list of tips does not mean a clade that has that support.
        let is_support = |name: &str, node: u32| {
            names.has_support(node, name) && is_leaf.get(node as usize) == Some(&false)
        };
        let (listed, unlisted) = if graph.label.has_siblings {
            list.names_in_case(names, MOST_SHOWN, is_name)
        } else {
            (list.names(is_name), 0)
        };
        let mut lookup = Self {
            unlisted,
            ..Self::default()
        };
        let mut lookups = ManyLookups::default();
        for (name, line) in listed {
            let place = Place::line(line);
            let found = match guarded(name) {
                Some(node) => Ok(Some(node)),
                // A condition gets no loose match, whose index is slow to build.
                None if name.starts_with(WHERE) && !names.has(name) => Ok(None),
                None => lookups.find(names, name, Names::try_find),
            };
            let found = found.map(|node| node.filter(|&node| !is_support(name, node)));
            if let Ok(Some(node)) = found
                && names.is_respelled(name, node)
            {
                lookup.respelled.push((name, node));
            }
            match found.map(|found| found.or_else(|| other(name).filter(|_| !name.is_empty()))) {
                Ok(Some(node)) => lookup.nodes.push(node),
                Ok(None) => lookup.absent.push((place, name)),
                Err(_) if lookup.ambiguous.is_some() => {}
                Err(_) => lookup.ambiguous = names.try_find(name).err().map(|why| (place, why)),
            }
        }
        lookup
    }

    /// The number of entries, of which those that are ambiguous count as one.
    pub fn len(&self) -> usize {
        self.nodes.len() + self.absent_count() + usize::from(self.ambiguous.is_some())
    }

    pub fn absent_count(&self) -> usize {
        self.absent.len() + self.unlisted
    }

    /// The names that no node has. Those past `MOST_SHOWN` may be empty, and serve to be counted.
    pub fn absent_names(&self) -> impl Iterator<Item = &'a str> {
        let listed = self.absent.iter().map(|&(_, name)| name);
        listed.chain(repeat_n("", self.unlisted))
    }

    pub fn count_respelled(&self, names: &Names, count: &mut Respelled) {
        for &(name, node) in &self.respelled {
            count.add(name, &names.raw(node));
        }
    }

    /// The first entry that means no single node, and why.
    pub fn first_fault(&mut self, names: &Names) -> Option<(Place, UnknownName)> {
        let absent = self
            .absent
            .first()
            .map(|&(place, name)| (place, names.absent(name)));
        [absent, self.ambiguous.take()]
            .into_iter()
            .flatten()
            .min_by_key(|(place, _)| place.line)
    }
}
