pub type ConnectionId = u64;
pub type RoomId = u64;
pub type TableId = u64;
pub type VisitorId = u64;
