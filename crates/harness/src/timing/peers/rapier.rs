//! A scene in Rapier, with the same masses, stiffnesses and damping. Nothing collides or sleeps.

use std::f64::consts::TAU;

use mechanica_reference::{Result, Support};
use rapier2d_f64::dynamics::{SoftBodyBuilder, SoftBodyHandle, SoftBodySolver, SpringCoefficients};
use rapier2d_f64::prelude::*;

use super::Contender;
use super::scenes::{PeerCase, State};

/// A particle cannot be held along one axis, so a roller is a link this long (m) to a pin, and this stiff (N/m).
/// Under the 127-member truss it gives by 6 nm, a millionth of the sag.
const ROLLER_LINK: (f64, f64) = (1e3, 1e9);

#[derive(Clone, Copy, Debug)]
pub enum Setup {
    /// A rigid body for each node, and a spring joint for each member.
    Springs { warm_start: bool, passes: usize },
    /// One soft body, with a particle for each node and an edge for each member, solved by conjugate gradients.
    Fem { tolerance: f64, iterations: usize },
}

impl Setup {
    /// Each family starts with Rapier's defaults, and goes on to the settings that its docs give for stiff models.
    pub const SPRINGS: [Self; 4] = [
        Self::Springs { warm_start: false, passes: 1 },
        Self::Springs { warm_start: false, passes: 8 },
        Self::Springs { warm_start: false, passes: 64 },
        Self::Springs { warm_start: true, passes: 8 },
    ];
    pub const FEM: [Self; 4] = [
        Self::Fem { tolerance: 1e-5, iterations: 20 },
        Self::Fem { tolerance: 1e-5, iterations: 5000 },
        Self::Fem { tolerance: 1e-7, iterations: 5000 },
        Self::Fem { tolerance: 1e-10, iterations: 5000 },
    ];

    pub fn describe(self) -> String {
        match self {
            Self::Springs { warm_start: true, passes } => format!("passes {passes}, warm start"),
            Self::Springs { passes, .. } => format!("passes {passes}"),
            Self::Fem { tolerance, iterations } => format!("tolerance {tolerance:e}, iterations {iterations}"),
        }
    }
}

enum Nodes {
    Bodies(Vec<RigidBodyHandle>),
    Particles(SoftBodyHandle, usize),
}

pub struct Rapier {
    world: PhysicsWorld,
    nodes: Nodes,
}

struct Spring {
    nodes: [usize; 2],
    length: f64,
    stiffness: f64,
    /// The damping coefficient over the stiffness (s).
    damping: f64,
}

impl Rapier {
    pub fn new(scene: &PeerCase, setup: Setup, substeps: usize) -> Result<Self> {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, -scene.structure.gravity);
        let parameters = &mut world.integration_parameters;
        parameters.dt = 1.0 / scene.model.run.frame_rate;
        parameters.num_solver_iterations = substeps;
        parameters.max_ccd_substeps = 0;
        parameters.soft_bodies.max_extra_substeps = 0;
        let members = scene.structure.members.iter().zip(scene.structure.rest_lengths()?);
        let springs = members.map(|(member, length)| {
            let stiffness = member.material.youngs_modulus * member.material.area / length;
            Spring { nodes: member.nodes, length, stiffness, damping: member.material.damping }
        });
        let (springs, masses) = (springs.collect(), scene.structure.masses()?);
        let nodes = match setup {
            Setup::Springs { warm_start, passes } => {
                (parameters.warmstart_joints, parameters.num_internal_pgs_iterations) = (warm_start, passes);
                bodies(&mut world, scene, masses, springs)
            }
            Setup::Fem { tolerance, iterations } => {
                let fem = &mut parameters.soft_bodies.fem;
                (fem.linear_tolerance, fem.max_linear_iterations) = (tolerance, iterations);
                // The dense factor serves contacts and attachments, and there are none.
                fem.max_dense_dofs = 0;
                particles(&mut world, scene, masses, springs)
            }
        };
        Ok(Self { world, nodes })
    }
}

fn bodies(world: &mut PhysicsWorld, scene: &PeerCase, masses: Vec<f64>, springs: Vec<Spring>) -> Nodes {
    let bodies = scene.structure.nodes.iter().zip(masses).map(|(node, mass)| {
        let body = match node.support {
            Support::Pin => RigidBodyBuilder::fixed(),
            Support::RollerX => RigidBodyBuilder::dynamic().locked_axes(LockedAxes::TRANSLATION_LOCKED_Y),
            Support::RollerY => RigidBodyBuilder::dynamic().locked_axes(LockedAxes::TRANSLATION_LOCKED_X),
            _ => RigidBodyBuilder::dynamic(),
        };
        let body = body.translation(node.at.into()).additional_mass(mass).lock_rotations().can_sleep(false);
        world.insert_body(body.linear_damping(scene.model.world.drag))
    });
    let bodies: Vec<_> = bodies.collect();
    for Spring { nodes: [a, b], length, stiffness, damping } in springs {
        let joint =
            SpringJointBuilder::new(length, stiffness, damping * stiffness).spring_model(MotorModel::ForceBased);
        world.insert_impulse_joint(bodies[a], bodies[b], joint);
    }
    Nodes::Bodies(bodies)
}

fn particles(world: &mut PhysicsWorld, scene: &PeerCase, mut masses: Vec<f64>, mut springs: Vec<Spring>) -> Nodes {
    let nodes = &scene.structure.nodes;
    let built: Vec<Vector> = nodes.iter().map(|node| node.at.into()).collect();
    // Rapier takes rest lengths from the positions given. Only a chain is built stretched, and it is listed in order.
    let mut unstrained = built.clone();
    for member in &scene.structure.members {
        if let ([a, b], Some(length)) = (member.nodes, member.rest_length) {
            unstrained[b] = unstrained[a] + (built[b] - built[a]).normalize() * length;
        }
    }
    let mut pinned: Vec<_> = nodes.iter().map(|node| node.support == Support::Pin).collect();
    for (index, node) in nodes.iter().enumerate() {
        let across = match node.support {
            Support::RollerX => Vector::Y,
            Support::RollerY => Vector::X,
            _ => continue,
        };
        let (length, stiffness) = ROLLER_LINK;
        springs.push(Spring { nodes: [index, unstrained.len()], length, stiffness, damping: 0.0 });
        unstrained.push(built[index] + across * length);
        masses.push(1.0);
        pinned.push(true);
    }
    // Rapier sets an edge's stiffness to ω² over its ends' inverse masses, and its damping to 2ζ/ω of that.
    let softness = springs.iter().map(|spring| {
        let inverse_mass: f64 = spring.nodes.iter().filter(|&&end| !pinned[end]).map(|&end| 1.0 / masses[end]).sum();
        let rate = (spring.stiffness * inverse_mass).sqrt();
        SpringCoefficients::new(rate / TAU, spring.damping * rate / 2.0)
    });
    let mut body = SoftBodyBuilder::new(unstrained)
        .edges(springs.iter().map(|spring| spring.nodes.map(|end| end as u32)).collect())
        .pinned_particles((0..).zip(&pinned).filter(|(_, pinned)| **pinned).map(|(index, _)| index))
        .solver(SoftBodySolver::Fem)
        .no_surface_collider()
        .additional_pgs_iterations(0)
        .linear_damping(scene.model.world.drag)
        .can_sleep(false);
    body.edge_softness = (0..).zip(softness).collect();
    let handle = world.insert_soft_body(body.masses(masses));
    for (index, &at) in built.iter().enumerate() {
        world.soft_bodies[handle].set_particle_position(index, at);
    }
    Nodes::Particles(handle, nodes.len())
}

impl Contender for Rapier {
    fn step(&mut self) -> bool {
        self.world.step();
        true
    }

    fn state(&self) -> State {
        match &self.nodes {
            Nodes::Bodies(handles) => {
                let bodies = handles.iter().map(|&handle| &self.world.bodies[handle]);
                bodies.map(|body| [body.translation().into(), body.linvel().into()]).collect()
            }
            Nodes::Particles(handle, count) => {
                let body = &self.world.soft_bodies[*handle];
                (0..*count).map(|i| [body.particle_position(i).into(), body.particle_velocity(i).into()]).collect()
            }
        }
    }
}
