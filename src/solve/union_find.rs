//! Groups of numbers that can be joined.

use crate::graph::{Lists, NONE};

pub struct UnionFind {
    /// By number: one nearer to its group's leader, itself if it leads, or `NONE` for no member.
    toward_leader: Vec<u32>,
}

impl UnionFind {
    /// A group for each of the `members`, which are below `limit`.
    pub fn new(limit: usize, members: impl IntoIterator<Item = u32>) -> Self {
        let mut toward_leader = vec![NONE; limit];
        for member in members {
            toward_leader[member as usize] = member;
        }
        Self { toward_leader }
    }

    pub fn leader(&mut self, mut member: u32) -> u32 {
        let toward = &mut self.toward_leader;
        while toward[member as usize] != member {
            // Skipping a step halves the path for next time.
            toward[member as usize] = toward[toward[member as usize] as usize];
            member = toward[member as usize];
        }
        member
    }

    /// Joins the groups of those `numbers` that are members, and returns the leader of the first.
    pub fn join(&mut self, numbers: &[u32]) -> u32 {
        let mut joined = NONE;
        for &number in numbers {
            if self.toward_leader[number as usize] == NONE {
                continue;
            }
            let leader = self.leader(number);
            if joined == NONE {
                joined = leader;
            }
            self.toward_leader[leader as usize] = joined;
        }
        joined
    }

    /// Lists each of the `items` under the leader of the member at the same place in `members`.
    pub fn sort(&mut self, items: &[u32], members: &[u32]) -> Lists {
        let leaders: Vec<u32> = members.iter().map(|&member| self.leader(member)).collect();
        let pairs = leaders.iter().copied().zip(items.iter().copied());
        Lists::grouped(self.toward_leader.len(), pairs)
    }
}
