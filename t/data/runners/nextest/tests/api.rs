#[test]
fn login() {}
