//! What the fuzz targets share.

pub mod checks;
pub mod mutate;

/// Makes a fuzzer of one of the [`checks`].
#[macro_export]
macro_rules! target {
    ($check:ident) => {
        libfuzzer_sys::fuzz_target!(|input: &[u8]| {
            $crate::checks::$check(input);
        });
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            $crate::mutate::mutate(data, size, most, seed)
        });
    };
}
