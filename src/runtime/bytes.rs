//! Numbers and pieces laid end to end in bytes, as tables, scratch files and messages hold them.

/// Appends a number as LEB128.
#[inline]
pub(crate) fn put_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Appends a piece's length and bytes.
pub(crate) fn put_piece(bytes: &mut Vec<u8>, piece: &[u8]) {
    put_number(bytes, piece.len() as u64);
    bytes.extend_from_slice(piece);
}

/// Appends a number as eight bytes, which is quicker than LEB128.
#[inline]
pub(crate) fn put_word(bytes: &mut Vec<u8>, word: u64) {
    bytes.extend_from_slice(&word.to_le_bytes());
}

/// The numbers that [`put_word`] wrote.
#[inline]
pub(crate) fn words(bytes: &[u8]) -> impl ExactSizeIterator<Item = u64> + Clone {
    bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word))
}

/// Bytes that are yet to be read. Each read gives `None` past their end.
pub(crate) struct Bytes<'a>(pub(crate) &'a [u8]);

impl<'a> Bytes<'a> {
    #[inline]
    pub(crate) fn take(&mut self, count: u64) -> Option<&'a [u8]> {
        self.0.split_off(..usize::try_from(count).ok()?)
    }

    /// Reads four bytes as a number.
    #[inline]
    pub(crate) fn half_word(&mut self) -> Option<u32> {
        self.take(4)?.try_into().ok().map(u32::from_le_bytes)
    }

    /// Reads a LEB128 number.
    #[inline(always)]
    pub(crate) fn number(&mut self) -> Option<u64> {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = *self.0.split_off_first()?;
            number |= u64::from(byte & 0x7f).checked_shl(shift)?;
            if byte < 0x80 {
                return Some(number);
            }
            shift += 7;
        }
    }

    #[inline]
    pub(crate) fn piece(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.take(length)
    }

    /// Reads all the rest as pieces.
    pub(crate) fn pieces(mut self) -> Option<Vec<&'a [u8]>> {
        std::iter::from_fn(|| (!self.0.is_empty()).then(|| self.piece())).collect()
    }
}
