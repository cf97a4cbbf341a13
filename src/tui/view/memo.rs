//! Keeps a piece of one frame for the next.

use std::cell::Cell;
use std::fmt::Debug;
use std::rc::Rc;

pub struct Memo<K, V>(Cell<Option<(K, Rc<V>)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Cell::new(None))
    }
}

impl<K: PartialEq, V: PartialEq + Debug> Memo<K, V> {
    /// Debug builds make the value every time, so each test that draws also checks the key.
    pub fn get(&self, key: K, make: impl Fn() -> V) -> Rc<V> {
        let kept = self.0.take().filter(|(old, _)| *old == key);
        let value = kept.map_or_else(|| Rc::new(make()), |(_, value)| value);
        debug_assert_eq!(*value, make());
        self.0.set(Some((key, value.clone())));
        value
    }
}
