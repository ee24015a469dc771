//! Huge pages for one big array, for programs that lack the command's allocator.
#![allow(unsafe_code)]

/// So many zeros, which are quick to fill: a huge page takes one fault, not 512.
pub fn zeroed(count: usize) -> Vec<u32> {
    #[cfg_attr(not(target_os = "linux"), allow(unused_mut))]
    let mut zeros = vec![0; count];
    #[cfg(target_os = "linux")]
    advise(&mut zeros);
    zeros
}

#[cfg(target_os = "linux")]
fn advise(block: &mut [u32]) {
    const HUGE_PAGE: usize = 2 << 20;
    let range = block.as_mut_ptr_range();
    let start = range.start.addr().next_multiple_of(HUGE_PAGE);
    let length = range.end.addr().saturating_sub(start) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        let start = range.start.with_addr(start).cast();
        // SAFETY: the range lies within the block, and this advice changes none of its contents.
        unsafe { libc::madvise(start, length, libc::MADV_HUGEPAGE) };
    }
}
