//! Ranks the rows of one tier by a multi-valued decision diagram, with nothing stored for each row.
//!
//! Table order sorts rows by their copies of the highest card, then of the next, and so on. Once
//! the higher cards are chosen, the ways to go on depend only on three things: the card reached,
//! how many cards are still to be played, and the budget left. A *node* stands for those ways. It
//! has an edge for each number of copies of its card, which tells the rows that come before that
//! choice. So a row is a path from the root, and its number is the sum along the path.
//!
//! Many budgets allow just the same ways. A node is therefore found together with the widest
//! interval of budgets that it serves, which follows from those of its children, and any later
//! budget in that interval shares it. That keeps the diagram small even if the values are huge.
//! The intervals are those of Abío and others, "A new look at BDDs for pseudo-Boolean constraints"
//! (2012).

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::cards::tiers::layout::{Layout, cheapest};
use crate::cards::tiers::odometer::Odometer;
use crate::error::{Error, Result};
use crate::job::{Job, Reservation};

/// The node at which no card is left to play. It stands for one row, and has no edges.
const END: usize = 0;
/// What a node takes, with its place in the builder's map and in a vector that may be half empty.
const BYTES_PER_NODE: usize = 160;
const BYTES_PER_EDGE: usize = 2 * size_of::<Edge>();
/// While the diagram grows, its memory is reserved in steps of this size.
const BYTES_PER_STEP: usize = 1 << 15;
/// No tier has more cells, which keeps every sum of cells or bytes far from overflow.
const MOST_CELLS: usize = usize::MAX >> 6;

pub(crate) struct Diagram {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    root: usize,
    /// The number of high cards.
    cards: usize,
    _memory: Reservation,
}

#[derive(Clone, Copy, Default)]
struct Node {
    rows: usize,
    /// The copies that its first edge plays. Each later edge plays one more.
    fewest: u64,
    first_edge: usize,
    edge_count: usize,
}

#[derive(Clone, Copy)]
struct Edge {
    /// The rows of the node that have fewer copies.
    rows_before: usize,
    node: usize,
}

impl Diagram {
    /// The diagram of a tier, which must be at most the layout's last.
    pub(crate) fn new(layout: &Layout, tier: usize, job: &Job) -> Result<Self> {
        let digits = layout.high();
        let mut copies_below = vec![0];
        for (index, digit) in digits.iter().enumerate() {
            copies_below.push(copies_below[index] + digit.cap);
        }
        let end = Node {
            rows: 1,
            ..Node::default()
        };
        let mut builder = Builder {
            layout,
            job,
            copies_below,
            nodes: vec![end],
            edges: Vec::new(),
            known: BTreeMap::new(),
            memory: job.reserve(0, String::new)?,
            reserved_bytes: 0,
        };
        let root = builder.node(digits.len(), tier as u64, layout.total)?;
        Ok(Self {
            nodes: builder.nodes,
            edges: builder.edges,
            root: root.node,
            cards: digits.len(),
            _memory: builder.memory,
        })
    }

    /// The memory that it is charged.
    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.nodes, &self.edges)
    }

    pub(crate) fn rows(&self) -> usize {
        self.nodes[self.root].rows
    }

    /// The number of the row with these high cards played, which must be one of this tier.
    pub(crate) fn number_of(&self, played: &[u64]) -> usize {
        let mut number = 0;
        let mut at = self.root;
        for &copies in played.iter().rev() {
            if at == END {
                break;
            }
            let node = &self.nodes[at];
            let edge = self.edges_of(node)[(copies - node.fewest) as usize];
            number += edge.rows_before;
            at = edge.node;
        }
        number
    }

    /// The high cards played in a row, which must exist.
    pub(crate) fn played_in(&self, mut row: usize) -> Vec<u64> {
        let mut played = vec![0; self.cards];
        let mut at = self.root;
        for copies in played.iter_mut().rev() {
            if at == END {
                break;
            }
            let node = &self.nodes[at];
            let edges = self.edges_of(node);
            let choice = edges.partition_point(|edge| edge.rows_before <= row) - 1;
            *copies = node.fewest + choice as u64;
            row -= edges[choice].rows_before;
            at = edges[choice].node;
        }
        played
    }

    /// An odometer at a row, which must exist.
    pub(super) fn odometer_at<'a>(&self, layout: &'a Layout, row: usize) -> Odometer<'a> {
        let odometer = Odometer::at(layout, &self.played_in(row));
        odometer.expect("a diagram has only rows that exist")
    }

    fn edges_of(&self, node: &Node) -> &[Edge] {
        &self.edges[node.first_edge..][..node.edge_count]
    }
}

fn bytes_of(nodes: &[Node], edges: &[Edge]) -> usize {
    let bytes = nodes.len() * BYTES_PER_NODE + edges.len() * BYTES_PER_EDGE;
    bytes.next_multiple_of(BYTES_PER_STEP)
}

/// Sorts the nodes for one choice by the least budget that each serves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// How many of the lowest high values are still to be chosen.
    values: usize,
    cards: u64,
    budget: u64,
}

/// A node, and the budgets that it serves.
#[derive(Clone)]
struct Found {
    node: usize,
    budgets: RangeInclusive<u64>,
}

/// A diagram while it grows.
struct Builder<'a> {
    layout: &'a Layout,
    job: &'a Job,
    /// For each high digit, the copies of all the digits below it.
    copies_below: Vec<u64>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    known: BTreeMap<Key, Found>,
    memory: Reservation,
    reserved_bytes: usize,
}

impl Builder<'_> {
    /// The node for playing `cards` cards of the lowest `values` values within `budget`, which
    /// must be possible.
    fn node(&mut self, values: usize, cards: u64, budget: u64) -> Result<Found> {
        if cards == 0 {
            return Ok(Found {
                node: END,
                budgets: 0..=u64::MAX,
            });
        }
        let key = Key {
            values,
            cards,
            budget,
        };
        let earlier = Key { budget: 0, ..key }..=key;
        if let Some((_, found)) = self.known.range(earlier).next_back()
            && found.budgets.contains(&budget)
        {
            return Ok(found.clone());
        }
        let found = self.new_node(key)?;
        let budget = *found.budgets.start();
        self.known.insert(Key { budget, ..key }, found.clone());
        Ok(found)
    }

    fn new_node(&mut self, key: Key) -> Result<Found> {
        let top = key.values - 1;
        let digits = self.layout.high();
        let fewest = key.cards.saturating_sub(self.copies_below[top]);
        let mut least_budget = 0;
        let mut greatest_budget = u64::MAX;
        let mut rows = 0;
        let mut edges = Vec::new();
        for copies in fewest..=key.cards.min(digits[top].cap) {
            let spent = copies * digits[top].value;
            let cheapest = spent + cheapest(digits, key.cards - copies);
            // More copies of the top card only make a row dearer.
            if cheapest > key.budget {
                greatest_budget = greatest_budget.min(cheapest - 1);
                break;
            }
            let child = self.node(top, key.cards - copies, key.budget - spent)?;
            least_budget = least_budget.max(child.budgets.start() + spent);
            greatest_budget = greatest_budget.min(child.budgets.end().saturating_add(spent));
            edges.push(Edge {
                rows_before: rows,
                node: child.node,
            });
            rows += self.nodes[child.node].rows;
            let limit = MOST_CELLS / self.layout.stride;
            if rows > limit {
                return Err(Error::too_many_rows(limit));
            }
        }
        self.nodes.push(Node {
            rows,
            fewest,
            first_edge: self.edges.len(),
            edge_count: edges.len(),
        });
        self.edges.extend(edges);
        self.check_job()?;
        Ok(Found {
            node: self.nodes.len() - 1,
            budgets: least_budget..=greatest_budget,
        })
    }

    /// Fails if the job is cancelled, or has no memory for the diagram so far.
    fn check_job(&mut self) -> Result<()> {
        let bytes = bytes_of(&self.nodes, &self.edges);
        if bytes > self.reserved_bytes {
            self.job.check_cancelled()?;
            let what = || format!("numbering the rows of total {}", self.layout.total);
            self.memory.resize(bytes as u128, what)?;
            self.reserved_bytes = bytes;
        }
        Ok(())
    }
}
