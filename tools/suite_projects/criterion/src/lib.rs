// EDIT

#[inline(never)]
fn walk(seed: u64, steps: u32) -> u64 {
    (0..steps).fold(seed, |state, _| (state ^ (state >> 7)).wrapping_mul(6364136223846793005))
}

pub fn edited(seed: u64) -> u64 {
    walk(seed, 1000)
}

pub fn steady(seed: u64) -> u64 {
    walk(seed, 700)
}
