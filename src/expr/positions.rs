//! What a caller gives a machine to run on.

use super::machine::Registers;
use super::word::Word;

/// Some positions, each of which takes one lane of a batch. They must lie within the box that the
/// batch was analysed for.
pub(crate) trait Positions {
    /// At most the batch's capacity.
    fn length(&self) -> usize;

    /// A bit for each lane that holds no position. Its variables may be anything, and nothing that
    /// happens in it counts. Words left off the end are 0.
    fn voids(&self) -> &[u64] {
        &[]
    }

    /// Sets every variable that is used. Mark it `#[inline(always)]`, to have it vectorised.
    fn write<T: Word>(self, variables: &mut Registers<T>);
}
