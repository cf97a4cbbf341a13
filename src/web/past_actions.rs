//! What each member's phones have done, so that a request that is sent twice acts once.

use std::collections::HashMap;

use rpds::QueueSync;

use super::action::Action;
use crate::model::HolderId;

/// An older action is forgotten. It is still refused as stale, unless all that it changed has been
/// changed back.
const MOST_REMEMBERED: usize = 500;

/// A copy is cheap, so that one can be kept until a save has worked.
#[derive(Clone, Default)]
pub struct PastActions(HashMap<HolderId, (u64, QueueSync<Action>)>);

impl PastActions {
    pub fn count(&self, member: HolderId) -> u64 {
        self.0.get(&member).map_or(0, |&(count, _)| count)
    }

    pub fn has_done(&self, member: HolderId, action: &Action) -> bool {
        self.0.get(&member).is_some_and(|(_, done)| done.iter().any(|other| other == action))
    }

    pub fn record(&mut self, member: HolderId, action: Action) {
        let (count, done) = self.0.entry(member).or_default();
        *count += 1;
        done.enqueue_mut(action);
        if done.len() > MOST_REMEMBERED {
            done.dequeue_mut();
        }
    }
}
