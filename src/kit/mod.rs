//! Helpers for what every author of a game would otherwise write again.
//!
//! A set of cells is a `u64` with one bit a cell, and a two-player board is a pair of such sets.
//!
//! ```
//! use retrograde::kit::{Grid, Packing};
//!
//! let grid = Grid::new(3, 3);
//! let board = grid.parse_marks("..x/.xo/xo.")?;
//! assert!(grid.lines(3).any(board[0]));
//!
//! let packing = Packing::<u32, 2>::new([9, 9]);
//! assert_eq!(packing.unpack(packing.pack(board)), board);
//! # Ok::<(), String>(())
//! ```

pub(crate) mod bit_sets;
mod coloured_graph;
mod grid;
mod grid_picture;
mod grid_text;
mod group;
pub(crate) mod labelling;
mod lines;
mod packing;
pub mod ranking;
pub mod rewrites;
mod sampling;
mod symmetry;

pub use coloured_graph::{CanonicalForm, ColouredGraph};
pub use grid::{Grid, cells};
pub use grid_picture::GridPicture;
pub use grid_text::split_mover;
pub use group::Group;
pub use lines::Lines;
pub use packing::{Packing, Word};
pub use sampling::{Sample, sampled_size};
pub use symmetry::Symmetry;
