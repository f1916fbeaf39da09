pub type Yatzy = super::pending::Pending<3>;
