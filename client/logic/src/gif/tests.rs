use gif::{ColorOutput, DecodeOptions};

use super::*;

const SIDE: usize = 64;
const FLOOR: Rgba = [243, 234, 217, 255];
const GUARD: Rgba = [43, 98, 217, 255];

fn picture(colour_at: impl Fn(usize, usize) -> Rgba) -> Vec<u8> {
    (0..SIDE * SIDE).flat_map(|at| colour_at(at % SIDE, at / SIDE)).collect()
}

fn guard_at(place: usize) -> Vec<u8> {
    picture(|x, y| if x / 8 == place && y / 8 == place { GUARD } else { FLOOR })
}

fn start(most_bytes: usize) -> Gif {
    Gif::new(SIDE as u16, SIDE as u16, most_bytes).unwrap()
}

/// Each frame as a viewer shows it, with its milliseconds.
fn play(file: &[u8]) -> Vec<(Vec<u8>, u32)> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    let mut decoder = options.read_info(file).unwrap();
    let mut screen = vec![0; SIDE * SIDE * 4];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let under = screen.chunks_mut(4).skip(usize::from(frame.top) * SIDE);
        for (old, new) in under.zip(frame.buffer.chunks(4)).filter(|(_, new)| new[3] > 0) {
            old.copy_from_slice(new);
        }
        frames.push((screen.clone(), u32::from(frame.delay) * 10));
    }
    frames
}

#[test]
fn flat_art_plays_back_exactly_and_a_repeated_frame_only_lasts_longer() {
    let mut gif = start(MOST_BYTES);
    for place in [0, 3, 3, 7] {
        gif.add(&guard_at(place), 70).unwrap();
    }
    gif.linger(1000);
    assert_eq!(play(&gif.finish()), [(guard_at(0), 70), (guard_at(3), 140), (guard_at(7), 1070)]);
}

#[test]
fn among_too_many_colours_the_common_stay_exact_and_the_rest_near() {
    let original = picture(|x, y| if y < 32 { FLOOR } else { [4 * x as u8, 4 * y as u8, 90, 255] });
    let mut gif = start(MOST_BYTES);
    gif.add(&original, 70).unwrap();
    let (shown, _) = play(&gif.finish()).remove(0);
    assert_eq!(shown[..original.len() / 2], original[..original.len() / 2]);
    let worst = shown.iter().zip(&original).map(|(one, other)| one.abs_diff(*other)).max();
    assert!(worst <= Some(12), "{worst:?}");
}

#[test]
fn a_full_file_refuses_the_frame_and_is_whole_within_its_size() {
    let noise = |seed: usize| picture(|x, y| [((x * x * 7 + y * x + seed) % 251) as u8, 0, 0, 255]);
    let mut gif = start(20_000);
    let taken = (0..99).take_while(|&seed| gif.add(&noise(seed), 70).is_ok()).count();
    let file = gif.finish();
    assert!((10_000..=20_000).contains(&file.len()), "{}", file.len());
    assert_eq!(play(&file).len(), taken);
    assert_eq!(play(&file)[taken - 1].0, noise(taken - 1));
}

#[test]
fn however_long_the_animations_they_fit_into_the_frames() {
    assert_eq!(frame_millis(700, 10), 70);
    for actions in 1..=MOST_ACTIONS {
        for millis in [0, 69, 211, 1400, 60_000] {
            let each = (millis / frame_millis(millis, actions)) as usize + 1;
            assert!(actions * each < MOST_FRAMES, "{actions} of {millis} ms");
        }
    }
}
