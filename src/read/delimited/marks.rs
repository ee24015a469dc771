//! Where two kinds of byte stand in a text.
//!
//! Most cells are so short that a call of `memchr` for each costs more than its search. So the text
//! is swept once, and a search reads a word of bits.

/// How many bytes are compared in one step, which the compiler makes of vector instructions.
const BLOCK: usize = 64;
/// How many bits a word has left, at least, once it is shifted to any place in its first byte.
const REACH: usize = 57;

/// A bit for each byte of a text. All bits past its end are set, so every search finds one.
pub struct Marks(Vec<u8>);

impl Marks {
    pub fn of(text: &[u8], [one, other]: [u8; 2]) -> Self {
        let (blocks, rest) = text.as_chunks();
        let mut last = [one; BLOCK];
        last[..rest.len()].copy_from_slice(rest);
        let mut bits = Vec::with_capacity(blocks.len() + 2);
        bits.extend(blocks.iter().map(|block| bits_of(block, one, other)));
        bits.extend([bits_of(&last, one, other), [u8::MAX; 8]]);
        Self(bits.into_flattened())
    }

    /// The first marked offset `from` this one on, or else the length of the text, which `from`
    /// must not pass.
    #[inline]
    pub fn next(&self, mut from: usize) -> usize {
        loop {
            let bytes = self.0[from / 8..].first_chunk();
            let word = u64::from_le_bytes(*bytes.expect("a word follows the text")) >> (from % 8);
            if word != 0 {
                return from + word.trailing_zeros() as usize;
            }
            from += REACH;
        }
    }
}

#[inline]
fn bits_of(block: &[u8; BLOCK], one: u8, other: u8) -> [u8; BLOCK / 8] {
    // The product has the lowest bit of each of eight bytes in its highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let flags = block.map(|byte| u8::from(byte == one || byte == other));
    let (words, _) = flags.as_chunks();
    std::array::from_fn(|at| (u64::from_le_bytes(words[at]).wrapping_mul(GATHER) >> 56) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_search_finds_what_a_plain_one_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..5 * BLOCK {
            for kinds in [2, 8, u8::MAX] {
                let text: Vec<u8> = (0..length).map(|_| random.u8(..=kinds)).collect();
                let marks = Marks::of(&text, [0, 2]);
                for from in 0..=length {
                    let plain = (from..length).find(|&at| matches!(text[at], 0 | 2));
                    assert_eq!(marks.next(from), plain.unwrap_or(length));
                }
            }
        }
    }
}
