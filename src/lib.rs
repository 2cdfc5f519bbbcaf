//! A constraint-solver framework for grid puzzles.
