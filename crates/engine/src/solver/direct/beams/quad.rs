//! Four [elements](crate::layout::Element) in SIMD lanes.
//!
//! Each strain has a spring and a damper, as a bar's stretch has. With the tension T from the last solve, the geometric
//! stiffness is T/l across the chord, T h/12 on the bend and T h/20 on the sway.

use crate::layout::{Element, Span};
use crate::rows::{History, Stage};
use crate::solver::lanes::{LANES, Lanes, load_pair, transpose_halves};
use fearless_simd::{Simd, SimdFrom, f64x4, prelude::*};
use glam::DVec2;
use std::f64::consts::PI;

/// Up to this sine, five terms of the arcsine's series are exact to round-off.
const NEAR: f64 = 1.0 / 24.0;

/// Stretch, bend and sway, or what goes with each.
pub(super) type Strains = [Lanes; 3];

#[derive(Clone, Copy, Debug)]
pub(super) struct Quad {
    /// Each element's ends, and then their rotations.
    pub freedoms: [[u32; 4]; LANES],
    built: [Lanes; 2],
    built_excess: Lanes,
    rest_length: Lanes,
    length: Lanes,
    /// Of the bend and of the sway, at the birth.
    born: [Lanes; 2],
    free_bend: Lanes,
    camber: Lanes,
    /// These are 0 in a lane that has no element.
    pub axial: Lanes,
    bending: Lanes,
    couple: [Lanes; 2],
    damping_time: Lanes,
    anchor: Anchor,
    pub strains: History<Strains>,
    /// The impulses over the frame so far and over the last step, each ÷ the length of a frame.
    pub means: Strains,
    pub impulses: Strains,
    /// From the last solve: the tension, and the whole moments on the bend and on the sway.
    pub forces: Strains,
    /// At the trial state.
    pub trial: Strains,
    axis: [Lanes; 2],
    inverse_length: Lanes,
    bowing: [Lanes; 2],
    /// As `forces`, where it was linearised.
    unsolved: Strains,
}

/// A direction near each chord, from which its turn follows with no arctangent.
#[derive(Clone, Copy, Debug, Default)]
struct Anchor {
    heading: [Lanes; 2],
    /// That × the chord as built, m.
    skew: Lanes,
    turn: Lanes,
}

kept!(Anchor: heading, skew, turn);
kept!(Quad: anchor, strains, means, impulses, forces, trial, axis, inverse_length, bowing;
    not unsolved, freedoms, built, built_excess, rest_length, length, born, free_bend, camber, axial, bending, couple, damping_time);

/// What the law of every element takes from a stage.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conditions {
    beta: f64,
    rate: f64,
    /// The share of the loads that acts.
    factor: f64,
    /// The least tension that counts for the geometric stiffness, N.
    least_tension: f64,
}

impl Conditions {
    pub fn new(stage: &Stage, factor: f64, counts_compression: bool) -> Self {
        let least_tension = if counts_compression { f64::NEG_INFINITY } else { 0.0 };
        Self { beta: stage.beta, rate: stage.gamma.recip(), factor, least_tension }
    }
}

/// What the strains need of the ends.
#[derive(Clone, Copy)]
pub(super) struct Chord<V> {
    stretch: V,
    /// Of its turn from its anchor.
    sine: V,
    /// Of the ends' rotations.
    difference: V,
    sum: V,
    /// The moment of the full loads on the bend.
    levered: V,
}

/// The linearised elements. The first end has the opposite force, and the same stiffness with the opposite coupling.
pub(super) struct Tangent<V> {
    /// Of the second end: xx, xy and yy.
    pub point: [V; 3],
    /// Of its x and y with each rotation.
    pub couplings: [[V; 2]; 2],
    /// Of the first rotation, of the second, and between them.
    pub rotations: [V; 3],
    /// On the first end, and on each rotation.
    pub force: [V; 2],
    pub moments: [V; 2],
}

impl<S: Simd> Tangent<f64x4<S>> {
    /// With 0 in the other lanes.
    #[inline(always)]
    pub fn only(mut self, lanes: [bool; LANES]) -> Self {
        let shares = f64x4::simd_from(self.point[0].simd, lanes.map(f64::from));
        let Self { point, couplings, rotations, force, moments } = &mut self;
        for values in [point, couplings.as_flattened_mut(), rotations, force, moments] {
            for value in values {
                *value *= shares;
            }
        }
        self
    }
}

impl Quad {
    pub fn new(elements: [&Element; LANES], displacements: &[DVec2]) -> Self {
        let lanes = |value: fn(&Element) -> f64| Lanes(elements.map(value));
        let start = elements.map(|element| element.deformation(displacements).strains);
        let strains = [0, 1, 2].map(|strain| Lanes(start.map(|it| it[strain])));
        let axial = lanes(|it| it.chord.stiffness);
        let mut quad = Self {
            freedoms: elements.map(|element| element.freedoms().map(|freedom| freedom as u32)),
            built: [lanes(|it| it.chord.span.built.x), lanes(|it| it.chord.span.built.y)],
            built_excess: lanes(|it| it.chord.built_excess),
            rest_length: lanes(|it| it.chord.rest_length),
            length: lanes(|it| it.length),
            born: [lanes(|it| it.born[0] - it.born[1]), lanes(|it| it.born[0] + it.born[1])],
            free_bend: lanes(|it| it.free_bend),
            camber: lanes(|it| it.camber),
            axial,
            bending: lanes(|it| it.bending),
            couple: [lanes(|it| it.couple.x), lanes(|it| it.couple.y)],
            damping_time: lanes(Element::damping_time),
            anchor: Anchor::default(),
            strains: History { current: strains, previous: strains },
            means: Strains::default(),
            impulses: Strains::default(),
            forces: [axial * strains[0], Lanes::default(), Lanes::default()],
            trial: strains,
            axis: Default::default(),
            inverse_length: Lanes::default(),
            bowing: Default::default(),
            unsolved: Strains::default(),
        };
        (0..LANES).for_each(|lane| quad.move_anchor(lane, elements[lane], displacements));
        quad
    }

    #[cold]
    pub fn move_anchor(&mut self, lane: usize, element: &Element, displacements: &[DVec2]) {
        let (span, turn) = (&element.chord.span, element.chord_turn(displacements));
        let heading = if turn == 0.0 { element.heading } else { span.axis(displacements).0 };
        let skew = if turn == 0.0 { element.skew } else { heading.perp_dot(span.built) };
        let anchor = &mut self.anchor;
        [anchor.heading[0].0[lane], anchor.heading[1].0[lane]] = heading.into();
        (anchor.skew.0[lane], anchor.turn.0[lane]) = (skew, turn);
    }

    pub fn empty_lane(&mut self, lane: usize) {
        let constants = [&mut self.axial, &mut self.bending].into_iter().chain(&mut self.couple);
        constants.chain(&mut self.forces).chain(&mut self.impulses).for_each(|lanes| lanes.0[lane] = 0.0);
    }

    /// The x and the y of each second end against the first, and the difference and the sum of the rotations.
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, values: &[DVec2]) -> [f64x4<S>; 4] {
        let at = |lane: usize, freedom: usize| load_pair(simd, values[self.freedoms[lane][freedom] as usize]);
        let even = at(0, 1).combine(at(2, 1)) - at(0, 0).combine(at(2, 0));
        let odd = at(1, 1).combine(at(3, 1)) - at(1, 0).combine(at(3, 0));
        let angle = |lane: usize, freedom: usize| values[self.freedoms[lane][freedom] as usize].x;
        let first = f64x4::simd_from(simd, [angle(0, 2), angle(1, 2), angle(2, 2), angle(3, 2)]);
        let second = f64x4::simd_from(simd, [angle(0, 3), angle(1, 3), angle(2, 3), angle(3, 3)]);
        let [x, y] = transpose_halves(even, odd);
        [x, y, first - second, first + second]
    }

    /// The first half of [`Element::deformation`], with its root and its division.
    #[inline(always)]
    pub fn measure<S: Simd>(&mut self, simd: S, displacements: &[DVec2]) -> Chord<f64x4<S>> {
        let [moved_x, moved_y, difference, sum] = self.gather(simd, displacements);
        let (built_x, built_y) = (self.built[0].load(simd), self.built[1].load(simd));
        let (x, y) = (built_x + moved_x, built_y + moved_y);
        let length = (x * x + y * y).sqrt() + Span::SHORTEST;
        let lengths = length + self.rest_length.load(simd);
        let inverse_product = f64x4::splat(simd, 1.0) / (length * lengths);
        let inverse_length = inverse_product * lengths;
        let excess = self.built_excess.load(simd) + moved_x * (built_x + x) + moved_y * (built_y + y);

        let (heading_x, heading_y) = (self.anchor.heading[0].load(simd), self.anchor.heading[1].load(simd));
        let sine = (self.anchor.skew.load(simd) + (heading_x * moved_y - heading_y * moved_x)) * inverse_length;
        self.axis = [(x * inverse_length).into(), (y * inverse_length).into()];
        self.inverse_length = inverse_length.into();
        let levered = x * self.couple[1].load(simd) - y * self.couple[0].load(simd);
        Chord { stretch: excess * length * inverse_product, sine, difference, sum, levered }
    }

    /// The second half. Returns how far each anchor is, which is too far from 1 on.
    #[inline(always)]
    pub fn linearise<S: Simd>(&mut self, simd: S, chord: Chord<f64x4<S>>, conditions: Conditions) -> f64x4<S> {
        let Chord { stretch, sine, difference, sum, levered } = chord;
        let (square, fourth) = (sine * sine, (sine * sine) * (sine * sine));
        let series = (square * (3.0 / 40.0) + 1.0 / 6.0) + fourth * (square * (35.0 / 1152.0) + 15.0 / 336.0);
        let turn = self.anchor.turn.load(simd) + (sine + sine * square * series);

        let (bend, sway) = (difference - self.born[0].load(simd), sum - self.born[1].load(simd) - turn * 2.0);
        let (camber, own_length) = (self.camber.load(simd), self.length.load(simd));
        let (twelfth, by_sway) = (own_length * (1.0 / 12.0), own_length * 0.05 * sway);
        let bowed = twelfth * bend * (bend * 0.5 + camber) + by_sway * sway * 0.5;
        self.trial = [(stretch + bowed).into(), (bend - self.free_bend.load(simd)).into(), sway.into()];
        self.bowing = [(twelfth * (bend + camber)).into(), by_sway.into()];
        let [tension, on_bend, on_sway] = self.law(simd, conditions);
        self.unsolved = [tension.into(), (on_bend - levered * conditions.factor).into(), on_sway.into()];

        // A chord that points away from its anchor has a small sine too, and one that is a whole turn from it a large sway.
        let (heading, axis) = (&self.anchor.heading, &self.axis);
        let ahead = heading[0].load(simd) * axis[0].load(simd) + heading[1].load(simd) * axis[1].load(simd);
        let distance = (sine.abs() * NEAR.recip()).max(sway.abs() * PI.recip()).max(-ahead + 1.0);
        self.where_present(simd, distance)
    }

    /// The tension and the moments at the trial strains, but for the loads' couple.
    #[inline(always)]
    fn law<S: Simd>(&self, simd: S, Conditions { beta, rate, .. }: Conditions) -> [f64x4<S>; 3] {
        let (viscous, bending) = (self.damping_time.load(simd) * rate, self.bending.load(simd));
        let damped = |strain: usize| {
            let (current, previous) =
                (self.strains.current[strain].load(simd), self.strains.previous[strain].load(simd));
            let trial = self.trial[strain].load(simd);
            trial + viscous * (trial - History { current, previous }.base(f64x4::splat(simd, beta)))
        };
        let tension = self.axial.load(simd) * damped(0);
        [
            tension,
            bending * damped(1) + tension * self.bowing[0].load(simd),
            bending * 3.0 * damped(2) + tension * self.bowing[1].load(simd),
        ]
    }

    /// Of the stretch, the bend and the sway, and the tension that counts; all but the first with their geometric part.
    #[inline(always)]
    fn stiffnesses<S: Simd>(&self, simd: S, conditions: Conditions) -> [f64x4<S>; 4] {
        let damped = self.damping_time.load(simd) * conditions.rate + 1.0;
        let tension = self.forces[0].load(simd).max(conditions.least_tension);
        let (bending, geometric) = (self.bending.load(simd) * damped, tension * self.length.load(simd));
        [self.axial.load(simd) * damped, bending + geometric * (1.0 / 12.0), bending * 3.0 + geometric * 0.05, tension]
    }

    #[inline(always)]
    pub fn tangent<S: Simd>(&self, simd: S, conditions: Conditions) -> Tangent<f64x4<S>> {
        let ([tension, on_bend, on_sway], [axial, bend, sway, pull]) =
            (self.unsolved.map(|it| it.load(simd)), self.stiffnesses(simd, conditions));
        let (x, y, inverse_length) = (self.axis[0].load(simd), self.axis[1].load(simd), self.inverse_length.load(simd));
        let (by_bend, by_sway) = (self.bowing[0].load(simd), self.bowing[1].load(simd));
        // The gradients at the second end of the sway, and of the stretch, which also has one at each rotation.
        let (sway_x, sway_y) = (y * inverse_length * 2.0, x * inverse_length * -2.0);
        let (along_x, along_y, first, second) =
            (x + by_sway * sway_x, y + by_sway * sway_y, by_sway + by_bend, by_sway - by_bend);
        let across = sway + pull * self.length.load(simd) * 0.25;
        let (pulled_x, pulled_y, across_x) = (axial * along_x, axial * along_y, across * sway_x);
        let (swayed_x, swayed_y) = (sway * sway_x, sway * sway_y);
        let bent = (self.trial[1].load(simd) + self.free_bend.load(simd)) * conditions.factor;
        Tangent {
            point: [
                pulled_x * along_x + across_x * sway_x,
                pulled_x * along_y + across_x * sway_y,
                pulled_y * along_y + across * sway_y * sway_y,
            ],
            couplings: [
                [pulled_x * first + swayed_x, pulled_y * first + swayed_y],
                [pulled_x * second + swayed_x, pulled_y * second + swayed_y],
            ],
            rotations: [
                axial * first * first + (sway + bend),
                axial * second * second + (sway + bend),
                axial * first * second + (sway - bend),
            ],
            force: [
                tension * x + on_sway * sway_x - bent * self.couple[1].load(simd),
                tension * y + on_sway * sway_y + bent * self.couple[0].load(simd),
            ],
            moments: [-on_sway - on_bend, on_bend - on_sway],
        }
    }

    /// How the strains change with a movement, and how far that turns each chord.
    #[inline(always)]
    pub fn changes<S: Simd>(&self, simd: S, movement: &[DVec2]) -> [f64x4<S>; 4] {
        let [moved_x, moved_y, bend, sum] = self.gather(simd, movement);
        let (x, y) = (self.axis[0].load(simd), self.axis[1].load(simd));
        let turn = (x * moved_y - y * moved_x) * self.inverse_length.load(simd);
        let sway = sum - turn * 2.0;
        let bowed = self.bowing[0].load(simd) * bend + self.bowing[1].load(simd) * sway;
        [x * moved_x + y * moved_y + bowed, bend, sway, turn]
    }

    /// Reads the forces that the solve balanced. Returns how far each element turned or curved, rad.
    #[inline(always)]
    pub fn read_forces<S: Simd>(&mut self, simd: S, conditions: Conditions, correction: &[DVec2]) -> f64x4<S> {
        let [stretch, bend, sway, turn] = self.changes(simd, correction);
        let [axial, bending, swaying, _] = self.stiffnesses(simd, conditions);
        self.trial[0].add(stretch);
        self.trial[1].add(bend);
        self.trial[2].add(sway);
        let pull = axial * stretch;
        self.forces = [
            (self.unsolved[0].load(simd) + pull).into(),
            (self.unsolved[1].load(simd) + bending * bend + pull * self.bowing[0].load(simd)).into(),
            (self.unsolved[2].load(simd) + swaying * sway + pull * self.bowing[1].load(simd)).into(),
        ];
        // A bend of d leaves the same error in the stretch as a turn of d/√12.
        self.where_present(simd, turn.abs().max(bend.abs().max(sway.abs()) * 0.25))
    }

    /// The same values, with 0 in each lane that has no element.
    #[inline(always)]
    pub fn where_present<S: Simd>(&self, simd: S, values: f64x4<S>) -> f64x4<S> {
        self.axial.load(simd).simd_gt(0.0).select(values, f64x4::splat(simd, 0.0))
    }
}
