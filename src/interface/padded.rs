//! Short text that is copied very many times.

/// A copy of this many bytes is one or two instructions, where any other length is a call.
const MOVE_BYTES: usize = 32;

/// Text followed by padding, so that a short text can be copied as one move of fixed size. The copy
/// takes some padding along, which is then cut off.
pub(crate) struct Padded {
    padded: Vec<u8>,
    length: usize,
}

impl Padded {
    /// The text that `write` appends.
    pub(crate) fn new(write: impl FnOnce(&mut Vec<u8>)) -> Self {
        let mut text = Self {
            padded: Vec::new(),
            length: 0,
        };
        text.set(write);
        text
    }

    /// Like [`Padded::new`], in the memory that this text has.
    #[inline(always)]
    pub(crate) fn set(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.padded.clear();
        write(&mut self.padded);
        self.length = self.padded.len();
        self.padded.extend_from_slice(&[0; MOVE_BYTES]);
    }

    #[inline(always)]
    pub(crate) fn append_to(&self, buffer: &mut Vec<u8>) {
        if self.length > MOVE_BYTES {
            return buffer.extend_from_slice(&self.padded[..self.length]);
        }
        let end = buffer.len() + self.length;
        buffer.extend_from_slice(&self.padded[..MOVE_BYTES]);
        buffer.truncate(end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_padding_is_left_behind() {
        let mut padded = Padded::new(|_| {});
        for length in (0..3 * MOVE_BYTES).rev() {
            let text = "x".repeat(length);
            padded.set(|items| items.extend_from_slice(text.as_bytes()));
            let mut buffer = b"start".to_vec();
            padded.append_to(&mut buffer);
            assert_eq!(buffer, format!("start{text}").into_bytes());
        }
    }
}
