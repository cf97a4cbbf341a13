//! The state of the UI, in parts that each keep their own fields consistent. Nothing here draws or
//! does I/O.

mod app;
mod browser;
mod command;
mod cursors;
mod drag;
mod effect;
mod grid;
mod importer;
mod keymap;
mod layers;
mod layout;
mod ledger;
mod panes;
mod planner;
mod recent;
mod rows;
mod sharer;
mod status;
mod traveller;
mod wait;

pub use app::{App, Clock, Settings};
pub use browser::{CatalogBrowser, CatalogRow};
pub use command::{Command, Context, Group};
pub use drag::{Cargo, Drag, DropForecast};
pub use effect::{CopiedText, Effect, Leave};
pub use grid::{Column, Grid, LONGEST_NAME};
pub use importer::ImportPreview;
pub use keymap::{Binding, Keymap};
pub use layers::{Action, Layer, PathFor};
pub use layout::{Areas, inside};
pub use ledger::{LedgerRow, LedgerView};
pub use panes::{Cursor, Pane, Screen};
pub use planner::PlanPreview;
pub use recent::Gesture;
pub use rows::{GearRow, RosterLine, column_rows, first_row, roster, roster_lines, shown_rows};
pub use sharer::{SharePreview, Ware};
pub use status::Tone;
pub use traveller::TripPreview;
pub use wait::Wait;
