//! Explanations: their wording on known cases, and their truth against brute force.

mod brute;
mod domains;
mod exports;
mod missing;
mod no_plan;
mod random_missing;
mod truth;
mod tuning;
