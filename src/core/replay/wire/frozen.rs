//! Copying between a type that may change and its stored twin, which may not.

use std::sync::Arc;

use crate::core::engine::{Reason, Seat, Seed};

/// The stored form of `Live`.
pub trait Frozen<Live>: Sized {
    fn freeze(live: &Live) -> Self;

    fn thaw(self) -> Live;
}

/// Declares a stored twin, field for field. It stops compiling when the live type changes.
/// Then leave the stored fields as they are: name the new field after `without`, or write [`Frozen`] by hand.
macro_rules! twin {
    (struct $name:ident of $live:ty { $($field:ident: $type:ty),+ $(,)? } $(without $($unstored:ident),+)?) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $(pub $field: $type),+
        }

        impl Frozen<$live> for $name {
            fn freeze(live: &$live) -> Self {
                Self { $($field: Frozen::freeze(&live.$field)),+ }
            }

            fn thaw(self) -> $live {
                type Live = $live;
                Live { $($field: self.$field.thaw()),+ $($(, $unstored: Default::default())+)? }
            }
        }
    };
    (enum $name:ident of $live:ty {
        $($variant:ident $(($inner:ident: $inner_type:ty))? $({ $($field:ident: $type:ty),+ })?),+ $(,)?
    }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($variant $(($inner_type))? $({ $($field: $type),+ })?),+
        }

        impl Frozen<$live> for $name {
            fn freeze(live: &$live) -> Self {
                type Live = $live;
                match live {
                    $(Live::$variant $(($inner))? $({ $($field),+ })? =>
                        Self::$variant $((Frozen::freeze($inner)))? $({ $($field: Frozen::freeze($field)),+ })?),+
                }
            }

            fn thaw(self) -> $live {
                type Live = $live;
                match self {
                    $(Self::$variant $(($inner))? $({ $($field),+ })? =>
                        Live::$variant $(($inner.thaw()))? $({ $($field: $field.thaw()),+ })?),+
                }
            }
        }
    };
}
pub(super) use twin;

macro_rules! converted {
    ($($stored:ty, $live:ty: $freeze:expr, $thaw:expr;)+) => {
        $(impl Frozen<$live> for $stored {
            fn freeze(live: &$live) -> Self {
                $freeze(live)
            }

            fn thaw(self) -> $live {
                $thaw(self)
            }
        })+
    };
}

macro_rules! unchanged {
    ($($type:ty),+) => {
        converted! { $($type, $type: Clone::clone, std::convert::identity;)+ }
    };
}

unchanged![bool, char, u8, u16, u32, u64, usize, i32, i64, String];

converted! {
    usize, Seat: |seat: &Seat| seat.0, Seat;
    u64, Seed: |seed: &Seed| seed.0, Seed;
    String, Reason: Reason::to_string, Reason::from;
    Vec<String>, Arc<[String]>: <[String]>::to_vec, Arc::from;
}

impl<Live, Stored: Frozen<Live>> Frozen<Vec<Live>> for Vec<Stored> {
    fn freeze(live: &Vec<Live>) -> Self {
        live.iter().map(Stored::freeze).collect()
    }

    fn thaw(self) -> Vec<Live> {
        self.into_iter().map(Stored::thaw).collect()
    }
}

impl<Live, Stored: Frozen<Live>> Frozen<Option<Live>> for Option<Stored> {
    fn freeze(live: &Option<Live>) -> Self {
        live.as_ref().map(Stored::freeze)
    }

    fn thaw(self) -> Option<Live> {
        self.map(Stored::thaw)
    }
}

impl<A, B, StoredA: Frozen<A>, StoredB: Frozen<B>> Frozen<(A, B)> for (StoredA, StoredB) {
    fn freeze(live: &(A, B)) -> Self {
        (Frozen::freeze(&live.0), Frozen::freeze(&live.1))
    }

    fn thaw(self) -> (A, B) {
        (self.0.thaw(), self.1.thaw())
    }
}
