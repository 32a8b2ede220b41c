//! Labs of several programs, a case's own command, what it prints, and a course's Makefile.

mod commands;
mod makefile;
mod printed;
mod programs;
