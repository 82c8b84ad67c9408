//! A problem's page, as a user pastes it: its site, its rules, its samples and its example tables.

mod answer_end;
mod comparing;
mod headings;
mod markup;
mod quantities;
pub mod rules;
mod sample_sections;
pub mod samples;
pub mod site;
pub mod statement;
pub mod table;
