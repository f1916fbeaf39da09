pub type War = super::pending::Pending<4>;
