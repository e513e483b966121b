//! The limits of a picture, and the heat map within an SVG.

use std::ops::RangeInclusive;

use super::picture::Picture;
use super::show::Show;
use crate::cards::MAX_NUMBER;
use crate::error::{Error, ErrorKind};
use crate::job::Job;
use crate::testing::assert_invalid;
use crate::wythoff::MAX_BOUND;

#[test]
fn ranges_are_checked() {
    let cards = |totals| Picture::cards(&Default::default(), totals, Show::Outcome).unwrap_err();
    let descending = cards(RangeInclusive::new(9, 3));
    assert_invalid(descending, "the range 9..3 has no totals");
    assert_eq!(cards(0..=MAX_NUMBER + 1).kind(), ErrorKind::TooLarge);

    let square = Picture::wythoff(&Default::default(), MAX_BOUND + 1, Show::Outcome);
    assert_eq!(square.unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn a_cancelled_job_draws_nothing() {
    let job = Job::with_limits(Some(1), None).unwrap();
    job.canceller().cancel();
    for show in [Show::Outcome, Show::Grundy] {
        let cards = Picture::cards(&Default::default(), 1..=63, show).unwrap();
        assert!(matches!(cards.text(&job), Err(Error::Cancelled)));
        let square = Picture::wythoff(&Default::default(), 20, show).unwrap();
        assert!(matches!(square.text(&job), Err(Error::Cancelled)));
    }
}

#[cfg(feature = "images")]
mod images {
    use std::io::Cursor;

    use base64::Engine;
    use base64::engine::general_purpose::STANDARD;

    use super::{Job, Picture, Show};

    const PIXEL_BYTES: usize = 3;

    /// The bytes of each row of pixels.
    fn rows_of(file: Vec<u8>) -> Vec<Vec<u8>> {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let row_bytes = reader.next_frame(&mut pixels).unwrap().line_size;
        pixels.chunks(row_bytes).map(Vec::from).collect()
    }

    #[test]
    fn a_large_heat_map_is_embedded_under_the_axes_with_the_pixels_of_the_png() {
        let left = 160;
        let top = 110;
        let side = 800;
        let job = &Job::every_kind()[0];
        let picture = Picture::wythoff(&Default::default(), 100, Show::Grundy).unwrap();

        let svg = picture.svg(job).unwrap();
        let opening = format!(
            "piles up to 100\n</text>\n<image x=\"{left}\" y=\"{top}\" \
             width=\"{side}\" height=\"{side}\" href=\"data:image/png;base64,"
        );
        let (_, rest) = svg.split_once(&opening).unwrap();
        let (encoded, rest) = rest.split_once("\"/>\n").unwrap();
        assert!(rest.starts_with("<rect x=\"159\" y=\"109\""), "{rest}");

        let embedded = rows_of(STANDARD.decode(encoded).unwrap());
        let whole = rows_of(picture.png(job).unwrap());
        assert_eq!(embedded.len(), side);
        for (row, pixels) in embedded.iter().enumerate() {
            let expected = &whole[top + row][PIXEL_BYTES * left..][..PIXEL_BYTES * side];
            assert!(pixels == expected, "row {row}");
        }
    }
}
