//! The integers of a table.

use std::fmt;

use dashu_int::IBig;

/// An integer of any size or sign.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Integer<'a> {
    /// One in the range of `i128`.
    Small(i128),
    /// Any other.
    Big(&'a IBig),
}

impl Integer<'_> {
    /// The number, if it is in the range of `u64`.
    #[inline(always)]
    pub fn to_u64(self) -> Option<u64> {
        match self {
            Self::Small(number) => number.try_into().ok(),
            Self::Big(_) => None,
        }
    }

    /// The number, whatever its size.
    pub fn to_big(self) -> IBig {
        match self {
            Self::Small(number) => number.into(),
            Self::Big(number) => number.clone(),
        }
    }
}

impl From<u64> for Integer<'_> {
    #[inline(always)]
    fn from(number: u64) -> Self {
        Self::Small(number.into())
    }
}

impl From<&i128> for Integer<'_> {
    #[inline(always)]
    fn from(number: &i128) -> Self {
        Self::Small(*number)
    }
}

impl<'a> From<&'a IBig> for Integer<'a> {
    fn from(number: &'a IBig) -> Self {
        i128::try_from(number).map_or(Self::Big(number), Self::Small)
    }
}

impl fmt::Display for Integer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Small(number) => number.fmt(f),
            Self::Big(number) => number.fmt(f),
        }
    }
}
