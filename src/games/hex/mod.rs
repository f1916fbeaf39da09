pub type Hex = super::pending::Pending<2>;
