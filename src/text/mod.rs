//! Text as people type it, save it and like to read it.

mod figures;
mod lines;
mod typed;

pub use figures::{as_decimal, as_lossy_path, bytes_text, duration_text, grouped, rough_count, signed};
pub use lines::{Line, TextLines};
pub use typed::{move_words, normalise, quoted, shell_word, suggestion};
