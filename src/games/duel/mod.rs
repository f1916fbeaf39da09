pub type Duel = super::pending::Pending<1>;
