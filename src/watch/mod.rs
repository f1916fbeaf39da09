//! Rerunning a script whenever it, its imports or its pack change.

mod follow;
