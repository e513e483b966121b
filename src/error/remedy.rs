//! What would settle a refusal.

/// What would settle an [`Error::Refused`](crate::Error::Refused). Each front end words it in its own terms.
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
    /// Make every card unlimited.
    UnlimitedCopies,
    /// Ask for the losses up to a bound, which have values.
    GiveBound,
    /// List the losses up to a bound.
    ListLosses,
    /// Give a claim to check.
    GiveClaim,
    /// Plan the solve first.
    MakePlan,
    /// Choose no split, or keep no table.
    DropSplit,
    /// Ask for no table, or plan a solve that keeps one.
    DropOutput,
    /// Give finitely many values, each unlimited.
    GiveProvableDeck,
    /// Use a proof whose claim is about the pairs.
    ProveAboutPairs,
    /// Test each factor of a product by itself.
    SplitProduct,
    /// Check the claim up to a bound.
    CheckToBound,
    /// Choose another report, or remove this one.
    OtherReport,
    /// Give each shard a report of its own.
    ReportPerShard,
    /// Wait for the other run, or give each shard a report of its own.
    WaitForReport,
    /// Name the Slurm array that the task belongs to.
    NameArray,
    /// Make a `.wwt` table.
    MakeTable,
    /// Write the same table again, which resumes it.
    ResumeTable,
    /// Make a table of pairs.
    MakePairTable,
    /// Finish or remove the partial file, or write elsewhere.
    ClearPartial,
}
