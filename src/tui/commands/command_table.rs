//! The table of all commands, in the order of the help.

use super::{
    actions, catalog, catalog_filter, changes, chat, claims, commit, condition, days, debts,
    dialogs, drag, explain, export, files, find, gear, help, holders, importing, ledger, money,
    morning, navigate, new_holders, overview, party, phones, plans, restore, rolling, screens,
    secrets, sets, share, shops, trade, treasure, uses, wait, wants,
};
use crate::tui::state::{Group, Keymap};

#[rustfmt::skip]
static TABLE: &[Group] = &[
    ("Finding what to do", &[&actions::ACTIONS, &actions::PALETTE, &help::HELP]),
    ("Moving around", &[
        &navigate::UP, &navigate::DOWN, &navigate::LEFT, &navigate::RIGHT, &navigate::NEXT,
        &navigate::PREVIOUS, &navigate::FIRST, &navigate::LAST, &navigate::PAGE_UP,
        &navigate::PAGE_DOWN, &navigate::JUMP, &navigate::JUMP_NAME, &navigate::JUMP_GROUND,
        &find::FIND,
    ]),
    ("Screens", &screens::TABS),
    ("In the overview", &[&overview::LEFT, &overview::RIGHT, &overview::UP, &overview::DOWN]),
    ("Dragging", &[
        &drag::GRAB, &drag::DROP, &drag::CONFIRM, &drag::BY_NAME, &drag::INTO, &drag::OUT,
        &drag::NEXT_LANDING, &drag::MORE, &drag::FEWER, &drag::COUNT, &shops::HAGGLE, &drag::FORCE,
        &drag::PUT_BACK,
    ]),
    ("Gear", &[
        &gear::MARK, &gear::FOLD, &gear::MORE, &gear::FEWER, &gear::COUNT, &gear::WEAR,
        &gear::READY, &sets::SETS, &sets::SWITCH_HANDS, &gear::DROP, &gear::GIVE_BACK, &gear::PIN,
        &share::KEEP, &gear::INVEST, &explain::EXPLAIN, &explain::EXPLAIN_HOLDER, &commit::FORCE,
    ]),
    ("Using things up", &[
        &uses::USE, &uses::USE_SEVERAL, &uses::RELOAD, &condition::BLOCK, &condition::REPAIR,
        &morning::MORNING, &days::DAYS,
    ]),
    ("The party", &[
        &new_holders::ADD, &new_holders::ADD_MEMBER, &new_holders::ADD_MOUNT,
        &new_holders::ADD_VEHICLE, &new_holders::ADD_PLACE, &new_holders::ADD_SHOP, &party::EDIT,
        &party::DELETE, &holders::AWAY, &treasure::LEVEL_UP, &party::RULES, &plans::BALANCE,
        &chat::COPY, &chat::COPY_PARTY,
    ]),
    ("Money and the books", &[
        &money::MONEY, &trade::SELL, &holders::SELL, &claims::CLAIM, &claims::UNCLAIMED,
        &wants::GRANT, &share::SHARE, &debts::DEBTS,
    ]),
    ("Secrets and treasure", &[
        &secrets::REVEAL, &secrets::HIDE, &secrets::IDENTIFY, &secrets::DISGUISE,
        &treasure::EARLIER, &treasure::LATER, &rolling::ROLL,
    ]),
    ("In a rolled hoard", &[
        &rolling::APPLY, &rolling::AGAIN, &rolling::ALL_AGAIN, &rolling::STRIKE, &rolling::DROP,
        &rolling::REPLACE, &rolling::UNCOMMON, &rolling::SCOPE, &rolling::PLACE, &rolling::CANCEL,
    ]),
    ("The catalog", &[
        &catalog::SEARCH, &catalog::TAKE, &catalog::STOP_TYPING, &catalog::ADD_LISTING, &trade::BUY,
        &catalog::RESIZE, &catalog_filter::FILTER, &catalog_filter::SORT, &catalog_filter::LINK,
        &catalog::NEW_ITEM,
    ]),
    ("Plans", &[
        &plans::APPLY, &plans::STRIKE, &plans::DROP, &plans::UNSTRIKE, &plans::SWITCH,
        &plans::FLOOR, &plans::DETAILS, &wait::CANCEL,
    ]),
    ("In a share-out", &[
        &share::APPLY, &share::LEAVE_OUT, &share::STRIKE, &share::DROP, &share::CLAIM, &share::SELL,
        &share::KEEP_WARE, &share::REPAY,
    ]),
    ("Planning days", &[
        &days::GO, &days::MORE, &days::FEWER, &days::TERRAIN, &days::MILES, &days::PROVISION,
    ]),
    ("In the ledger", &[
        &ledger::OPEN, &ledger::NEXT_PERSON, &ledger::PREVIOUS_PERSON, &ledger::NAME_NIGHT,
        &ledger::RECAP,
    ]),
    ("On the sheets screen", &[
        &changes::JUMP, &changes::COPY, &changes::COPY_ALL, &changes::TICK_OFF,
        &changes::TICK_OFF_ALL,
    ]),
    ("On the phones screen", &[&phones::COPY, &phones::RENEW, &phones::ADDRESS, &phones::STOP]),
    ("In the preview of an import", &[
        &importing::ACCEPT, &importing::CORRECT, &importing::LEAVE_OUT, &importing::NEXT_DOUBT,
        &importing::REDIRECT, &importing::SWITCH, &importing::ADD_GEAR, &importing::REPLACE_GEAR,
        &importing::SYNC, &importing::HIDE, &importing::UNFOLD,
    ]),
    ("Forms and menus", &[
        &dialogs::ACCEPT, &dialogs::NEXT_FIELD, &dialogs::PREVIOUS_FIELD, &dialogs::NEXT_CHOICE,
        &dialogs::PREVIOUS_CHOICE, &dialogs::PICK_HOLDER, &files::COMPLETE,
    ]),
    ("Files and the rest", &[
        &commit::UNDO, &commit::REDO, &files::SAVE, &files::SAVE_AS, &files::OPEN, &files::NEW,
        &export::EXPORT, &restore::RESTORE, &navigate::BACK, &files::SUSPEND, &files::QUIT,
    ]),
];

impl Default for Keymap {
    fn default() -> Self {
        Self::of(TABLE)
    }
}
