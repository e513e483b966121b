//! One claim under one set of rules.

use crate::cards::method::Method;
use crate::cards::rules::Rules;
use crate::expr::{CompiledClaim, Query};
use crate::interface::claims::values::{values_named, with_flag};
use crate::job::Job;
use crate::value::Value;
use crate::words::joined;

/// Functions that compare two sums, where every card is unlimited.
pub(super) const TABLES: &[&str] = &["same_outcome", "same_grundy"];
pub(super) const SAME_GRUNDY: Query = Query::Cell(1);

pub(super) struct Scan<'a> {
    pub rules: &'a Rules,
    pub claim: &'a CompiledClaim,
    /// The further values that must be solved for the claim.
    pub values: Vec<Value>,
    pub job: &'a Job,
}

impl<'a> Scan<'a> {
    pub(super) fn new(rules: &'a Rules, claim: &'a CompiledClaim, job: &'a Job) -> Self {
        let mut values = values_named(claim);
        if claim.queries.contains(&SAME_GRUNDY) && !values.contains(&Value::Grundy) {
            values.push(Value::Grundy);
        }
        Self {
            rules,
            claim,
            values,
            job,
        }
    }

    /// The command that looks a state up.
    pub(super) fn command(&self, total: u64, sum: u64, left: &[u64]) -> String {
        let mut command = format!("whowins cards {total}");
        if sum != total && Method::goes_by_sum(self.rules) {
            command += &format!(" --sum {sum}");
        }
        if sum != total && !left.is_empty() {
            command += &format!(" --left {}", joined(left, ","));
        }
        command + &with_flag(&self.values) + &self.rules.flags()
    }
}
