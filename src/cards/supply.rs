//! The cards that never run out.

use std::ops::RangeInclusive;

use super::named::NamedSet;
use crate::error::Result;
use crate::job::Job;

/// The values of the unlimited cards. It stays small however many they are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Supply {
    /// Ascending, with a gap between any two.
    spans: Vec<RangeInclusive<u64>>,
    /// In a fixed order, each once. They may share values with each other and with the spans.
    sets: Vec<NamedSet>,
    /// Kept, because every position asks for it.
    least: Option<u64>,
}

impl Supply {
    pub(super) fn new(mut spans: Vec<RangeInclusive<u64>>, mut sets: Vec<NamedSet>) -> Self {
        spans.sort_by_key(|span| *span.start());
        let mut joined: Vec<RangeInclusive<u64>> = Vec::new();
        for span in spans {
            match joined.last_mut() {
                Some(last) if *span.start() <= last.end() + 1 => {
                    *last = *last.start()..=*last.end().max(span.end());
                }
                _ => joined.push(span),
            }
        }
        sets.sort();
        sets.dedup();
        let mut supply = Self {
            spans: joined,
            sets,
            least: None,
        };
        supply.least = supply.least_above(0);
        supply
    }

    /// The same supply with these values too.
    pub(super) fn with(&self, values: &[u64]) -> Self {
        let mut spans = self.spans.clone();
        spans.extend(values.iter().map(|&value| value..=value));
        Self::new(spans, self.sets.clone())
    }

    pub(crate) fn spans(&self) -> &[RangeInclusive<u64>] {
        &self.spans
    }

    pub(crate) fn sets(&self) -> &[NamedSet] {
        &self.sets
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.least.is_none()
    }

    pub(crate) fn is_infinite(&self) -> bool {
        !self.sets.is_empty()
    }

    /// The spans that have a value of `first` or more.
    fn spans_from(&self, first: u64) -> &[RangeInclusive<u64>] {
        &self.spans[self.spans.partition_point(|span| *span.end() < first)..]
    }

    /// The span that has this value.
    pub(super) fn span_of(&self, value: u64) -> Option<&RangeInclusive<u64>> {
        let span = self.spans_from(value).first()?;
        span.contains(&value).then_some(span)
    }

    /// Whether it has this value, which is at most the largest total.
    pub(crate) fn contains(&self, value: u64) -> bool {
        self.span_of(value).is_some() || self.sets.iter().any(|set| set.contains(value))
    }

    pub(crate) fn least(&self) -> Option<u64> {
        self.least
    }

    pub(crate) fn least_above(&self, number: u64) -> Option<u64> {
        let of_sets = self.sets.iter().map(|set| set.least_above(number));
        of_sets.chain(self.in_spans_above(number).next()).min()
    }

    /// `None` if it is empty or infinite.
    pub(crate) fn largest(&self) -> Option<u64> {
        let last = self.spans.last().filter(|_| !self.is_infinite())?;
        Some(*last.end())
    }

    fn in_spans_above(&self, number: u64) -> impl Iterator<Item = u64> + '_ {
        let spans = self.spans_from(number + 1).iter();
        spans.flat_map(move |span| (number + 1).max(*span.start())..=*span.end())
    }

    /// The cards above `sum` that an answer names, ascending. They all do the same, so of an
    /// infinite supply the least stands for the rest.
    pub(crate) fn named_above(&self, sum: u64) -> impl Iterator<Item = u64> + '_ {
        let least = self.is_infinite().then(|| self.least_above(sum));
        let all = least.is_none().then(|| self.in_spans_above(sum));
        least.flatten().into_iter().chain(all.into_iter().flatten())
    }

    /// A bound on the number of values up to `last`, which is exact if there is no named set.
    pub(crate) fn most_up_to(&self, last: u64) -> u64 {
        let mut count = 0;
        for span in &self.spans {
            count += (last.min(*span.end()) + 1).saturating_sub(*span.start());
        }
        for set in &self.sets {
            count += set.most_up_to(last);
        }
        count
    }

    /// The memory that [`Supply::up_to`] takes.
    pub(crate) fn bytes_up_to(&self, last: u64) -> u128 {
        u128::from(self.most_up_to(last)) * size_of::<u64>() as u128
    }

    /// Every value up to `last`, ascending.
    pub(crate) fn up_to(&self, last: u64, job: &Job) -> Result<Vec<u64>> {
        let mut values = Vec::with_capacity(self.most_up_to(last) as usize);
        for span in &self.spans {
            values.extend(*span.start()..=last.min(*span.end()));
        }
        for set in &self.sets {
            set.append_up_to(last, &mut values, job)?;
        }
        values.sort_unstable();
        values.dedup();
        Ok(values)
    }

    /// The greatest number that divides every value.
    pub(super) fn common_divisor(&self) -> u64 {
        // Every named set has 1, or else 2 and 3.
        if self.is_infinite() || self.spans.iter().any(|span| span.start() < span.end()) {
            return 1;
        }
        let values = self.spans.iter().map(|span| *span.start());
        values.reduce(dashu_base::Gcd::gcd).unwrap_or(1)
    }
}
