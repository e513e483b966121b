//! Short text that is copied very many times.

/// A copy of this many bytes is one or two instructions, where any other length is a call.
const MOVE_BYTES: usize = 32;

/// Text whose start is also kept with padding, so that a short text can be copied as one move of
/// fixed size. The copy takes some padding along, which is then cut off.
#[derive(Default)]
pub(crate) struct Padded {
    text: Vec<u8>,
    start: [u8; MOVE_BYTES],
}

impl Padded {
    /// The text that `write` appends.
    pub(crate) fn new(write: impl FnOnce(&mut Vec<u8>)) -> Self {
        let mut text = Self::default();
        text.set(write);
        text
    }

    /// Like [`Padded::new`], in the memory that this text has.
    #[inline(always)]
    pub(crate) fn set(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.text.clear();
        write(&mut self.text);
        let length = self.text.len();
        self.text.extend_from_slice(&[0; MOVE_BYTES]);
        self.start.copy_from_slice(&self.text[..MOVE_BYTES]);
        self.text.truncate(length);
    }

    #[inline(always)]
    pub(crate) fn append_to(&self, buffer: &mut Vec<u8>) {
        if self.text.len() > MOVE_BYTES {
            return buffer.extend_from_slice(&self.text);
        }
        let end = buffer.len() + self.text.len();
        buffer.extend_from_slice(&self.start);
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
