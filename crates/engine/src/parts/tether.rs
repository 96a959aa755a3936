//! Tethers: a spring and a damper from a node to a point that the user moves.
//!
//! For the node's position x (m) and velocity v (m/s), the anchor a (m), a stiffness k (N/m) and a damping c (N·s/m), the
//! force is −k (x − a) − c v. It has a row along each axis, so J is that axis and the compliance is 1/(k + c/γ).

use super::{Controls, Definition, Install, Part, Site, View};
use crate::error::Error;
use crate::ids::{Key, NodeId};
use crate::layout::Layout;
use crate::rows::{Motion, Role, Row};
use glam::DVec2;

/// Pulls a node towards an anchor, as a mouse does. It is solved with the members, so it is stable at any stiffness.
///
/// It stands for a hand from outside: what it does counts as work in the [`Ledger`](crate::Ledger), and it stores no energy.
///
/// ```
/// use mechanica_engine::{ModelBuilder, Node, Settings, Tether, World};
///
/// let mut builder = ModelBuilder::new();
/// let ball = builder.add_node("ball", Node::at([0.0, 0.0]).with_mass(1.0));
/// let mut world = World::new(&builder.build()?, Settings::default())?;
///
/// // Pick it up, drag it, and let go.
/// let mouse = world.add_tether("mouse", Tether::new(ball, [0.0, 0.0], 1e9).with_damping(1e5))?;
/// world.control(mouse)?.set_anchor([0.5, 0.2])?;
/// world.step()?;
/// assert!((world.node(ball).position()[0] - 0.5).abs() < 1e-6);
/// world.remove(mouse)?;
/// # Ok::<(), mechanica_engine::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Tether {
    /// What it pulls.
    pub node: NodeId,
    /// Where it pulls to, m.
    pub anchor: [f64; 2],
    /// N/m.
    pub stiffness: f64,
    /// On the node's velocity, N·s/m. Default: 0.
    pub damping: f64,
}

setters!(Tether { with_damping(damping: f64), });

impl Tether {
    /// From its anchor in m and its stiffness in N/m.
    pub fn new(node: NodeId, anchor: [f64; 2], stiffness: f64) -> Self {
        Self { node, anchor, stiffness, damping: 0.0 }
    }
}

impl Definition for Tether {
    fn references(&self) -> Vec<Key> {
        vec![self.node.0]
    }
}

impl Install for Tether {
    type Running = RunningTether;

    fn install(&self, site: &mut Site) -> Result<(RunningTether, Vec<Row>), Error> {
        let (place, node) = (site.place, site.index(self.node)?);
        let running = RunningTether {
            node,
            built: DVec2::ZERO,
            anchor: place.vector("anchor", self.anchor)?,
            stiffness: place.positive("stiffness", self.stiffness)?,
            damping: place.non_negative("damping", self.damping)?,
        };
        Ok((running, vec![Row::new(&[node]).with_role(Role::Drive); 2]))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RunningTether {
    node: usize,
    built: DVec2,
    anchor: DVec2,
    stiffness: f64,
    damping: f64,
}

kept!(RunningTether: anchor; not node, built, stiffness, damping);

impl Part for RunningTether {
    fn begin(&mut self, layout: &Layout) {
        self.built = layout.freedoms[self.node].built;
    }

    fn linearise(&self, motion: &Motion, rows: &mut [Row]) {
        let stretch = (self.built - self.anchor) + motion.trial.displacement[self.node];
        let force = -self.stiffness * stretch - self.damping * motion.trial.velocity[self.node];
        for (row, axis) in rows.iter_mut().zip(DVec2::AXES) {
            row.gradient[0] = axis;
            row.set_force_law(axis.dot(force), self.stiffness + self.damping / motion.stage.gamma);
        }
    }

    fn carries(&self) -> Option<[usize; 2]> {
        None
    }
}

impl View<'_, Tether> {
    /// Where it pulls to now, m.
    pub fn anchor(&self) -> [f64; 2] {
        self.running().anchor.into()
    }

    /// On its node, N.
    pub fn force(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.rows()[axis].mean_force)
    }
}

impl Controls<'_, Tether> {
    /// Moves its anchor, m.
    ///
    /// # Errors
    /// If the point is not finite.
    pub fn set_anchor(&mut self, anchor: [f64; 2]) -> Result<(), Error> {
        let anchor = self.place.vector("anchor", anchor)?;
        *self.has_changed |= std::mem::replace(&mut self.running().anchor, anchor) != anchor;
        Ok(())
    }
}
