//! Damage by accident, which the checksums must catch.

use super::contents::Contents;
use super::folder::{Folder, one_thread, small_tables};
use crate::error::Error;
use crate::testing::assert_invalid;

#[test]
fn every_byte_flip_is_caught() {
    let folder = Folder::new();
    for header in small_tables() {
        let bytes = folder.write(&header, one_thread());
        let solved = Contents::solved(&header);
        for at in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[at] ^= 1 << (at % 8);
            let table = match folder.open(&flipped) {
                Ok(table) => table,
                Err(Error::Damaged { .. }) => continue,
                Err(other) => panic!("flip at {at}: {other}"),
            };
            // Reading may miss the damage, but must never give a wrong value.
            match Contents::stored(&table) {
                Ok(stored) => assert!(stored == solved, "flip at {at}"),
                Err(error) => assert!(matches!(error, Error::Damaged { .. }), "flip at {at}"),
            }
            let checked = table.check_integrity(one_thread());
            assert!(
                matches!(checked, Err(Error::Damaged { .. })),
                "flip at {at}"
            );
        }
    }
}

#[test]
fn every_truncation_is_caught() {
    let folder = Folder::new();
    for header in small_tables() {
        let bytes = folder.write(&header, one_thread());
        for at in 1..bytes.len() {
            let opened = folder.open(&bytes[..at]);
            assert!(matches!(opened, Err(Error::Damaged { .. })), "cut at {at}");
        }
    }
    let empty = folder.open(&[]).unwrap_err();
    assert_invalid(empty, "is not a whowins table");
}
