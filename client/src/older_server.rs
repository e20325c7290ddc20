//! Filling in what an older server leaves unsaid, so that nothing else has to know of one.

use std::collections::BTreeMap;

use cupmachine_protocol::{
    ClientMessage, CupKind, Enter, Event, Extended, Reply, Request, RequestId, ServerMessage, topic,
};

#[derive(Debug, Default)]
pub(crate) struct OlderServer {
    /// The extra fields of each unanswered request, which the server will not even name as ignored.
    ignored: BTreeMap<RequestId, Vec<String>>,
}

/// The topics of the first release. Such a server refuses a request that names any other.
const TOPICS: [&str; 9] = [
    topic::TABLES,
    topic::RESULTS,
    topic::MACHINE,
    topic::TV,
    topic::EXHIBITION,
    topic::CHAT,
    topic::PRESENCE,
    topic::MISSED,
    topic::TOURNAMENT,
];

/// The request without the topics that an older server has nothing to say about.
pub(crate) fn without_new_topics(request: &Extended<ClientMessage>) -> Extended<ClientMessage> {
    let mut request = request.clone();
    if let Request::Enter(Enter { follow, .. }) | Request::Follow(follow) =
        &mut request.message.request
    {
        follow.topics.retain(|topic| TOPICS.contains(&topic.as_str()));
    }
    request
}

impl OlderServer {
    /// Notes a request to a server that knows of no extra fields.
    pub fn note_request(&mut self, request: &Extended<ClientMessage>) {
        if !request.extras.is_empty() {
            let names = request.extras.names().map(str::to_owned);
            self.ignored.insert(request.message.id, names.collect());
        }
    }

    /// Changes nothing in a message from a server of this release.
    pub fn complete(&mut self, Extended { message, extras }: &mut Extended<ServerMessage>) {
        if let ServerMessage::Reply { id, .. } | ServerMessage::Error { id: Some(id), .. } = message
            && let Some(names) = self.ignored.remove(id)
        {
            extras.ignored = Some(names);
        }
        let machine = match message {
            ServerMessage::Reply { body: Reply::Machine { machine, .. }, .. } => machine,
            ServerMessage::Reply { body: Reply::Snapshot(snapshot), .. }
            | ServerMessage::Event(Event::Snapshot(snapshot)) => &mut snapshot.machine,
            _ => return,
        };
        // Such a server has only one rule that keeps patterns.
        let keeps_patterns = machine.rule.starts_with("patterns");
        let kind = if keeps_patterns { CupKind::Patterns } else { CupKind::Positions };
        extras.cup_kind.get_or_insert(kind);
    }
}
