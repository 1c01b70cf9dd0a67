//! The positions that a search has met, each stored once with the best way to it.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// A node's place in its tree.
pub(super) type Id = u32;

pub(super) const ROOT: Id = 0;

pub(super) struct Record<N> {
    pub node: N,
    pub parent: Id,
    pub turns: u32,
}

pub(super) struct Tree<N> {
    records: Vec<Record<N>>,
    /// Holds only ids, so that a node is not stored twice. It is never iterated, so the hasher
    /// has no say in a result.
    index: HashTable<Id>,
    heap_bytes: usize,
}

impl<N: Clone + Eq + Hash> Tree<N> {
    pub fn new(root: &N, heap_bytes: usize) -> Self {
        let mut tree = Self { records: Vec::new(), index: HashTable::new(), heap_bytes: 0 };
        tree.insert(
            Self::hash(root),
            Record { node: root.clone(), parent: ROOT, turns: 0 },
            heap_bytes,
        );
        tree
    }

    #[inline]
    pub fn hash(node: &N) -> u64 {
        FxBuildHasher.hash_one(node)
    }

    #[inline]
    pub fn find(&self, hash: u64, node: &N) -> Option<Id> {
        self.index.find(hash, |&id| self.get(id).node == *node).copied()
    }

    pub fn insert(&mut self, hash: u64, record: Record<N>, heap_bytes: usize) -> Id {
        let id = Id::try_from(self.records.len()).expect("memory runs out before ids do");
        self.records.reserve_exact(self.growth());
        self.records.push(record);
        self.heap_bytes += heap_bytes;
        self.index.insert_unique(hash, id, |&id| Self::hash(&self.records[id as usize].node));
        id
    }

    #[inline]
    pub fn get(&self, id: Id) -> &Record<N> {
        &self.records[id as usize]
    }

    pub fn reroute(&mut self, id: Id, parent: Id, turns: u32) {
        let record = &mut self.records[id as usize];
        record.parent = parent;
        record.turns = turns;
    }

    /// The records from the root to `id`.
    pub fn path(&self, id: Id) -> Vec<&Record<N>> {
        let ids = std::iter::successors(Some(id), |&id| (id != ROOT).then(|| self.get(id).parent));
        let mut path: Vec<_> = ids.map(|id| self.get(id)).collect();
        path.reverse();
        path
    }

    /// The memory held, with what the next insertion would allocate.
    pub fn bytes(&self) -> usize {
        let records = (self.records.capacity() + self.growth()) * size_of::<Record<N>>();
        // A full index is copied into one of twice the size.
        let copies = if self.index.len() == self.index.capacity() { 3 } else { 1 };
        records + copies * self.index.allocation_size() + self.heap_bytes
    }

    /// Records grow by a quarter, since doubling could leave half of the budget unused.
    fn growth(&self) -> usize {
        let is_full = self.records.len() == self.records.capacity();
        if is_full { self.records.len() / 4 + 16 } else { 0 }
    }
}
