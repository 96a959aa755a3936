//! A crowd's equations in 3 × 3 blocks: those of everything else, copied from the main matrix, and a line for each contact row.

use super::cone::Cones;
use crate::contact::Outlines;
use crate::model::Model;
use crate::rows::Row;
use crate::solver::lanes::{LANES, Lanes};
use crate::solver::sparse::{Block, Matrix, Triples};
use crate::tape::{Kept, Tape};
use glam::DVec2;
use std::ops::Range;

#[macro_rules_derive(CloneInPlace)]
#[derive(Debug)]
pub(super) struct Web {
    /// For each freedom, its triple, and its first lane there. A solid's rotation has the lane after its point's two.
    places: Vec<(usize, usize)>,
    /// The freedoms that members and parts couple, and the triples that the matrix couples for contacts.
    fixed: Vec<[usize; 2]>,
    touching: Vec<[usize; 2]>,
    /// `None` until it is planned.
    matrix: Option<Triples>,
    /// Without the contacts: the places and values of the blocks, and the right-hand side.
    base: Vec<(usize, Block)>,
    loads: Vec<Lanes>,
    /// A right-hand side, and then its solution.
    vector: Vec<Lanes>,
    links: Vec<Link>,
    terms: Vec<Term>,
    /// For each two terms of a link: their block, and their places in the order of its row and its column.
    crossings: Vec<[u32; 3]>,
    /// The contacts of the last solve.
    last_links: Vec<Link>,
    last_terms: Vec<Term>,
    factored: Factored,
}

/// What else the factor was made from. In a stack at rest, all of it stays the same to the last bit.
#[macro_rules_derive(CloneInPlace)]
#[derive(Debug, Default)]
struct Factored {
    /// Whether the rest is of the present factor, and that of the present contacts.
    is_known: bool,
    base: Vec<(usize, Block)>,
    stiffnesses: Vec<[Lanes; 2]>,
}

/// A contact's places in `terms` and `crossings`.
#[derive(Clone, Debug, PartialEq)]
struct Link {
    terms: Range<usize>,
    crossings: Range<usize>,
}

/// The gradients of a contact's two rows over one triple.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Term {
    gradients: [Lanes; 2],
    triple: usize,
}

/// The plan follows from the couplings alone.
impl Kept for Web {
    fn keep(&mut self, tape: &mut Tape) {
        tape.list(&mut self.touching, [0; 2]);
        self.matrix = None;
    }
}

/// Adds the outer products of two terms' gradients, each with its row's stiffness.
#[inline(always)]
fn add_product(block: &mut Block, row: &Term, column: &Term, stiffness: [f64; 2]) {
    let (normal, friction) = (row.gradients[0] * stiffness[0], row.gradients[1] * stiffness[1]);
    for (index, sum) in block.iter_mut().enumerate() {
        *sum = *sum + (normal * column.gradients[0].0[index] + friction * column.gradients[1].0[index]);
    }
}

/// Visits each of a link's terms. Two bodies have two, and that loop unrolls.
#[inline(always)]
fn visit_terms(terms: &[Term], mut visit: impl FnMut(&Term)) {
    if let [first, second] = terms {
        visit(first);
        visit(second);
    } else {
        for term in terms {
            visit(term);
        }
    }
}

/// How many coordinates of a freedom that starts at a lane have a lane.
fn coordinates(lane: usize) -> usize {
    2.min(3 - lane)
}

impl Web {
    pub fn new(model: &Model) -> Self {
        let mut hosts = Vec::from_iter(0..model.layout.freedoms.len());
        let mut is_host = vec![false; hosts.len()];
        for [point, rotation] in model.layout.solids.iter().map(|solid| solid.freedoms()) {
            if model.layout.freedoms[rotation].is_rotation && !std::mem::replace(&mut is_host[point], true) {
                hosts[rotation] = point;
            }
        }
        let (mut places, mut count) = (Vec::<(usize, usize)>::new(), 0);
        for (freedom, &host) in hosts.iter().enumerate() {
            places.push(if host == freedom { (count, 0) } else { (places[host].0, 2) });
            count += usize::from(host == freedom);
        }
        let mut fixed = Vec::from_iter(model.couplings().into_iter().map(|[a, b]| [a.min(b), a.max(b)]));
        fixed.sort_unstable();
        fixed.dedup();
        let (touching, base, links, terms, crossings, last_links, last_terms, factored) = Default::default();
        let (loads, vector) = (vec![Lanes::default(); count], vec![Lanes::default(); count]);
        Self {
            places,
            fixed,
            touching,
            matrix: None,
            base,
            loads,
            vector,
            links,
            terms,
            crossings,
            last_links,
            last_terms,
            factored,
        }
    }

    /// Plans the matrix for the solids that touch as built. `None` past the limit on work.
    pub fn plan_ahead(&mut self, model: &Model) -> Option<()> {
        for pair in Outlines::new(&model.layout).touching(model.contact_tolerance())? {
            let [[a, b], [c, d]] = pair.map(|solid| model.layout.solids[solid].freedoms().map(|it| self.places[it].0));
            self.touching.extend([[a, c], [a, d], [b, c], [b, d]]);
        }
        self.touching.dedup();
        self.plan()
    }

    pub fn clear(&mut self) {
        std::mem::swap(&mut self.links, &mut self.last_links);
        std::mem::swap(&mut self.terms, &mut self.last_terms);
        self.links.clear();
        self.terms.clear();
    }

    /// A friction row has all of its normal row's freedoms, in the same order.
    pub fn add_contact(&mut self, [normal, friction]: &[Row; 2]) {
        let (first, freedoms, mut index) = (self.terms.len(), friction.freedoms(), 0);
        while let Some(&freedom) = freedoms.get(index) {
            let (triple, lane) = self.places[freedom];
            let has_rotation = freedoms.get(index + 1).is_some_and(|&next| self.places[next].0 == triple);
            let gather = |Row { gradient, .. }: &Row| match has_rotation {
                true => Lanes([gradient[index].x, gradient[index].y, gradient[index + 1].x, 0.0]),
                false => spread(gradient[index], lane),
            };
            self.terms.push(Term { gradients: [gather(normal), gather(friction)], triple });
            index += 1 + usize::from(has_rotation);
        }
        let (count, crossed) = (self.terms.len() - first, self.links.last().map_or(0, |last| last.crossings.end));
        self.links.push(Link { terms: first..first + count, crossings: crossed..crossed + count * (count - 1) / 2 });
    }

    /// Gives every contact its blocks, planning the matrix anew if it lacks one. `None` past the limit on work.
    pub fn connect(&mut self) -> Option<()> {
        if self.matrix.is_none() {
            self.plan()?;
        } else if self.links == self.last_links {
            self.factored.is_known = self.factored.is_known && self.terms == self.last_terms;
            if self.factored.is_known || self.terms.iter().zip(&self.last_terms).all(|(a, b)| a.triple == b.triple) {
                return Some(());
            }
        }
        self.factored.is_known = false;
        self.find_crossings().or_else(|| {
            self.touching.clear();
            for terms in self.links.iter().map(|link| &self.terms[link.terms.clone()]) {
                for (index, later) in terms.iter().enumerate() {
                    self.touching.extend(terms[..index].iter().map(|earlier| [earlier.triple, later.triple]));
                }
            }
            self.touching.dedup();
            self.plan()?;
            self.find_crossings()
        })
    }

    fn plan(&mut self) -> Option<()> {
        let fixed = self.fixed.iter().map(|pair| pair.map(|freedom| self.places[freedom].0)).filter(|[a, b]| a != b);
        self.matrix = Triples::new(self.loads.len(), &Vec::from_iter(fixed.chain(self.touching.iter().copied())));
        if self.matrix.is_none() {
            self.touching.clear();
        }
        self.matrix.as_ref().map(drop)
    }

    fn find_crossings(&mut self) -> Option<()> {
        let matrix = self.matrix.as_ref()?;
        self.crossings.clear();
        let mut last = ([0; 2], (0, false));
        for link in &self.links {
            for later in link.terms.start + 1..link.terms.end {
                for earlier in link.terms.start..later {
                    // The two points of a pair tend to follow each other.
                    let triples = [self.terms[later].triple, self.terms[earlier].triple];
                    if triples != last.0 {
                        last = (triples, matrix.find(triples[0], triples[1])?);
                    }
                    let (block, is_transposed) = last.1;
                    let [row, column] = if is_transposed { [earlier, later] } else { [later, earlier] };
                    self.crossings.push([block as u32, row as u32, column as u32]);
                }
            }
        }
        Some(())
    }

    /// Takes the equations of everything but the contacts.
    pub fn copy_base(&mut self, from: &Matrix) {
        let matrix = self.matrix.as_ref().expect("it is connected");
        self.base.clear();
        // A lane that no freedom has is a unit mass that nothing moves.
        self.base.extend(
            (0..self.loads.len())
                .map(|triple| (triple, [Lanes::default(), Lanes::default(), Lanes([0.0, 0.0, 1.0, 0.0])])),
        );
        self.loads.fill(Lanes::default());
        for (freedom, &(triple, lane)) in self.places.iter().enumerate() {
            self.loads[triple] = self.loads[triple] + spread(from.vector[freedom], lane);
            put(&mut self.base[triple].1, [lane; 2], from.diagonal[freedom]);
        }
        for &[first, second] in &self.fixed {
            let [(row, row_lane), (column, column_lane)] = [first, second].map(|freedom| self.places[freedom]);
            let (place, is_transposed) = matrix.find(row, column).expect("the plan has every fixed coupling");
            if row != column {
                self.base.push((place, Block::default()));
            }
            let at = if row == column { row } else { self.base.len() - 1 };
            if !is_transposed {
                put(&mut self.base[at].1, [row_lane, column_lane], from.block(first, second));
            }
            if is_transposed || row == column {
                put(&mut self.base[at].1, [column_lane, row_lane], from.block(second, first));
            }
        }
    }

    /// Makes each rotation resist turning from the trial state, with a share of Σ normal force × arm.
    pub fn stiffen(&mut self, cones: &[Cones], share: f64) {
        for (index, link) in self.links.iter().enumerate() {
            let force = cones[index / LANES].force[0].0[index % LANES].max(0.0);
            for Term { gradients: [normal, friction], triple } in &self.terms[link.terms.clone()] {
                let arm = (normal.0[2] * normal.0[2] + friction.0[2] * friction.0[2]).sqrt();
                self.base[*triple].1[2].0[2] += share * force * arm;
            }
        }
    }

    /// Whether factoring with the cones' stiffnesses would give the very factor that there is.
    #[inline(always)]
    pub fn is_factored(&self, cones: &[Cones]) -> bool {
        let Factored { is_known, base, stiffnesses } = &self.factored;
        *is_known && *base == self.base && cones.iter().map(|cones| &cones.stiffness).eq(stiffnesses)
    }

    /// Keeps what the factor has just been made from.
    pub fn note_factored(&mut self, cones: &[Cones]) {
        let Factored { is_known, base, stiffnesses } = &mut self.factored;
        *is_known = true;
        base.clone_from(&self.base);
        stiffnesses.clear();
        stiffnesses.extend(cones.iter().map(|cones| cones.stiffness));
    }

    /// Factors the matrix with the cones' stiffnesses.
    #[inline(always)]
    pub fn factor(&mut self, cones: &[Cones]) {
        self.factored.is_known = false;
        let matrix = self.matrix.as_mut().expect("it is connected");
        let blocks = &mut matrix.blocks[..];
        blocks.fill(Block::default());
        for (place, block) in &self.base {
            blocks[*place] = [0, 1, 2].map(|column| blocks[*place][column] + block[column]);
        }
        for (links, cones) in self.links.chunks(LANES).zip(cones) {
            for (lane, link) in links.iter().enumerate() {
                let stiffness = [cones.stiffness[0].0[lane], cones.stiffness[1].0[lane]];
                visit_terms(
                    &self.terms[link.terms.clone()],
                    #[inline(always)]
                    |term| add_product(&mut blocks[term.triple], term, term, stiffness),
                );
                for &[block, row, column] in &self.crossings[link.crossings.clone()] {
                    add_product(
                        &mut blocks[block as usize],
                        &self.terms[row as usize],
                        &self.terms[column as usize],
                        stiffness,
                    );
                }
            }
        }
        matrix.factor();
    }

    #[inline(always)]
    fn load(&mut self, cones: &[Cones], forces: impl Fn(&Cones) -> &[Lanes; 2]) {
        let vector = &mut self.vector[..];
        vector.copy_from_slice(&self.loads);
        for (links, [normal, friction]) in self.links.chunks(LANES).zip(cones.iter().map(forces)) {
            for (lane, link) in links.iter().enumerate() {
                let (normal, friction) = (Lanes::all(normal.0[lane]), Lanes::all(friction.0[lane]));
                visit_terms(&self.terms[link.terms.clone()], |Term { gradients, triple }| {
                    vector[*triple] = vector[*triple] + (gradients[0] * normal + gradients[1] * friction);
                });
            }
        }
    }

    /// With the cones' lines, whose stiffnesses have been factored.
    #[inline(always)]
    pub fn solve(&mut self, cones: &[Cones]) {
        self.load(cones, |cones| &cones.rest);
        self.matrix.as_ref().expect("it is connected").solve(&mut self.vector);
    }

    /// Moves each coordinate alone under the cones' present forces.
    #[inline(always)]
    pub fn drift(&mut self, cones: &[Cones]) {
        self.load(cones, |cones| &cones.force);
        for (moved, (_, block)) in self.vector.iter_mut().zip(&self.base) {
            *moved = *moved / Lanes([block[0].0[0], block[1].0[1], block[2].0[2], 1.0]);
        }
    }

    /// Of one set of cones, in the solution.
    #[inline(always)]
    pub fn travels(&self, cones: usize) -> [Lanes; 2] {
        let mut products = [[Lanes::default(); LANES]; 2];
        for (lane, link) in self.links[LANES * cones..].iter().take(LANES).enumerate() {
            let (mut normal, mut friction) = (Lanes::default(), Lanes::default());
            visit_terms(&self.terms[link.terms.clone()], |Term { gradients, triple }| {
                let moved = self.vector[*triple];
                (normal, friction) = (normal + gradients[0] * moved, friction + gradients[1] * moved);
            });
            (products[0][lane], products[1][lane]) = (normal, friction);
        }
        [Lanes::sums(products[0]), Lanes::sums(products[1])]
    }

    pub fn read_solution(&self, correction: &mut [DVec2]) {
        for (moved, &(triple, lane)) in correction.iter_mut().zip(&self.places) {
            *moved = DVec2::from_slice(&self.vector[triple].0[lane..]);
        }
    }
}

fn spread(part: DVec2, lane: usize) -> Lanes {
    if lane == 0 { Lanes([part.x, part.y, 0.0, 0.0]) } else { Lanes([0.0, 0.0, part.x, 0.0]) }
}

/// Writes a 2 × 2 block at the lanes of its row and its column.
fn put(block: &mut Block, [row, column]: [usize; 2], values: Lanes) {
    for (across, down) in
        (0..coordinates(column)).flat_map(|across| (0..coordinates(row)).map(move |down| (across, down)))
    {
        block[column + across].0[row + down] = values.0[2 * across + down];
    }
}
