//! Gives each program a contained place to be built and run in, using the workers of `runner`.

mod instrumented;
mod pool;
mod shared_builds;
mod site;

pub use pool::{Overlay, Sandbox};
pub use site::Site;
