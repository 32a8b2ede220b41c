//! Marking a graded class by hand, on a page that is served to one marker.
//!
//! The marks files are the only state. Every request reads them afresh, and every change is in the
//! marker's file before it is answered.

mod class;
mod desk;
mod server;
mod status;

pub use class::Class;
pub use desk::{Desk, Share};
pub use server::Server;
pub use status::status;
