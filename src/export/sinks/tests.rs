//! The sinks write what other encoders write.

use dashu_int::IBig;
use serde_json::json;

use super::bfile::Bfile;
use super::csv::Csv;
use super::json::JsonLines;
use super::npy::Npy;
use crate::export::field::{Field, PileSize};
use crate::export::pipe::{Matrix, column_names};
use crate::export::sink::{RowWriter, Sink};
use crate::math::json::{LARGEST_NUMBER, integer};
use crate::value::Outcome;
use crate::wythoff::Piles;

/// The header, and one row.
fn encoded(sink: &impl Sink<Item = u8>, fields: &[Field]) -> Vec<u8> {
    let mut buffer = Vec::new();
    sink.header(&mut buffer);
    let mut row = RowWriter::new(sink, &mut buffer);
    for &field in fields {
        row.field(field);
    }
    row.end();
    buffer
}

/// Holds a row to the bytes of the `csv` crate, and to `object` as `serde_json` writes it.
fn assert_encodes(fields: &[Field], object: &serde_json::Value) {
    let names: Vec<&String> = object.as_object().unwrap().keys().collect();
    let columns = column_names(&names, &[]);
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(&columns).unwrap();
    let texts = fields.iter().map(Field::to_string);
    writer.write_record(texts).unwrap();
    let expected = writer.into_inner().unwrap();
    assert_eq!(encoded(&Csv::new(&columns), fields), expected);

    let line = encoded(&JsonLines::new(&columns), fields);
    assert_eq!(String::from_utf8(line).unwrap(), format!("{object}\n"));
}

#[test]
fn numbers_and_cards_are_what_the_csv_and_json_crates_write() {
    for number in (0..1100).chain([LARGEST_NUMBER, LARGEST_NUMBER + 1, u64::MAX]) {
        let moves = &[1, 20, 300][..number as usize % 4];
        let fields = [
            Field::Integer(number.into()),
            Field::Outcome(Outcome::Win),
            Field::Cards(moves),
        ];
        let object = json!({"n": integer(number), "outcome": "win", "moves": moves});
        assert_encodes(&fields, &object);
    }
}

#[test]
fn every_other_field_is_what_the_csv_and_json_crates_write() {
    let huge = IBig::from(10).pow(40);
    let big_moves = [Piles::<IBig>::new(3, huge.clone())];
    let moves = [Piles::<i128>::new(4, 7), Piles::new(5, 3)];
    let fields = [
        Field::Integer((-2i64).into()),
        Field::Integer(u128::MAX.into()),
        Field::Integer(huge.as_integer()),
        Field::Word("second"),
        Field::Flag(true),
        Field::Strength(0.123456),
        Field::Piles(PileSize::as_list(&moves[..0])),
        Field::Piles(PileSize::as_list(&moves)),
        Field::Piles(PileSize::as_list(&big_moves)),
    ];
    let object = json!({
        "sum": -2,
        "b": u128::MAX.to_string(),
        "n": huge.to_string(),
        "winner": "second",
        "over": true,
        "strength": 0.123456,
        "none": [],
        "moves": [[4, 7], [5, 3]],
        "big": [[3, huge.to_string()]],
    });
    assert_encodes(&fields, &object);
}

#[test]
fn the_shortest_row_is_a_lower_bound() {
    let columns = column_names(&["k", "ab"], &[]);
    assert_eq!(Csv::new(&columns).shortest_row(), "0,0\n".len() as u128);
    // All but one of the braces.
    let line = "{\"k\":0,\"ab\":0}\n";
    let shortest = JsonLines::new(&columns).shortest_row();
    assert_eq!(shortest, line.len() as u128 - 1);
}

#[test]
fn a_b_file_has_bare_lines() {
    let fields = [7, u128::MAX].map(|number| Field::Integer(number.into()));
    let expected = format!("7 {}\n", u128::MAX);
    assert_eq!(encoded(&Bfile, &fields), expected.into_bytes());
}

#[test]
#[cfg(target_endian = "little")]
fn an_npy_header_is_padded_to_128_bytes() {
    let one_cell = |is_boolean, number: u64| {
        let sink = Npy::new(Matrix {
            side: 1001,
            is_boolean,
        });
        encoded(&sink, &[Field::Integer(number.into())])
    };
    let file = |dtype: &str, cell: &[u8]| {
        let dict =
            format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': (1001, 1001, ), }}");
        let padded = format!("{dict:117}\n");
        [b"\x93NUMPY\x01\x00\x76\x00", padded.as_bytes(), cell].concat()
    };
    assert_eq!(one_cell(true, 1), file("|b1", &[1]));
    assert_eq!(one_cell(false, 258), file("<i4", &[2, 1, 0, 0]));
}
