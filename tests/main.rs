//! The tests of the library and the command, a module for each topic.

mod architecture;
mod command;
mod containers;
mod detection;
mod disguises;
mod exports;
mod files;
mod folders;
mod histories;
mod library;
mod mapping;
mod pages;
mod print;
mod promise;
mod query;
mod released;
mod routine;
mod saxon;
mod shapes;
mod site;
mod solver;
mod source;
mod support;
mod write_back;
mod xml;
mod xslt;
