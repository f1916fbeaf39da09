//! Which parts of a script need which others.

use std::collections::HashMap;

/// A statement, a variable or a [`Name`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node(usize);

/// Something that any part of a script can refer to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Name<'a> {
    Function(&'a str),
    Global(&'a str),
    /// Of `this`, or of any other map.
    Field(&'a str),
}

pub struct Graph<'a> {
    /// For each node, those that it needs.
    needs: Vec<Vec<Node>>,
    names: HashMap<Name<'a>, Node>,
}

/// The nodes that [`Graph::ROOT`] needs, directly or not.
pub struct Needed(Vec<bool>);

impl<'a> Graph<'a> {
    /// The script as a whole.
    pub const ROOT: Node = Node(0);

    pub fn new() -> Self {
        Self { needs: vec![Vec::new()], names: HashMap::new() }
    }

    pub fn add(&mut self) -> Node {
        self.needs.push(Vec::new());
        Node(self.needs.len() - 1)
    }

    pub fn named(&mut self, name: Name<'a>) -> Node {
        self.names.get(&name).copied().unwrap_or_else(|| {
            let node = self.add();
            self.names.insert(name, node);
            node
        })
    }

    /// If `user` is needed, then so is `used`.
    pub fn link(&mut self, user: Node, used: Node) {
        self.needs[user.0].push(used);
    }

    pub fn needed(&self) -> Needed {
        let (mut needed, mut open) = (vec![false; self.needs.len()], vec![Self::ROOT]);
        while let Some(Node(node)) = open.pop() {
            if !std::mem::replace(&mut needed[node], true) {
                open.extend(&self.needs[node]);
            }
        }
        Needed(needed)
    }
}

impl Needed {
    pub fn has(&self, node: Node) -> bool {
        self.0[node.0]
    }
}
