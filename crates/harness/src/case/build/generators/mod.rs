//! `[[generators]]`: reads a generator's keys, draws its shape, and puts it in its place in the model.

mod shapes;

use shapes::{Diagonals, Shape};

use super::random::Random;
use super::transform::{rotated, sin_cos};
use super::{Builder, Built, optional};
use crate::case::file::GeneratorTable;
use crate::case::model::{Member, Node};
use crate::case::value::{At, Number};
use crate::case::{Dimension as D, Problem, ProblemKind, limits};

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Warren,
    Posts(Diagonals),
    Strip,
    Lattice,
    Chain,
    SpokedWheel,
}

const FAMILIES: [(&str, Family); 7] = [
    ("warren", Family::Warren),
    ("pratt", Family::Posts(Diagonals::Pratt)),
    ("howe", Family::Posts(Diagonals::Howe)),
    ("strip", Family::Strip),
    ("lattice", Family::Lattice),
    ("chain", Family::Chain),
    ("spoked-wheel", Family::SpokedWheel),
];

impl Builder<'_> {
    pub(super) fn generators(&mut self) -> Built {
        self.file.generators.iter().try_for_each(|table| self.generate(table))
    }

    fn generate(&mut self, table: &At<GeneratorTable>) -> Built {
        let family = self.scope.choice(&table.kind, "generator", &FAMILIES)?;
        refuse_foreign_keys(table, family)?;
        let materials =
            [self.material(&table.material)?, self.material(table.web_material.as_ref().unwrap_or(&table.material))?];
        let shape = self.shape(table, family, Shape::new(materials))?;

        let prefix = optional(&table.prefix, |prefix| self.scope.text(prefix))?.unwrap_or_default();
        let origin = self.vector(&table.at, D::LENGTH)?.unwrap_or_default();
        let hanging = if family == Family::Chain { -std::f64::consts::FRAC_PI_2 } else { 0.0 };
        let turn = sin_cos(self.number(&table.angle, D::ANGLE)?.unwrap_or(hanging));
        let mass = self.non_negative(&table.node_mass, D::MASS)?.unwrap_or(0.0);
        let (first, span) = (self.model.nodes.len(), table.kind.span);
        let advise = |problem: Problem| match problem.kind == ProblemKind::IdTaken {
            true => problem.help("give this generator a `prefix`"),
            false => problem,
        };
        for node in shape.nodes {
            let [x, y] = rotated(node.at.into(), turn).into();
            let node = Node { id: prefix.clone() + &node.id, at: [origin[0] + x, origin[1] + y], mass, span, ..node };
            self.add_node(node).map_err(advise)?;
        }
        for member in shape.members {
            let nodes = member.nodes.map(|node| first + node);
            self.add_member(Member { id: prefix.clone() + &member.id, nodes, span, ..member })?;
        }
        Ok(())
    }

    fn shape(&self, table: &At<GeneratorTable>, family: Family, shape: Shape) -> Built<Shape> {
        let needed = |name: &str| Problem::at(table.kind.span, format!("this generator needs `{name}`"));
        let length = |key, name| self.positive(key, D::LENGTH)?.ok_or_else(|| needed(name));
        // `members` is roughly how many each counted thing brings, so that a huge shape is refused before it is drawn.
        let count = |key: &Option<Number>, name, least, members: usize| {
            let written = key.as_ref().ok_or_else(|| needed(name))?;
            let count = self.scope.count(written, least, limits::NODES)?;
            limits::within(count as f64 * members as f64, limits::MEMBERS, "members", written.span).map(|()| count)
        };
        let panel = || -> Built<[f64; 2]> {
            let length = length(&table.panel_length, "panel_length")?;
            Ok([length, self.positive(&table.height, D::LENGTH)?.unwrap_or(length)])
        };
        Ok(match family {
            Family::Warren => shape.warren(count(&table.panels, "panels", 1, 4)?, panel()?, || false),
            Family::Posts(diagonals) => shape.with_posts(count(&table.panels, "panels", 2, 4)?, panel()?, diagonals),
            Family::Strip => {
                shape.strip(count(&table.panels, "panels", 1, 4)?, panel()?, Random::new(self.seed(&table.seed)?))
            }
            Family::Lattice => {
                let rows = if table.rows.is_some() { count(&table.rows, "rows", 1, 4)? } else { 1 };
                shape.lattice([count(&table.panels, "panels", 1, 4 * rows)?, rows], panel()?)
            }
            Family::Chain => {
                let (links, link) = (count(&table.links, "links", 1, 1)?, length(&table.link_length, "link_length")?);
                let stretch = self.number(&table.stretch, D::LENGTH)?;
                if let Some(written) = table.stretch.as_ref().filter(|_| stretch <= Some(-link)) {
                    return Err(Problem::at(written.span, "this leaves a link with no length"));
                }
                shape.chain(links, link, stretch)
            }
            Family::SpokedWheel => {
                shape.spoked_wheel(count(&table.spokes, "spokes", 3, 2)?, length(&table.radius, "radius")?)
            }
        })
    }
}

/// A key of another family would be ignored, so it is an error.
fn refuse_foreign_keys(table: &GeneratorTable, family: Family) -> Built {
    let (chain, wheel) = (family == Family::Chain, family == Family::SpokedWheel);
    let keys = [
        ("panels", &table.panels, !chain && !wheel),
        ("panel_length", &table.panel_length, !chain && !wheel),
        ("height", &table.height, !chain && !wheel),
        ("rows", &table.rows, family == Family::Lattice),
        ("seed", &table.seed, family == Family::Strip),
        ("links", &table.links, chain),
        ("link_length", &table.link_length, chain),
        ("stretch", &table.stretch, chain),
        ("spokes", &table.spokes, wheel),
        ("radius", &table.radius, wheel),
        ("web_material", &table.web_material, !chain),
    ];
    let own: Vec<_> = keys.iter().filter(|key| key.2).map(|key| key.0).collect();
    match keys.iter().find_map(|(name, key, applies)| Some((name, key.as_ref().filter(|_| !applies)?))) {
        Some((name, key)) => Err(Problem::at(key.span, format!("`{name}` does not apply to this kind of generator"))
            .help(format!("its own keys are `{}`", own.join("`, `")))),
        None => Ok(()),
    }
}
