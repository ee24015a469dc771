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
