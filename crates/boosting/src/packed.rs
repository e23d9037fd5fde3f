//! Saves a large field as one string, with `#[serde(with = "packed")]`: postcard's bytes, in zlib's format, in base64.
//!
//! Neither a field's name nor a variant's is written, so their order is the file format.

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// Writes `value` as a string.
pub fn serialize<T: Serialize, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    let bytes = postcard::to_allocvec(value).map_err(ser::Error::custom)?;
    serializer.serialize_str(&compress(&bytes))
}

/// Reads what [`serialize`] wrote.
pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    let text = String::deserialize(deserializer)?;
    unpack(&text).ok_or_else(|| de::Error::custom(UNREADABLE))
}

/// Why a string was refused.
pub const UNREADABLE: &str = "the packed trees cannot be read";

/// The value in a string that [`serialize`] wrote, unless it is damaged.
pub fn unpack<T: DeserializeOwned>(text: &str) -> Option<T> {
    match postcard::take_from_bytes(&decompress(text)?) {
        Ok((value, [])) => Some(value),
        Ok(_) | Err(_) => None,
    }
}

/// The string that stands for some bytes.
pub fn compress(bytes: &[u8]) -> String {
    // Higher levels search longer for repeats, of which trees have few.
    const LEVEL: u8 = 2;
    // The compressor takes more stack than the caller's thread may have, so it runs in the pool.
    BASE64_STANDARD.encode(rayon::scope(|_| compress_to_vec_zlib(bytes, LEVEL)))
}

/// The bytes that a string stands for. A small string that would fill the memory is refused.
pub fn decompress(text: &str) -> Option<Vec<u8>> {
    let limit = text.len().saturating_mul(20).max(1 << 26);
    decompress_to_vec_zlib_with_limit(&BASE64_STANDARD.decode(text).ok()?, limit).ok()
}
