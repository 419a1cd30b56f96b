//! Figures that can be added up and taken apart again, in any order.

use std::collections::BTreeMap;

use super::money::Money;

pub trait Sums: Default + PartialEq {
    /// `times` is 1 to add and -1 to take away.
    fn add_times(&mut self, other: &Self, times: i32);

    fn is_nothing(&self) -> bool {
        *self == Self::default()
    }

    fn total<'s>(all: impl IntoIterator<Item = &'s Self>) -> Self
    where
        Self: 's,
    {
        let mut total = Self::default();
        all.into_iter().for_each(|one| total.add_times(one, 1));
        total
    }
}

impl Sums for i64 {
    fn add_times(&mut self, other: &Self, times: i32) {
        *self += other * i64::from(times);
    }
}

impl Sums for Money {
    fn add_times(&mut self, other: &Self, times: i32) {
        *self += *other * times;
    }
}

/// An entry that comes to nothing is dropped, so that equal sums are equal maps.
impl<K: Ord + Clone, V: Sums> Sums for BTreeMap<K, V> {
    fn add_times(&mut self, other: &Self, times: i32) {
        for (key, value) in other {
            let sum = match self.get_mut(key) {
                Some(sum) => sum,
                None => self.entry(key.clone()).or_default(),
            };
            sum.add_times(value, times);
            if sum.is_nothing() {
                self.remove(key);
            }
        }
    }
}

/// Declares a struct that sums field by field.
#[macro_export]
macro_rules! sums {
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident: $type:ty,)* }) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        $(#[$meta])*
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        impl $crate::Sums for $name {
            fn add_times(&mut self, other: &Self, times: i32) {
                $($crate::Sums::add_times(&mut self.$field, &other.$field, times);)*
            }
        }
    };
}
