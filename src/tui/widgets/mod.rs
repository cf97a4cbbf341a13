//! Forms, menus, pickers and pages, and the lines and borders that they are drawn with. They know
//! nothing about parties: whoever makes one passes in a closure that acts on the answer.

mod border;
mod command_menu;
mod control;
mod field;
mod form;
mod input;
mod key;
pub mod line;
mod list;
mod menu;
mod page;
mod picker;
mod qr;
mod review;
pub mod style;
mod waiting;
mod window;

pub use border::Border;
pub use command_menu::{CommandMenu, MenuEntry};
pub use field::{Field, FieldId, Fields, Objection, variants, with_none};
pub use form::Form;
pub use input::{TextInput, Typed};
pub use key::Key;
pub use list::{Motion, scroll_to_show};
pub use menu::Menu;
pub use page::{Page, PageBlock};
pub use picker::{Candidate, Picker};
pub use qr::qr_code;
pub use review::{Remark, Review, ReviewRow};
pub use waiting::waiting;
pub use window::Window;
