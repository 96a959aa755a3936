//! Changing velocities from outside. The ledger counts the change in energy as work.

use super::World;
use crate::error::Error;
use crate::ids::{BodyId, NodeId, WheelId};
use crate::parts::Parts;
use glam::DVec2;

/// A node, or a body with its nodes: what moves as one under an impulse.
struct Piece {
    body: Option<usize>,
    /// The node, or the body's core. `None` for a wheel, which only turns.
    point: Option<usize>,
    rotation: Option<usize>,
}

impl Piece {
    fn points(&self, parts: &Parts) -> impl Iterator<Item = usize> {
        let nodes = self.body.into_iter().flat_map(|body| parts.bodies[body].nodes());
        nodes.filter(|&node| Some(node) != self.point).chain(self.point)
    }
}

/// Each of these acts at once on a node, or on a whole body with its nodes. What supports hold stays still. The next step
/// shares the change with whatever else is rigidly joined, as a plastic impact does.
///
/// ```
/// use mechanica_engine::{Body, Environment, ModelBuilder, Node, Settings, World};
///
/// let mut builder = ModelBuilder::new();
/// builder.set_environment(Environment::default().with_gravity(0.0));
/// let ends = [("left", -1.0), ("right", 1.0)].map(|(name, x)| builder.add_node(name, Node::at([x, 0.0])));
/// let rod = builder.add_body("rod", Body::rod(ends, 3.0));
/// let mut world = World::new(&builder.build()?, Settings::default())?;
///
/// // 6 N·s at one end gives the rod J/m = 2 m/s, and a spin of J r/I = 6 rad/s.
/// world.apply_impulse(ends[1], [0.0, 6.0])?;
/// assert!((world.body(rod).velocity()[1] - 2.0).abs() < 1e-12);
/// assert!((world.body(rod).spin() - 6.0).abs() < 1e-12);
/// # Ok::<(), mechanica_engine::Error>(())
/// ```
impl World {
    /// Gives a node this velocity, m/s. A body that carries it keeps its spin, unless it is on a pin: it then turns
    /// with the part of that velocity that the pin allows.
    ///
    /// # Errors
    /// If the velocity is not finite, or the node's support holds it still in that direction.
    pub fn set_velocity(&mut self, node: NodeId, velocity: [f64; 2]) -> Result<(), Error> {
        let node = self.index(node)?;
        let freedom = &self.model.layout.freedoms[node];
        let velocity = freedom.place().vector("velocity", velocity)?;
        if velocity * freedom.free != velocity {
            return Err(freedom.place().refuse("its support holds it in the direction of that velocity"));
        }
        let change = velocity - self.system.motion.current.velocity[node];
        let piece = self.piece_at(node);
        let pin = piece.points(&self.system.parts).find(|&point| self.model.layout.freedoms[point].is_fixed());
        match pin.map(|pin| (self.position_of(pin), self.position_of(node) - self.position_of(pin))) {
            Some((pin, arm)) if arm != DVec2::ZERO => {
                self.quicken(&piece, pin, DVec2::ZERO, arm.perp_dot(change) / arm.length_squared())
            }
            _ => self.quicken(&piece, DVec2::ZERO, change, 0.0),
        }
        Ok(())
    }

    /// Gives a body's centre this velocity in m/s, and the body this spin in rad/s.
    ///
    /// # Errors
    /// If a number is not finite.
    pub fn set_body_velocity(&mut self, body: BodyId, velocity: [f64; 2], spin: f64) -> Result<(), Error> {
        let piece = self.piece_of(self.index(body)?);
        let (view, place) = (self.body(body), self.place_of(&piece));
        let change = place.vector("velocity", velocity)? - DVec2::from(view.velocity());
        self.quicken(&piece, view.position().into(), change, place.finite("spin", spin)? - view.spin());
        Ok(())
    }

    /// Gives a wheel this spin, counter-clockwise; rad/s.
    ///
    /// # Errors
    /// If the spin is not finite.
    pub fn set_wheel_spin(&mut self, wheel: WheelId, spin: f64) -> Result<(), Error> {
        let piece =
            Piece { body: None, point: None, rotation: Some(self.system.parts.wheels[self.index(wheel)?].rotation) };
        let change = self.place_of(&piece).finite("spin", spin)? - self.wheel(wheel).spin();
        self.quicken(&piece, DVec2::ZERO, DVec2::ZERO, change);
        Ok(())
    }

    /// Strikes a node with an impulse, N·s.
    ///
    /// # Errors
    /// If the impulse is not finite.
    pub fn apply_impulse(&mut self, node: NodeId, impulse: [f64; 2]) -> Result<(), Error> {
        let node = self.index(node)?;
        let impulse = self.model.layout.freedoms[node].place().vector("impulse", impulse)?;
        self.strike(&self.piece_at(node), self.position_of(node), impulse);
        Ok(())
    }

    /// Strikes a body at a point (m) with an impulse (N·s).
    ///
    /// # Errors
    /// If a number is not finite.
    pub fn apply_body_impulse(&mut self, body: BodyId, point: [f64; 2], impulse: [f64; 2]) -> Result<(), Error> {
        let piece = self.piece_of(self.index(body)?);
        let place = self.place_of(&piece);
        self.strike(&piece, place.vector("point", point)?, place.vector("impulse", impulse)?);
        Ok(())
    }

    pub(super) fn position_of(&self, freedom: usize) -> DVec2 {
        self.model.layout.freedoms[freedom].built + self.system.motion.current.displacement[freedom]
    }

    fn place_of(&self, piece: &Piece) -> crate::error::Place<'_> {
        self.model.layout.freedoms[piece.rotation.or(piece.point).expect("a piece moves or turns")].place()
    }

    fn piece_of(&self, body: usize) -> Piece {
        let running = &self.system.parts.bodies[body];
        Piece { body: Some(body), point: Some(running.core), rotation: Some(running.rotation) }
    }

    fn piece_at(&self, node: usize) -> Piece {
        let carrier = self.system.parts.bodies.iter().position(|body| body.nodes().any(|carried| carried == node));
        carrier.map_or_else(|| Piece { body: None, point: Some(node), rotation: None }, |body| self.piece_of(body))
    }

    fn strike(&mut self, piece: &Piece, at: DVec2, impulse: DVec2) {
        let freedoms = &self.model.layout.freedoms;
        let points = || piece.points(&self.system.parts).map(|point| (freedoms[point].mass, self.position_of(point)));
        let mass: f64 = points().map(|(mass, _)| mass).sum();
        // Only a pin can have no mass.
        if mass > 0.0 {
            let centre = points().map(|(mass, position)| mass * position).sum::<DVec2>() / mass;
            let spread: f64 = points().map(|(mass, position)| mass * position.distance_squared(centre)).sum();
            let spin = piece.rotation.map_or(0.0, |it| (at - centre).perp_dot(impulse) / (freedoms[it].mass + spread));
            self.quicken(piece, centre, impulse / mass, spin);
        }
    }

    /// Adds a rigid motion: this velocity at a point, and this spin about it.
    fn quicken(&mut self, piece: &Piece, about: DVec2, velocity: DVec2, spin: f64) {
        let energy = self.system.books.is_some().then(|| self.energy());
        for point in piece.points(&self.system.parts) {
            let change = velocity + spin * (self.position_of(point) - about).perp();
            self.system.motion.current.velocity[point] += change * self.model.layout.freedoms[point].free;
        }
        if let Some(rotation) = piece.rotation {
            self.system.motion.current.velocity[rotation].x += spin * self.model.layout.freedoms[rotation].free.x;
        }
        self.disturb_if(true);
        self.stepper.jolt();
        if let Some(energy) = energy {
            self.book_work_since(energy);
        }
    }
}
