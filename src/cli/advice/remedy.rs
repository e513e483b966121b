//! The flags and commands that settle a refusal.

use whowins::error::Remedy;

pub(super) fn in_flags(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::NameStoredTable => "give its file name to `verify table` or --table",
        Remedy::SkipLines => "if the first N lines are no rows, give --skip N",
        Remedy::CountOrRow => "give --skip 1 if it is the count, or --skip 0 if it is a row",
        Remedy::TotalsOrCards => {
            "give --columns total, or --columns total,played, if they are totals, and --columns \
             played if they are cards"
        }
        Remedy::IdsOrCards => {
            "give --columns _,played if they are ids, or --columns played if they are cards"
        }
        Remedy::NamePileColumns => "name the columns in a header, or as in --columns _,n,m",
        Remedy::NameCardColumns => {
            "name the columns, as in --columns _,played or --columns total,played"
        }
        Remedy::PassOverColumn => {
            "if a column means something else, pass it over with _ in --columns"
        }
        Remedy::PassOverRunningSums => {
            "give the total, and if the sums count up, pass them over with _ in --columns"
        }
        Remedy::PassOverRunningTotals => {
            "pass them over with _ in --columns, or add a column sum if every game ends at 0"
        }
        Remedy::GiveRulesAsFlags => {
            "give the rules as flags, a file for each, and pass the column over with _ in \
             --columns"
        }
        Remedy::GiveDeck => "give its own deck with --deck",
        Remedy::GiveTotal => "give it with --total",
        Remedy::LeaveOutTotal => "leave the total out of the command to use the list's",
        Remedy::DescribeTable => {
            "say what it holds with --columns, such as k,a,b, or with --sequence for a \
             sequence, --grid for a square, or --total for card games and their winners"
        }
        Remedy::DescribeCardTable => {
            "say what it holds with --columns, such as total,outcome, or with --sequence for \
             a sequence, or --total for games and their winners"
        }
        Remedy::PairsOrSequence => "give --columns a,b for pairs, or --sequence NAME for a b-file",
        Remedy::NameValue => {
            "give --with grundy, --with distance, or --with outcome if 1 is a win and 0 a \
             loss"
        }
        Remedy::NameValueColumn => {
            "name one with --columns, or give --only loss if they are the losses"
        }
        Remedy::NameOtherValue => {
            "if it is another value, say so with --columns, or with --with for a grid or a \
             b-file"
        }
        Remedy::DropTotal => "drop --total",
        Remedy::DropOffset => "drop --offset",
        Remedy::DropValue => {
            "--with is for --grid, npy, and a --sequence of values, such as diagonal or row:R"
        }
        Remedy::UnlimitedCopies => "--copies inf makes every item with no x unlimited",
        Remedy::GiveBound => "for values of the losses, give a bound with --only loss",
        Remedy::ListLosses => "list the losses with: whowins table wythoff BOUND --only loss",
        Remedy::GiveClaim => "state your own with --claim",
        Remedy::MakePlan => "make one with `whowins cluster plan`",
        Remedy::DropSplit => "drop --split, or add --count-only",
        Remedy::DropOutput => "drop -o, or plan it again elsewhere without --count-only",
        Remedy::GiveProvableDeck => "give one such as --deck 1,3,4 --copies inf",
        Remedy::ProveAboutPairs => "prove a claim about them, such as --claim 'a <= b'",
        Remedy::SplitProduct => "a product is 0 just if a factor is, as in 'i == 0 or j == 0'",
        Remedy::CheckToBound => "'whowins verify' can test it up to a bound",
        Remedy::OtherReport => "choose another --report, or remove it",
        Remedy::ReportPerShard => "give each shard its own --report",
        Remedy::WaitForReport => "wait for it, or give each shard its own --report",
        Remedy::NameArray => "name that array, as in --shard slurm:0-7",
        Remedy::MakeTable => "`whowins table ... -o FILE.wwt` makes one",
        Remedy::ResumeTable => "give the command that began it again, and it carries on",
        Remedy::MakePairTable => "make one with --pairs",
        Remedy::ClearPartial => {
            "finish it with its own command, remove it, or choose another output"
        }
    }
}
