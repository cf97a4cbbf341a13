//! Turning a flat list of stacks that name their hosts into a tree.

use super::state::Intake;
use crate::model::{Carry, HardLimit, IncomingStack, Refusal, Stack};

/// What a stack is in or on, as an index in the list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Host {
    None,
    In(usize),
    On(usize),
}

impl Host {
    pub fn index(self) -> Option<usize> {
        if let Self::In(index) | Self::On(index) = self { Some(index) } else { None }
    }
}

#[derive(Clone)]
pub struct FlatStack {
    pub stack: Stack,
    pub host: Host,
    /// How it is carried. With `None` it is worn if it can be.
    pub carry: Option<Carry>,
    /// Whether the source says what is invested. If it does not, whatever is worn is invested.
    pub is_investment_stated: bool,
}

impl From<Stack> for FlatStack {
    fn from(stack: Stack) -> Self {
        Self { stack, host: Host::None, carry: None, is_investment_stated: false }
    }
}

/// The stacks that have no host, in order, with the others in and on them.
pub fn nest(
    mut rows: Vec<FlatStack>,
    intake: &mut Intake<'_>,
) -> Result<Vec<IncomingStack>, Refusal> {
    let incoming = |stack: Stack, carry, is_stated: bool| IncomingStack {
        invested: is_stated.then_some(stack.invested),
        stack,
        carry,
    };
    if rows.iter().all(|row| row.host == Host::None) {
        return Ok(rows
            .into_iter()
            .map(|row| incoming(row.stack, row.carry, row.is_investment_stated))
            .collect());
    }
    let mut children = vec![Vec::new(); rows.len()];
    let mut depths = Vec::with_capacity(rows.len());
    for (index, row) in rows.iter().enumerate() {
        let hosts = std::iter::successors(row.host.index(), |&host| rows[host].host.index());
        let hosts: Vec<usize> = hosts.take(HardLimit::Nesting.max() as usize).collect();
        if hosts.contains(&index) {
            return Err(format!("{} is inside itself", row.stack.plain_name()).into());
        }
        depths.push(hosts.len());
        row.host.index().into_iter().for_each(|host| children[host].push(index));
    }
    HardLimit::Nesting.check(depths.iter().max().unwrap_or(&0) + 1)?;

    let mut deepest_first: Vec<usize> = (0..rows.len()).collect();
    deepest_first.sort_by_key(|&index| std::cmp::Reverse(depths[index]));
    let mut built: Vec<Vec<Stack>> = vec![Vec::new(); rows.len()];
    for index in deepest_first {
        let mut stack = rows[index].stack.clone();
        for &child in &children[index] {
            let list = if rows[child].host == Host::On(index) {
                &mut stack.attached
            } else {
                &mut stack.contents
            };
            list.append(&mut built[child]);
        }
        // Only one of several sacks has the contents.
        let mut spare = None;
        if children[index].iter().any(|&child| rows[child].host == Host::In(index)) {
            spare = (stack.qty > 1)
                .then(|| Stack { contents: Vec::new(), ..stack.split_off(stack.qty - 1) });
            intake.make_container(&mut stack)?;
        }
        built[index] = [stack].into_iter().chain(spare).collect();
    }
    let tops = rows.drain(..).zip(built).filter(|(row, _)| row.host == Host::None);
    Ok(tops
        .flat_map(|(row, stacks)| {
            stacks
                .into_iter()
                .zip([row.carry, None])
                .map(move |(stack, carry)| incoming(stack, carry, row.is_investment_stated))
        })
        .collect())
}
