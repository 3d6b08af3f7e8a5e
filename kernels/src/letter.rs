//! Words as letter ids, and the ids that stand for no letter. The ids of letters must be below 2³¹.

/// The letter that marking puts before a word.
pub const START_MARK: u32 = u32::MAX - 1;

/// The letter that marking puts after a word.
pub const END_MARK: u32 = u32::MAX;

/// A masked place in a feature of `gapped-kmer` or `gappy-pair`.
pub const GAP: u32 = u32::MAX - 2;

/// A place that matches nothing, in the first of two words that are compared: an unknown letter,
/// or the padding of a short word in SIMD lanes.
///
/// The second word has [`BLANK_Y`] in such places. The two ids differ, so a recurrence that only
/// tests letters for equality needs no case for them. Cut to 16 or 8 bits they are the two greatest
/// numbers, and so still differ from each other and from small ids.
pub(crate) const BLANK_X: u32 = 0xFFFE_FFFF;

/// A place that matches nothing, in the second word; see [`BLANK_X`].
pub(crate) const BLANK_Y: u32 = 0xFFFE_FFFE;

/// Whether `letter` is [`BLANK_X`] or [`BLANK_Y`].
#[inline]
pub(crate) fn is_blank(letter: u32) -> bool {
    letter == BLANK_X || letter == BLANK_Y
}

/// The letter as the second word of a comparison has it.
#[inline]
pub(crate) fn in_second_word(letter: u32) -> u32 {
    if letter == BLANK_X { BLANK_Y } else { letter }
}

/// The two words that a kernel compares, as letter ids or as SIMD registers of them.
pub(crate) type WordPair<'a, L = u32> = (&'a [L], &'a [L]);
