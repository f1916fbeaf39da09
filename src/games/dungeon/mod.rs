pub type Dungeon = super::pending::Pending<0>;
