
#[cfg(test)]
mod tests {
    use oxcade::testing::Harness;

    use super::Game;

    /// Compares each script or replay in the directory with its golden frames, and with its `.sound` file if it has
    /// one.
    #[test]
    fn golden_frames_match() {
        Harness::of::<Game>().check_folder("tests/golden");
    }

    #[test]
    fn playtest_finds_no_fault() {
        Harness::of::<Game>().playtest(20_000);
    }
}
