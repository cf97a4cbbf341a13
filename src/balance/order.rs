//! The orders in which a hoard's movables are tried in spaces, and packing greedily in such an
//! order. A hoard has many movables but few different weights. Those of one weight share their
//! routes, so a pass costs one step for each movable and each space of a route, not one for each
//! pair.

use std::collections::HashMap;

use super::board::{Board, Shift, Space};
use crate::model::{LoadStatus, Size};

/// Spaces to try in turn.
type Route = Vec<usize>;

#[derive(Default)]
pub struct PackingOrder {
    routes: Vec<Route>,
    /// Each step is a movable, the index of a route, and the merit of taking it. The best step is
    /// first.
    steps: Vec<(usize, usize, f64)>,
}

/// The movables, grouped by what one unit weighs.
pub fn by_weight(board: &Board) -> Vec<Vec<usize>> {
    let mut groups = Vec::new();
    let mut known = HashMap::new();
    for (index, movable) in board.movables.iter().enumerate() {
        let group = *known.entry(&movable.unit).or_insert(groups.len());
        groups.resize_with(known.len(), Vec::new);
        groups[group].push(index);
    }
    groups
}

/// Whether things in this space weigh on someone who was already slowed.
pub fn is_slowed(board: &Board, space: &Space) -> bool {
    space.section.is_some() && board.initial_status[space.holder] != LoadStatus::Fine
}

impl PackingOrder {
    /// Makes two orders. The roomy one takes each movable in turn, and fills containers first. The
    /// dense one goes by value for each L that a thing weighs in a space, which saves a horse for
    /// what weighs almost nothing on it.
    pub fn roomy_and_dense(board: &Board) -> (Self, Self) {
        let comfort = |&space: &usize| {
            let space = &board.spaces[space];
            let is_slowed = is_slowed(board, space);
            (space.section.is_some(), is_slowed, space.container.is_none(), space.is_on_member)
        };
        let bigness = |&space: &usize| {
            let space = &board.spaces[space];
            let size = space.scales.iter().map(|&scale| board.size(scale).gear_size()).max();
            (is_slowed(board, space), size > Some(Size::Medium))
        };
        let mut roomy = Self::default();
        let mut dense = Self::default();
        for movables in by_weight(board) {
            let added_weight = |&space: &usize| board.added_weight(movables[0], space).max(1e-9);
            let mut spaces = board.destinations(movables[0]);
            spaces.sort_by_key(comfort);
            roomy.add(
                board,
                &movables,
                &spaces,
                spaces.iter().map(added_weight).fold(0.0, f64::max),
            );
            spaces.sort_by(|a, b| {
                added_weight(a).total_cmp(&added_weight(b)).then(bigness(a).cmp(&bigness(b)))
            });
            for alike in spaces.chunk_by(|a, b| added_weight(a) == added_weight(b)) {
                dense.add(board, &movables, alike, added_weight(&alike[0]));
            }
        }
        for order in [&mut roomy, &mut dense] {
            order.steps.sort_by(|a, b| b.2.total_cmp(&a.2).then(a.0.cmp(&b.0)));
        }
        (roomy, dense)
    }

    fn add(&mut self, board: &Board, movables: &[usize], route: &[usize], added_weight: f64) {
        let step = |&movable: &usize| {
            (movable, self.routes.len(), board.movables[movable].worth / added_weight)
        };
        self.steps.extend(movables.iter().map(step));
        self.routes.push(route.to_vec());
    }

    /// Fills what room is left.
    pub fn top_up(&self, board: &mut Board) {
        // Adding things never makes room, so a space that was too full for one weight is not tried
        // for it again.
        let mut passed = vec![0; self.routes.len()];
        for &(movable, route, _) in &self.steps {
            while let Some(&space) = self.routes[route].get(passed[route])
                && board.movables[movable].left > 0
            {
                let qty = board.room(movable, space, None);
                passed[route] += usize::from(qty < board.movables[movable].left);
                if qty > 0 {
                    board.push(Shift { movable, space, qty });
                }
            }
        }
        board.spend(self.steps.len() / 4);
    }
}
