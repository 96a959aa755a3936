//! What a world can be asked.

use super::{Breakage, World};
use crate::ids::NodeId;
use crate::layout::Environment;
use crate::model::Model;
use crate::settings::Settings;
use crate::solver::{Effort, SolverCounts};
use glam::DVec2;

/// The world as a whole. Each node, member and part has a [`View`](crate::View).
impl World {
    /// The model that is running. After an edit or a load, it starts from the pose that the world had then.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The settings that it runs with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// s.
    pub fn time(&self) -> f64 {
        self.frames as f64 / self.settings.frame_rate
    }

    /// With [`Settings::settle`], whether the model has come to rest under its full load.
    pub fn is_settled(&self) -> bool {
        !self.is_commanded && self.settling.as_ref().is_some_and(|settling| settling.is_at_rest)
    }

    /// Everything that has broken under load, in order of time, and within a frame the most overloaded first.
    pub fn breakages(&self) -> &[Breakage] {
        &self.breakages
    }

    /// What the solver has done since the start.
    pub fn solver_counts(&self) -> SolverCounts {
        self.system.counts
    }

    /// With [`Settings::accuracy`], what the last frame cost, and whether it kept to that.
    ///
    /// ```
    /// use mechanica_engine::{Material, Member, ModelBuilder, Node, Settings, Support, World};
    ///
    /// // A weight whirls on a rod at 3,000 rpm, and a game can spare 10 substeps a frame.
    /// let mut builder = ModelBuilder::new();
    /// let hub = builder.add_node("hub", Node::at([0.0, 0.0]).supported(Support::Pin));
    /// let weight = builder.add_node("weight", Node::at([0.05, 0.0]).with_mass(0.01).with_velocity([0.0, 15.7]));
    /// builder.add_member("rod", Member::new([hub, weight], Material::aluminium()));
    /// let model = builder.build()?;
    /// let settings = Settings::default().with_accuracy(1e-3);
    /// let (mut free, mut capped) = (World::new(&model, settings)?, World::new(&model, settings.with_most_substeps(10))?);
    /// for _ in 0..3 {
    ///     free.step()?;
    ///     capped.step()?;
    /// }
    /// let (free, capped) = (free.effort().unwrap(), capped.effort().unwrap());
    /// assert!(free.substeps > 20 && !free.is_capped && free.shortfall == 0.0);
    /// assert!(capped.substeps <= 10 && capped.is_capped && capped.shortfall > 1.0);
    /// # Ok::<(), mechanica_engine::Error>(())
    /// ```
    pub fn effort(&self) -> Option<Effort> {
        self.stepper.effort()
    }

    /// Gravity, drag and the kit.
    pub fn environment(&self) -> &Environment {
        &self.model.layout.environment
    }

    /// The polylines of the ground, as they were last given; m.
    pub fn terrain(&self) -> &[Vec<[f64; 2]>] {
        &self.system.contacts.terrain.polylines
    }

    /// Every node's position, in the order of [`nodes`](Self::nodes); m.
    pub fn positions(&self) -> &[[f64; 2]] {
        &self.positions
    }

    /// The force that is applied to a node now, without its weight, and with the gravity ramp; N.
    #[track_caller]
    pub fn applied_force(&self, node: NodeId) -> [f64; 2] {
        self.system.loads.applied_force(self.model.definitions.index(node)).into()
    }

    /// Kinetic energy + gravitational energy from y = 0, under full gravity, + the elastic energy of members, ropes and springs; J.
    pub fn energy(&self) -> f64 {
        self.kinetic_and_elastic_energy() + self.weighed_heights(|energy| energy)
    }

    pub(super) fn kinetic_and_elastic_energy(&self) -> f64 {
        self.system.kinetic_energy() + self.stepper.member_energy(&self.system) + self.system.parts.stored_energy()
    }

    /// The sum of a function of each point's gravitational energy, J.
    pub(super) fn weighed_heights(&self, of: impl Fn(f64) -> f64) -> f64 {
        let points =
            self.model.layout.freedoms.iter().zip(self.displacements()).filter(|(point, _)| !point.is_rotation);
        points
            .map(|(point, moved)| of(self.model.layout.environment.gravity * point.mass * (point.built.y + moved.y)))
            .sum()
    }

    /// kg·m/s.
    pub fn momentum(&self) -> [f64; 2] {
        let all = self.model.layout.freedoms.iter().zip(&self.system.motion.current.velocity);
        all.filter(|(point, _)| !point.is_rotation)
            .map(|(point, velocity)| point.mass * *velocity)
            .sum::<DVec2>()
            .into()
    }

    /// About the origin, counter-clockwise; kg·m²/s.
    pub fn angular_momentum(&self) -> f64 {
        let state = self.displacements().iter().zip(&self.system.motion.current.velocity);
        let each = self.model.layout.freedoms.iter().zip(state).map(|(freedom, (moved, velocity))| {
            freedom.mass * if freedom.is_rotation { velocity.x } else { (freedom.built + *moved).perp_dot(*velocity) }
        });
        each.sum()
    }

    /// A digest of every position, velocity and breakage. Runs that give the same bits give the same hash.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        let state = &self.system.motion.current;
        for value in state.displacement.iter().chain(&state.velocity).flat_map(DVec2::to_array) {
            hasher.update(&value.to_le_bytes());
        }
        let joints = self.system.parts.rigid_joints.iter().map(|joint| joint.is_broken);
        let ropes = self.system.parts.ropes.iter().map(|rope| rope.is_broken);
        for is_broken in self.is_member_broken.iter().copied().chain(joints).chain(ropes) {
            hasher.update(&[u8::from(is_broken)]);
        }
        hasher.digest()
    }

    fn displacements(&self) -> &[DVec2] {
        &self.system.motion.current.displacement
    }
}
