use std::collections::HashMap;
use std::hash::Hash;

/// A map that notes the lesson of each entry, and forgets its older half when it holds over `MAX`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Recent<K: Eq + Hash, V, const MAX: usize>(HashMap<K, (V, u64)>);

impl<K: Eq + Hash, V: Copy, const MAX: usize> Recent<K, V, MAX> {
    /// A hash table is at worst less than half full.
    pub const MAX_BYTES: usize = 5 * MAX * (size_of::<(K, (V, u64))>() + 1) / 2;

    pub fn new() -> Self {
        Recent(HashMap::new())
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.0.get(key).map(|(value, _)| *value)
    }

    pub fn insert(&mut self, key: K, value: V, lesson: u64) {
        self.0.insert(key, (value, lesson));
        if self.0.len() > MAX {
            let mut lessons: Vec<u64> = self.0.values().map(|(_, lesson)| *lesson).collect();
            let median = *lessons.select_nth_unstable(MAX / 2).1;
            self.0.retain(|_, (_, lesson)| *lesson > median);
        }
    }

    /// Each key with its value and lesson, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (&K, &(V, u64))> {
        self.0.iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_older_half_is_forgotten() {
        let mut recent = Recent::<u64, (), 8>::new();
        (0..8).for_each(|key| recent.insert(key, (), key));
        recent.insert(0, (), 8);
        recent.insert(9, (), 9);
        let kept: Vec<u64> = (0..10).filter(|key| recent.get(key).is_some()).collect();
        assert_eq!(kept, [0, 6, 7, 9]);
    }
}
