//! The pieces of a file. Each has checksums, which tell a file that is damaged from one that is cut off.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// As in PNG, the line breaks show up a transfer that has changed them.
pub const MAGIC: &[u8] = b"\x89goap-rec\r\n\x1a\n";
pub const VERSION: u32 = 1;

/// The body's length, its checksum, and the checksum of those two.
const HEAD_BYTES: usize = 12;

/// A small file must not unpack into all of the memory.
const MOST_UNPACKED_BYTES: usize = 1 << 28;

/// Of ten. Higher ones take far longer.
const COMPRESSION_LEVEL: u8 = 4;

/// Bytes are [packed](pack).
#[derive(Deserialize, Serialize)]
pub enum Block<'a> {
    Title(&'a str),
    /// A domain's number and its charter. A number that comes again is passed over.
    Domain(usize, &'a [u8]),
    /// Some ticks. An opening stretch can be read without those before it.
    Stretch {
        is_opening: bool,
        entries: &'a [u8],
        pictures: &'a [u8],
    },
    End,
}

pub enum Flaw {
    CutOff,
    Damaged,
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    crc32fast::hash(bytes).to_le_bytes()
}

impl<'a> Block<'a> {
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = encode(self);
        let head = [(body.len() as u32).to_le_bytes(), checksum(&body)].concat();
        [&head[..], &checksum(&head), &body].concat()
    }

    /// The block that `bytes` begin with, and its length.
    pub fn read(bytes: &'a [u8]) -> Result<(Self, usize), Flaw> {
        // After a power cut, what was never written may read as zeros.
        let flaw =
            |end: usize| if bytes[end - 1..].iter().all(|&byte| byte == 0) { Flaw::CutOff } else { Flaw::Damaged };
        let (head, rest) = bytes.split_first_chunk::<HEAD_BYTES>().ok_or(Flaw::CutOff)?;
        if checksum(&head[..8]) != head[8..] {
            return Err(flaw(HEAD_BYTES));
        }
        let length = u32::from_le_bytes([head[0], head[1], head[2], head[3]]) as usize;
        let body = rest.get(..length).ok_or(Flaw::CutOff)?;
        if checksum(body) != head[4..8] {
            return Err(flaw(HEAD_BYTES + length));
        }
        Ok((postcard::from_bytes(body).map_err(|_| Flaw::Damaged)?, HEAD_BYTES + length))
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("each list knows its length")
}

pub fn pack(value: &impl Serialize) -> Vec<u8> {
    compress_to_vec(&encode(value), COMPRESSION_LEVEL)
}

pub fn unpack<T: DeserializeOwned>(packed: &[u8]) -> Option<T> {
    postcard::from_bytes(&decompress_to_vec_with_limit(packed, MOST_UNPACKED_BYTES).ok()?).ok()
}
