//! Which command each key runs, once the user's settings are applied to the table.

use std::collections::BTreeMap;

use crossterm::event::KeyCode;

use super::{Command, Context, Group, Screen};
use crate::text;
use crate::tui::widgets::Key;

#[derive(Clone)]
pub struct Binding {
    /// The heading that the command is under in the help.
    pub group: &'static str,
    pub command: &'static Command,
    keys: Vec<Key>,
}

impl Binding {
    pub fn key_names(&self) -> Vec<String> {
        match &self.keys[..] {
            [first, .., last] if self.command.is_numbered => vec![format!("{first}-{last}")],
            keys => keys.iter().map(Key::to_string).collect(),
        }
    }
}

/// The bindings, in the order of the command table.
#[derive(Clone)]
pub struct Keymap(Vec<Binding>);

impl Keymap {
    pub(in crate::tui) fn of(table: &[Group]) -> Self {
        let bind = |group, command: &'static Command| Binding {
            group,
            command,
            keys: command.keys.split(' ').flat_map(str::parse).collect(),
        };
        let groups =
            table.iter().map(|&(group, rows)| rows.iter().map(move |row| bind(group, row)));
        Self(groups.flatten().collect())
    }

    /// Replaces the keys of the named commands. A key that the user gives to one command is removed
    /// from any other that had it in the same context.
    pub fn rebound(mut self, rebound: &BTreeMap<String, Vec<String>>) -> Result<Self, String> {
        let mut taken: Vec<(&Command, Key)> = Vec::new();
        let overlap = |a: &Command, b: &Command| {
            a.name != b.name && a.contexts.iter().any(|context| b.contexts.contains(context))
        };
        for (typed, keys) in rebound {
            let names = || self.0.iter().map(|binding| binding.command.name);
            let name = names().find(|name| name.eq_ignore_ascii_case(typed.trim()));
            let name = name.ok_or_else(|| text::unknown_word_message("command", typed, names()))?;
            let keys = keys.iter().map(|key| key.parse()).collect::<Result<Vec<Key>, _>>()?;
            for binding in self.0.iter_mut().filter(|binding| binding.command.name == name) {
                let clashes = |(other, key): &&(&Command, Key)| {
                    overlap(binding.command, other) && keys.contains(key)
                };
                if let Some((other, key)) = taken.iter().find(clashes) {
                    return Err(format!(
                        "the key {key} is given to both {} and {name}",
                        other.name
                    ));
                }
                binding.keys.clone_from(&keys);
                taken.extend(keys.iter().map(|&key| (binding.command, key)));
            }
        }
        for Binding { command, keys, .. } in &mut self.0 {
            keys.retain(|key| {
                !taken.iter().any(|(other, taken_key)| taken_key == key && overlap(command, other))
            });
        }
        Ok(self)
    }

    pub(in crate::tui) fn bindings(&self) -> &[Binding] {
        &self.0
    }

    /// The bindings under each heading.
    pub(in crate::tui) fn groups(&self) -> impl Iterator<Item = (&'static str, &[Binding])> {
        self.0.chunk_by(|a, b| a.group == b.group).map(|group| (group[0].group, group))
    }

    pub(in crate::tui) fn command(
        &self,
        context: Context,
        screen: Screen,
        key: Key,
    ) -> Option<&'static Command> {
        let has = |binding: &&Binding| {
            binding.command.contexts.contains(&context) && binding.keys.contains(&key)
        };
        let on =
            |screen| self.0.iter().filter(has).find(|binding| binding.command.screen == screen);
        on(Some(screen)).or_else(|| on(None)).map(|binding| binding.command)
    }

    pub(in crate::tui) fn keys(&self, command: &Command) -> &[Key] {
        self.0
            .iter()
            .find(|binding| binding.command.is(command))
            .map_or(&[], |binding| &binding.keys)
    }

    /// The command's key as the footer shows it, if it has one that works in this context.
    pub(in crate::tui) fn hint(&self, context: Context, command: &Command) -> Option<String> {
        let keys = self.keys(command);
        let is_typing = matches!(context, Context::Search | Context::Ledger | Context::Find);
        let key = keys.iter().find(|key| !is_typing || key.character().is_none())?;
        Some(match key.code() {
            _ if command.is_numbered => format!("{key}-{}", keys.last()?),
            KeyCode::Down => "↑↓".into(),
            KeyCode::Right if context == Context::Form || command.screen.is_some() => "←→".into(),
            KeyCode::Right => "→".into(),
            KeyCode::Left => "←".into(),
            _ => key.to_string(),
        })
    }

    /// The name of the command's key, for use in a sentence.
    pub(in crate::tui) fn name(&self, command: &Command) -> String {
        let key = self.keys(command).first();
        key.map_or_else(|| format!(":{}", command.name), Key::to_string)
    }

    /// The key tables of `docs/keys.md`.
    pub fn markdown(&self) -> String {
        let mut out = String::new();
        for (title, bindings) in self.groups() {
            out += &format!("\n## {title}\n\n| Key | Does | Name |\n|---|---|---|\n");
            for binding in bindings {
                let Command { help, name, .. } = binding.command;
                let keys = binding.key_names().into_iter().map(|key| format!("`{key}`"));
                let keys = keys.collect::<Vec<_>>().join(" ");
                out += &format!("| {keys} | {help} | `{name}` |\n");
            }
        }
        out
    }
}
