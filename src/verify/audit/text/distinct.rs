//! Counts different numbers, since a table may list the same row twice.

use std::collections::HashMap;
use std::hash::BuildHasher;

use dashu_base::BitTest;
use dashu_int::UBig;

use crate::error::Result;
use crate::input::sorter::Sorter;
use crate::job::Job;

/// A word holds 2 to this power of numbers.
const WORD_SHIFT: usize = u64::BITS.ilog2() as usize;
/// Words that take more than this go to temporary files.
const MOST_BYTES: usize = if cfg!(test) { 1 << 10 } else { 1 << 19 };

/// Which 64 numbers a word stands for.
#[derive(PartialEq, Eq, Hash)]
struct Place {
    group: u64,
    word: UBig,
}

/// A set of numbers, in a fixed amount of memory.
pub(super) struct Distinct<'a> {
    words: HashMap<Place, u64>,
    bytes: usize,
    /// Each record is a place and then its word, under a hash of the place. A place may have
    /// several.
    spilled: Sorter,
    job: &'a Job,
}

impl<'a> Distinct<'a> {
    pub(super) fn new(job: &'a Job) -> Self {
        Self {
            words: HashMap::new(),
            bytes: 0,
            spilled: Sorter::new(),
            job,
        }
    }

    pub(super) fn add(&mut self, number: &UBig) -> Result<()> {
        self.add_to_group(0, number)
    }

    /// The same number in another group counts again.
    pub(super) fn add_to_group(&mut self, group: u64, number: &UBig) -> Result<()> {
        let place = Place {
            group,
            word: number >> WORD_SHIFT,
        };
        let word = self.words.entry(place).or_default();
        if *word == 0 {
            self.bytes += size_of::<(Place, u64)>() + number.bit_len() / 8;
        }
        *word |= 1 << (number % u64::BITS);
        if self.bytes > MOST_BYTES {
            self.spill()?;
        }
        Ok(())
    }

    fn spill(&mut self) -> Result<()> {
        let hasher = self.words.hasher().clone();
        let mut record = Vec::new();
        for (place, word) in self.words.drain() {
            record.clear();
            record.extend(place.group.to_le_bytes());
            record.extend(place.word.to_le_bytes());
            record.extend(word.to_le_bytes());
            self.spilled.push(hasher.hash_one(&place), &record)?;
        }
        self.bytes = 0;
        Ok(())
    }

    pub(super) fn count(mut self) -> Result<u128> {
        self.spill()?;
        let sorted = self.spilled.finish(self.job)?;
        let mut merge = sorted.merge()?;
        let mut count = 0;
        let mut hash = None;
        // The places with that hash, which is nearly always one.
        let mut places: HashMap<Vec<u8>, u64> = HashMap::new();
        while let Some(record) = merge.next_record()? {
            self.job.check_cancelled()?;
            if hash != Some(record.key) {
                hash = Some(record.key);
                places.clear();
            }
            let parts = record.body.split_last_chunk();
            let (place, word) = parts.expect("a record ends in a word");
            let word = u64::from_le_bytes(*word);
            let seen = places.entry(place.to_vec()).or_default();
            count += u128::from((word & !*seen).count_ones());
            *seen |= word;
        }
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(20))]

        #[test]
        fn the_count_is_that_of_a_set(items in vec((0..3u64, 0..900u32, 0..3usize), 0..4000)) {
            let job = Job::with_limits(Some(1), None).unwrap();
            let mut distinct = Distinct::new(&job);
            let mut set = HashSet::new();
            for (group, number, words) in items {
                let number = UBig::from(number) << (70 * words);
                distinct.add_to_group(group, &number).unwrap();
                set.insert((group, number));
            }
            assert_eq!(distinct.count().unwrap(), set.len() as u128);
        }
    }
}
