use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// A few distinct values for each key, oldest first. A key without any takes no memory.
#[derive(Debug)]
pub struct MultiMap<K, V>(FxHashMap<K, Vec<V>>);

impl<K, V> Default for MultiMap<K, V> {
    fn default() -> Self {
        MultiMap(FxHashMap::default())
    }
}

impl<K: Hash + Eq, V: PartialEq> MultiMap<K, V> {
    pub fn get(&self, key: K) -> &[V] {
        self.0.get(&key).map_or(&[], Vec::as_slice)
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = &K> {
        self.0.keys()
    }

    pub fn insert(&mut self, key: K, value: V) {
        let values = self.0.entry(key).or_default();
        if !values.contains(&value) {
            values.push(value);
        }
    }

    pub fn remove(&mut self, key: K, value: V) {
        if let Entry::Occupied(mut values) = self.0.entry(key) {
            values.get_mut().retain(|other| *other != value);
            if values.get().is_empty() {
                values.remove();
            }
        }
    }
}
