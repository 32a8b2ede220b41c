//! The built-in suites are embedded, so a change to one must rebuild the binary.

fn main() {
    println!("cargo::rerun-if-changed=specs");
    println!("cargo::rerun-if-changed=cases");
    println!("cargo::rerun-if-changed=examples");
    println!("cargo::rerun-if-changed=src/lang/frameworks/drivers");
}
