//! Which amounts the unlimited cards can add up to.

use crate::cards::position::Position;
use crate::cards::rules::Rules;
use crate::cards::sums;
use crate::cards::supply::Supply;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::math::bits;

/// The first search for an amount looks at the sums up to this.
const FIRST_SEARCH: u64 = 256;

/// The memory that [`sums::spendable`] returns.
pub(crate) fn spendable_bytes(last: u64) -> u128 {
    u128::from(last) / u128::from(u8::BITS)
}

/// Refuses a position that was given by its total and sum, if no cards lead from one to the other.
pub(crate) fn require_spendable(rules: &Rules, position: &Position, job: &Job) -> Result<()> {
    let amount = position.untold;
    if amount == 0 || can_spend(rules.deck().supply(), amount, job)? {
        return Ok(());
    }
    Err(Error::unspendable(amount, rules.deck()))
}

/// A large amount is nearly always a small sum of cards and then the least card many times. So
/// the search starts small, and doubles.
fn can_spend(supply: &Supply, amount: u64, job: &Job) -> Result<bool> {
    let Some(least) = supply.least() else {
        return Ok(false);
    };
    if amount.is_multiple_of(least) {
        return Ok(true);
    }
    if !amount.is_multiple_of(supply.common_divisor()) {
        return Ok(false);
    }
    let mut last = amount.min(FIRST_SEARCH);
    loop {
        let bytes = supply.bytes_up_to(last) + spendable_bytes(last);
        job.require(bytes, || format!("finding cards that add up to {amount}"))?;
        let spendable = sums::spendable(&supply.up_to(last, job)?, last, job)?;
        let mut parts = (amount % least..=last).step_by(least as usize);
        if parts.any(|part| bits::get(&spendable, part as usize)) {
            return Ok(true);
        }
        if last == amount {
            return Ok(false);
        }
        last = amount.min(2 * last);
    }
}
