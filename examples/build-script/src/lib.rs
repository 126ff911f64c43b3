//! Holds a page that the build script rendered.

pub const MONDAY: &str = include_str!(concat!(env!("OUT_DIR"), "/site/monday.html"));

#[test]
fn the_page_has_its_title() {
    assert!(MONDAY.contains("<h1>Monday</h1>"));
}
