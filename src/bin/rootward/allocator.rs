//! The command's allocator on Linux: huge pages for big arrays, and a message when memory runs out.
//!
//! Sweeps jump all over arrays of many megabytes. With 4 KiB pages nearly every jump would miss the
//! address cache, and filling the array would take a page fault for every thousand nodes.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::null_mut;

const HUGE_PAGE: usize = 2 << 20;
/// Blocks of this size get whole huge pages of their own; smaller ones come from the system
/// allocator.
const BIG: usize = 1 << 20;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

/// Sets the process up for bulk work. Each call is advice, so a failure changes only the speed.
pub fn tune() {
    // SAFETY: these calls take and return plain integers.
    unsafe {
        // A larger pipe lets the writer run ahead instead of waking us for every 64 KiB.
        libc::fcntl(libc::STDIN_FILENO, libc::F_SETPIPE_SZ, 1 << 20);
        // One case's arrays are reused for the next, not returned to the system and faulted in
        // again.
        #[cfg(target_env = "gnu")]
        {
            heap_in_huge_pages();
            libc::mallopt(libc::M_MMAP_THRESHOLD, BIG as libc::c_int);
            libc::mallopt(libc::M_TRIM_THRESHOLD, 16 * BIG as libc::c_int);
        }
    }
}

/// Moves the start of the free heap to a huge page. A file's first buffers then take a few page
/// faults, where they would take hundreds.
#[cfg(target_env = "gnu")]
fn heap_in_huge_pages() {
    const ROOM: usize = 4 * HUGE_PAGE;
    // SAFETY: the block that fills the gap is never used, and the rest is advice.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, ROOM as libc::c_int);
        libc::mallopt(libc::M_TOP_PAD, ROOM as libc::c_int);
        let grown = libc::malloc(BIG);
        let gap = grown.align_offset(HUGE_PAGE);
        libc::madvise(grown.wrapping_add(gap), ROOM, libc::MADV_HUGEPAGE);
        std::hint::black_box(libc::realloc(grown, gap));
    }
}

fn is_big(layout: Layout) -> bool {
    layout.size() >= BIG && layout.align() <= 4096
}

/// The size of the mapping that holds a big block.
fn mapped_size(layout: Layout) -> usize {
    layout.size().next_multiple_of(HUGE_PAGE)
}

/// Ends the process with a message if the `block` stands for a refusal.
fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() || block.cast() == libc::MAP_FAILED {
        let message =
            b"rootward: out of memory; free some, or use a machine with more or a smaller input\n";
        // SAFETY: the pointer and length are those of `message`. Neither call allocates.
        unsafe {
            libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
            libc::_exit(2);
        }
    }
    block
}

/// Maps zeroed memory that starts on a huge page's boundary, by mapping too much and returning both
/// ends.
fn map(layout: Layout) -> *mut u8 {
    let size = mapped_size(layout);
    let access = libc::PROT_READ | libc::PROT_WRITE;
    let kind = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
    // SAFETY: a new anonymous mapping overlaps nothing, and every range below lies within it.
    unsafe {
        let mapped = or_exit(libc::mmap(null_mut(), size + HUGE_PAGE, access, kind, -1, 0).cast());
        let before = mapped.addr().next_multiple_of(HUGE_PAGE) - mapped.addr();
        let block = mapped.add(before);
        if before > 0 {
            libc::munmap(mapped.cast(), before);
        }
        libc::munmap(block.add(size).cast(), HUGE_PAGE - before);
        libc::madvise(block.cast(), size, libc::MADV_HUGEPAGE);
        block
    }
}

// SAFETY: whether a block is big depends only on its layout, so each goes back to where it came
// from, with the same rounded size. A mapping is page-aligned, which is all that `is_big` lets a
// layout ask. Nothing here unwinds.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if is_big(layout) {
            map(layout)
        } else {
            // SAFETY: the caller's promise about the layout is passed on.
            or_exit(unsafe { System.alloc(layout) })
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // A new mapping is zeroed already.
        if is_big(layout) {
            map(layout)
        } else {
            // SAFETY: as for `alloc`.
            or_exit(unsafe { System.alloc_zeroed(layout) })
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller promises that this allocator gave out the block with this layout.
        unsafe {
            if is_big(layout) {
                libc::munmap(block.cast(), mapped_size(layout));
            } else {
                System.dealloc(block, layout);
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, old: Layout, size: usize) -> *mut u8 {
        // SAFETY: as for `dealloc`, and the caller promises that `size` makes a valid layout with
        // the old alignment.
        unsafe {
            let new = Layout::from_size_align_unchecked(size, old.align());
            match (is_big(old), is_big(new)) {
                (false, false) => or_exit(System.realloc(block, old, size)),
                (true, true) => or_exit(
                    libc::mremap(
                        block.cast(),
                        mapped_size(old),
                        mapped_size(new),
                        libc::MREMAP_MAYMOVE,
                    )
                    .cast(),
                ),
                _ => {
                    let moved = self.alloc(new);
                    moved.copy_from_nonoverlapping(block, old.size().min(size));
                    self.dealloc(block, old);
                    moved
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn contents_survive_every_kind_of_resize() {
        let mut numbers: Vec<u32> = Vec::new();
        for length in [10, 100_000, 300_000, 3_000_000, 600_000, 1_000, 2_000_000] {
            numbers.truncate(length);
            numbers.shrink_to_fit();
            numbers.extend(numbers.len() as u32..length as u32);
            assert!(numbers.iter().copied().eq(0..length as u32));
            assert!(vec![0u32; length].iter().all(|&number| number == 0));
        }
    }
}
