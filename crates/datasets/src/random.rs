//! Seeded generators that do not echo each other.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// An experiment passes one seed to its noise, its corruption and its split. On one stream, the corrupted rows
/// could be just the held-out ones.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Noise = 0xDA7A,
    Corruption,
}

impl Stream {
    pub(crate) fn generator(self, seed: u64) -> ChaCha8Rng {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(self as u64);
        generator
    }
}
