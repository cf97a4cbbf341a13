//! The orders in which a hoard's pieces are tried in nooks, and packing greedily by one.
//!
//! A hoard has many pieces but few weights. Pieces of one weight share their routes, so a pass costs
//! a step for each piece and for each nook of a route, and not one for each pair of them.

use std::collections::HashMap;

use super::board::{Board, Nook, Shift};
use crate::model::{Size, Status};

/// Nooks to try in turn.
type Route = Vec<usize>;

#[derive(Default)]
pub struct Order {
    routes: Vec<Route>,
    /// A piece, the index of a route, and the merit of taking it. The best is first.
    steps: Vec<(usize, usize, f64)>,
}

/// The pieces, grouped by what a unit weighs.
pub fn by_weight(board: &Board) -> Vec<Vec<usize>> {
    let (mut groups, mut known) = (Vec::new(), HashMap::new());
    for (index, piece) in board.pieces.iter().enumerate() {
        let group = *known.entry(&piece.unit).or_insert(groups.len());
        groups.resize_with(known.len(), Vec::new);
        groups[group].push(index);
    }
    groups
}

/// Whether what is put there weighs on someone who was slowed to begin with.
pub fn is_slowed(board: &Board, nook: &Nook) -> bool {
    nook.section.is_some() && board.began[nook.holder] != Status::Fine
}

impl Order {
    /// The roomy one goes piece by piece, containers first. The dense one goes by worth for each L
    /// that it costs there, which keeps a horse for what is nearly free on it.
    pub fn roomy_and_dense(board: &Board) -> (Self, Self) {
        let comfort = |&nook: &usize| {
            let nook = &board.nooks[nook];
            let is_slowed = is_slowed(board, nook);
            (nook.section.is_some(), is_slowed, nook.container.is_none(), nook.is_on_member)
        };
        let bigness = |&nook: &usize| {
            let nook = &board.nooks[nook];
            let size = nook.scales.iter().map(|&scale| board.size(scale).gear()).max();
            (is_slowed(board, nook), size > Some(Size::Medium))
        };
        let (mut roomy, mut dense) = (Self::default(), Self::default());
        for pieces in by_weight(board) {
            let toll = |&nook: &usize| board.toll(pieces[0], nook).max(1e-9);
            let mut nooks = board.destinations(pieces[0]);
            nooks.sort_by_key(comfort);
            roomy.add(board, &pieces, &nooks, nooks.iter().map(toll).fold(0.0, f64::max));
            nooks.sort_by(|a, b| toll(a).total_cmp(&toll(b)).then(bigness(a).cmp(&bigness(b))));
            for alike in nooks.chunk_by(|a, b| toll(a) == toll(b)) {
                dense.add(board, &pieces, alike, toll(&alike[0]));
            }
        }
        for order in [&mut roomy, &mut dense] {
            order.steps.sort_by(|a, b| b.2.total_cmp(&a.2).then(a.0.cmp(&b.0)));
        }
        (roomy, dense)
    }

    fn add(&mut self, board: &Board, pieces: &[usize], route: &[usize], toll: f64) {
        let step = |&piece: &usize| (piece, self.routes.len(), board.pieces[piece].worth / toll);
        self.steps.extend(pieces.iter().map(step));
        self.routes.push(route.to_vec());
    }

    /// Fills what room is left.
    pub fn top_up(&self, board: &mut Board) {
        // Adding never lightens, so a nook that had no room for a weight is passed for good.
        let mut passed = vec![0; self.routes.len()];
        for &(piece, route, _) in &self.steps {
            while let Some(&nook) = self.routes[route].get(passed[route])
                && board.pieces[piece].left > 0
            {
                let qty = board.room(piece, nook, None);
                passed[route] += usize::from(qty < board.pieces[piece].left);
                if qty > 0 {
                    board.push(Shift { piece, nook, qty });
                }
            }
        }
        board.spend(self.steps.len() / 4);
    }
}
