#[cfg(test)]
mod tests {
    #[test]
    fn plain() {}

    #[test]
    #[ignore]
    fn off() {}

    #[test]
    fn flaky() {
        assert!(std::fs::create_dir("tried").is_err());
    }
}
