//! The state of the UI, in parts that each keep their own fields consistent. Nothing here draws or
//! does I/O.

mod app;
mod catalog_browser;
mod command;
mod cursors;
mod drag;
mod effect;
mod grid;
mod import_preview;
mod keymap;
mod layers;
mod layout;
mod ledger_view;
mod panes;
mod plan_preview;
mod recent;
mod rows;
mod share_preview;
mod status;
mod trip_preview;
mod typed_word;
mod wait;

pub use app::{App, Clock, Settings, UiCheckpoint};
pub use catalog_browser::{CatalogBrowser, CatalogRow};
pub use command::{Command, Context, Group};
pub use drag::{Cargo, Drag, DropForecast};
pub use effect::{CopiedText, Effect, Leave};
pub use grid::{Column, Grid, LONGEST_NAME};
pub use import_preview::ImportPreview;
pub use keymap::{Binding, Keymap};
pub use layers::{Layer, OnPick, PathFor};
pub use layout::{Areas, inside};
pub use ledger_view::{LedgerRow, LedgerView};
pub use panes::{Cursor, Pane, Screen};
pub use plan_preview::PlanPreview;
pub use recent::Gesture;
pub use rows::{GearRow, RosterLine, column_rows, first_row, roster, roster_lines, shown_rows};
pub use share_preview::{SharePreview, Ware};
pub use status::Tone;
pub use trip_preview::TripPreview;
pub use typed_word::{TypedWord, WordMeaning, name_in};
pub use wait::Wait;
