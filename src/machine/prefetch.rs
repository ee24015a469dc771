//! A hint that an array element will be needed soon.
#![allow(unsafe_code)]

/// How many steps ahead a sweep asks for its data: enough to keep memory busy, few enough to stay
/// in the cache.
pub const AHEAD: usize = 32;
/// An array of up to so many bytes stays in the cache, where fetching ahead only adds work.
pub const CACHED: usize = 1 << 20;

/// Whether these `items` are few enough to stay in the cache.
#[inline(always)]
pub fn fits_in_cache<T>(items: &[T]) -> bool {
    size_of_val(items) <= CACHED
}

/// Starts loading `items[at]` into the cache. `at` may be out of bounds. Processors other than
/// x86-64 and Arm do nothing.
#[inline(always)]
pub fn prefetch<T>(items: &[T], at: usize) {
    let address = items.as_ptr().wrapping_add(at);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch neither reads nor writes as far as the program can tell, and never faults,
    // whatever the address. Every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: as above, for every 64-bit Arm processor.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}

/// Updates the cell at each of the `places`, while fetching those that come later.
#[inline(always)]
pub fn scatter<T: Copy>(cells: &mut [T], places: &[u32], update: impl Fn(T) -> T) {
    let is_cached = fits_in_cache(cells);
    let later = places
        .get(2 * AHEAD..)
        .filter(|_| !is_cached)
        .unwrap_or_default();
    for (&place, &later) in places.iter().zip(later) {
        prefetch(cells, later as usize);
        cells[place as usize] = update(cells[place as usize]);
    }
    for &place in &places[later.len()..] {
        cells[place as usize] = update(cells[place as usize]);
    }
}
