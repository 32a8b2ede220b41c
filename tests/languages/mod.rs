//! The languages beyond C, C++ and Java, and the libraries that a suite declares.

mod requirements;
