//! Inputs that are packed in the less usual ways.

use super::*;

const TOP: &[u8] = b"id,parent\nr,\na,r\n";
const REST: &[u8] = b"b,r\n";

#[test]
fn zeros_may_follow_a_member_of_gzip_but_nothing_else_may() {
    for zeros in [1, 512, 200_000] {
        let padding = vec![0; zeros];
        let padded = [gzip(TOP), padding.clone(), gzip(REST), padding].concat();
        assert_eq!(value("quorum", &padded), "2");
        run("quorum", [&padded, REST].concat()).refuses(&["gzip", "damaged"]);
    }
}

#[cfg(target_pointer_width = "64")]
#[test]
fn zstd_may_have_the_longest_window() {
    let mut packer = zstd::Encoder::new(Vec::new(), 1).unwrap();
    packer.write_all(&[TOP, REST].concat()).unwrap();
    let mut packed = packer.finish().unwrap();
    // A stream of unknown length declares its window in the sixth byte, as a power of two.
    assert_eq!(packed[4] & 0xe0, 0);
    packed[5] = (31 - 10) << 3;
    assert_eq!(value("quorum", packed), "2");
}

/// A `start`, and then a `unit` over and over for a gigabyte.
fn endless(start: &str, unit: &str) -> Vec<u8> {
    let frame = |text: &str| zstd::encode_all(text.as_bytes(), 1).unwrap();
    let megabyte = frame(&unit.repeat((1 << 20) / unit.len()));
    [frame(start), megabyte.repeat(1000)].concat()
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_file_cannot_fill_the_memory() {
    for (start, unit, parts) in [
        ("", "(", "nodes"),
        ("#NEXUS begin trees; tree t = ", "(", "nodes"),
        ("#NEXUS begin taxa; taxlabels ", "a ", "words"),
        ("", "[", "values"),
        ("", "{\"children\":[", "values"),
        ("<opsa-mef>", "<a>", "elements"),
        ("id,parent\nr,\n", "a,r\n", "rows"),
    ] {
        let desk = Desk::new().with("small.zst", endless(start, unit));
        let limited = desk.shell("ulimit -d 524288; rootward quorum small.zst");
        limited.refuses(&[&format!("so many {parts}"), "416 MiB", "unpack it"]);
    }
    let desk = Desk::new().with("small.zst", endless("", "a\n"));
    desk.run("quorum --given @small.zst", "(a,b);")
        .refuses(&["small.zst", "so many names"]);
}

#[test]
fn white_space_is_refused_by_its_unpacked_size() {
    run("quorum", endless("(a,", " ")).refuses(&["256 MiB"]);
}

#[test]
fn a_deep_ladder_is_read_however_well_it_packs() {
    let ladder = "(".repeat(1_000_000) + &",)".repeat(1_000_000) + ";";
    let packed = zstd::encode_all(ladder.as_bytes(), 1).unwrap();
    assert!(packed.len() < 1000);
    assert_eq!(value("quorum --threshold all", packed), "1000001");
}
