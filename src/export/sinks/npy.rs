//! A matrix in version 1.0 of NumPy's format: booleans, or `int32` in the machine's byte order.
//!
//! ```text
//!   | \x93NUMPY | 1 0 | length: u16 | Python dict | spaces | \n | cells, row after row ...
//!                                   |<-------- length -------->|
//!   |<---------------- a multiple of 64 bytes ---------------->|
//! ```

use std::iter;

use crate::export::field::Field;
use crate::export::pipe::Matrix;
use crate::export::sink::Sink;

const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";
const PREFIX_BYTES: usize = MAGIC_AND_VERSION.len() + size_of::<u16>();
const ALIGNMENT: usize = 64;

pub(crate) struct Npy {
    matrix: Matrix,
}

impl Npy {
    pub(crate) fn new(matrix: Matrix) -> Self {
        Self { matrix }
    }

    /// NumPy's name for the type of a cell. It is signed, so that a difference cannot wrap.
    fn dtype(&self) -> &'static str {
        if self.matrix.is_boolean {
            "|b1"
        } else if cfg!(target_endian = "little") {
            "<i4"
        } else {
            ">i4"
        }
    }
}

impl Sink for Npy {
    type Item = u8;

    fn header(&self, buffer: &mut Vec<u8>) {
        let dtype = self.dtype();
        let side = self.matrix.side;
        let dict = format!(
            "{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({side}, {side}, ), }}"
        );
        let unpadded = PREFIX_BYTES + dict.len() + "\n".len();
        let padded = unpadded.next_multiple_of(ALIGNMENT);
        let length = (padded - PREFIX_BYTES) as u16;
        buffer.extend_from_slice(MAGIC_AND_VERSION);
        buffer.extend_from_slice(&length.to_le_bytes());
        buffer.extend_from_slice(dict.as_bytes());
        buffer.extend(iter::repeat_n(b' ', padded - unpadded));
        buffer.push(b'\n');
    }

    fn shortest_row(&self) -> u128 {
        if self.matrix.is_boolean {
            size_of::<bool>() as u128
        } else {
            size_of::<u32>() as u128
        }
    }

    fn field(&self, buffer: &mut Vec<u8>, _column: usize, field: Field<'_>) {
        self.single_fields(buffer, iter::once(field));
    }

    fn end_row(&self, _buffer: &mut Vec<u8>) {}

    #[inline(always)]
    fn single_fields<'a>(&self, buffer: &mut Vec<u8>, fields: impl Iterator<Item = Field<'a>>) {
        let numbers = fields.map(|field| field.to_u64().unwrap_or(0));
        if self.matrix.is_boolean {
            buffer.extend(numbers.map(|number| number as u8));
        } else {
            buffer.extend(numbers.flat_map(|number| (number as u32).to_ne_bytes()));
        }
    }
}
