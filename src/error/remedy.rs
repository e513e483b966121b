//! What would let a list or a table be read.

use super::Error;

/// What would settle an [`Error::Unclear`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Open the `.wwt` table by its name.
    NameStoredTable,
    /// Say how many lines stand above the data.
    SkipLines,
    /// Say whether the first line is a count.
    CountOrRow,
    /// Say whether the lines are totals or cards played.
    TotalsOrCards,
    /// Say whether the lines start with ids.
    IdsOrCards,
    /// Say which columns are the piles.
    NamePileColumns,
    /// Say which columns are the cards.
    NameCardColumns,
    /// Pass over a column that means something else.
    PassOverColumn,
    /// Give the total, and pass over the sums.
    PassOverRunningSums,
    /// Pass over the totals, or give the sums too.
    PassOverRunningTotals,
    /// Give the rules with the question, and not in the file.
    GiveRulesAsFlags,
    /// Give the file's own deck.
    GiveDeck,
    /// Give the total that the games start from.
    GiveTotal,
    /// Ask about the list's own totals.
    LeaveOutTotal,
    /// Say what a table holds.
    DescribeTable,
    /// Say what a card table holds.
    DescribeCardTable,
    /// Say whether two columns are pairs or a b-file.
    PairsOrSequence,
    /// Say which value a square holds.
    NameValue,
    /// Say which column is a value, or that the rows have one outcome.
    NameValueColumn,
    /// Say which value is in the place of the outcomes.
    NameOtherValue,
    /// Give no total.
    DropTotal,
    /// Give no offset.
    DropOffset,
    /// Name no value.
    DropValue,
}

impl Remedy {
    /// The refusal that this remedy would settle.
    pub(crate) fn refuse(self, reason: impl Into<String>) -> Error {
        Error::Unclear {
            reason: reason.into(),
            remedy: self,
        }
    }
}
