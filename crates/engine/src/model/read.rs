//! What a model can be asked: enough to list it, draw it, and name what broke.

use super::Model;
use crate::ids::{MemberId, NodeId};

impl Model {
    /// Every node, in the order that they were added.
    pub fn node_ids(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        (0..self.nodes().len()).map(NodeId)
    }

    /// Every bar and cable, in the order that they were added.
    pub fn member_ids(&self) -> impl ExactSizeIterator<Item = MemberId> + use<> {
        (0..self.members.len()).map(MemberId)
    }

    /// The name that a node was added under.
    pub fn node_name(&self, node: NodeId) -> &str {
        &self.nodes()[node.0].name
    }

    /// The name that a member was added under.
    pub fn member_name(&self, member: MemberId) -> &str {
        &self.member_names[member.0]
    }

    /// A member's ends.
    pub fn member_nodes(&self, member: MemberId) -> [NodeId; 2] {
        self.members[member.0].span.ends.map(NodeId)
    }

    /// The radius of the wheel or hub with which a node meets the ground, m.
    pub fn node_radius(&self, node: NodeId) -> f64 {
        self.colliders[node.0].radius
    }

    /// Where a node starts, m: its stated place, moved by the build tolerance and lifted out of the ground.
    pub fn built_position(&self, node: NodeId) -> [f64; 2] {
        self.nodes()[node.0].built.into()
    }

    /// A node's whole mass, with its hub, its parts and half of each attached member, but no body's; kg.
    pub fn node_mass(&self, node: NodeId) -> f64 {
        self.nodes()[node.0].mass - self.nodes()[node.0].borrowed_mass
    }

    /// The length at which a member carries nothing, m.
    pub fn rest_length(&self, member: MemberId) -> f64 {
        self.members[member.0].rest_length
    }
}
