//! Room for a large matrix.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

/// Zeros that take memory only once they are written. On Linux they lie in huge pages, which are several times
/// quicker to hand out, and to stream through, than a `Vec`'s.
#[derive(Debug)]
pub struct Buffer(MmapMut);

impl Buffer {
    /// `None` if the system has no room for `len` numbers.
    pub fn zeros(len: usize) -> Option<Self> {
        let memory = MmapMut::map_anon(len.checked_mul(size_of::<f64>())?).ok()?;
        // It is only advice: a kernel without huge pages declines it.
        #[cfg(target_os = "linux")]
        memory.advise(memmap2::Advice::HugePage).ok();
        Some(Self(memory))
    }
}

impl Deref for Buffer {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [f64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
