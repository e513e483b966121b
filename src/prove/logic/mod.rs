//! From an expression to the set on which it is true.

mod form;
mod fragment;
mod rounding;
mod spelling;
mod statement;
#[cfg(test)]
mod tests;
mod translator;

pub(super) use self::form::Form;
pub(super) use self::rounding::Beta;
pub(super) use self::statement::{Meaning, Statement};
pub(super) use self::translator::Translator;
