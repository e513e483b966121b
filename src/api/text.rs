//! Numbers and lists as people type and read them.
//!
//! ```
//! use whowins::text;
//!
//! assert_eq!(text::parse_up_to("2.5e6", u64::MAX, "a bound")?, 2_500_000);
//! assert_eq!(text::counted(1086, "state"), "1,086 states");
//! assert_eq!(text::listed([1, 2, 5], "or"), "1, 2 or 5");
//! # Ok::<(), whowins::Error>(())
//! ```

pub use crate::math::number::{at_most, parse_big, parse_range, parse_span, parse_up_to};
pub use crate::math::size::parse_size;
pub use crate::words::{counted, excerpt, grouped, joined, listed, size};
