//! Saving a world, and loading it.

use super::World;
use super::snapshot::Snapshot;
use crate::contact::Terrain;
use crate::error::Error;
use crate::parts::Definitions;
use crate::settings::Settings;
use crate::tape::{Kept, Tape};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

const FORMAT: u32 = 1;
/// Raise this when anything but a part keeps other numbers, or the solver's arithmetic changes.
const MEMORY_VERSION: u64 = 5;

type Polylines = Vec<Vec<[f64; 2]>>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    format: Format,
    settings: Settings,
    definitions: Definitions,
    /// The ground that the model was built on, and any that has replaced it.
    terrain: Polylines,
    later_terrain: Option<Polylines>,
    state: Snapshot,
    /// The solver's past and its contacts. They only decide the last bits of what follows.
    memory: Vec<f64>,
    /// Of all the above. The memory is used only if this fits.
    checksum: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
struct Format;

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(format: u32) -> Result<Self, String> {
        if format == FORMAT {
            Ok(Self)
        } else {
            Err(format!("it has format {format}, and this version reads format {FORMAT}"))
        }
    }
}

impl From<Format> for u32 {
    fn from(_: Format) -> Self {
        FORMAT
    }
}

impl Saved {
    /// With `checksum` empty.
    fn digest(&self) -> String {
        let text = serde_json::to_vec(self).expect("a saved world is plain data");
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64_with_seed(&text, MEMORY_VERSION))
    }

    fn load(mut self) -> Result<World, Error> {
        let is_intact = self.checksum.take() == Some(self.digest());
        self.definitions.environment.check()?;
        let mut world =
            World::restore(self.definitions, Arc::new(Terrain::new(&self.terrain)?), self.settings, &self.state)?;
        if let Some(polylines) = &self.later_terrain {
            let terrain = Arc::new(Terrain::new(polylines)?);
            world.system.contacts.replace_terrain(&world.model.layout, terrain, &mut world.system.parts.rows);
        }
        world.close_books();
        if is_intact {
            Tape::read(&self.memory, |tape| world.keep(tape));
        }
        Ok(world)
    }
}

/// With the feature `serde`.
///
/// A saved world holds its settings, its definitions and its state. Handles stay valid in the loaded world, and can be
/// saved too. In the same version of the engine it goes on with the same bits. In a later one, or if the text was edited,
/// it goes on from the same state with a fresh start of the solver.
///
/// `World` also implements serde's `Serialize` and `Deserialize`, for any format that describes itself and keeps every bit
/// of a number.
impl World {
    /// The world as JSON.
    ///
    /// ```
    /// use mechanica_engine::{ModelBuilder, Node, Settings, World};
    ///
    /// let mut builder = ModelBuilder::new();
    /// let ball = builder.add_node("ball", Node::at([0.0, 1.0]).with_mass(1.0).with_velocity([2.0, 0.0]));
    /// let mut world = World::new(&builder.build()?, Settings::default())?;
    /// world.step()?;
    ///
    /// let mut loaded = World::load(&world.save()?)?;
    /// world.step()?;
    /// loaded.step()?;
    /// assert_eq!(loaded.node(ball).position(), world.node(ball).position());
    /// # Ok::<(), mechanica_engine::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the run has stopped with an error.
    pub fn save(&self) -> Result<String, Error> {
        Ok(serde_json::to_string(&self.saved()?).expect("a saved world is plain data"))
    }

    /// Reads what [`save`](Self::save) gave.
    ///
    /// # Errors
    /// If the text is no saved world, has a newer format, or holds a model that would be refused.
    pub fn load(text: &str) -> Result<Self, Error> {
        let saved = serde_json::from_str::<Saved>(text.trim_start_matches('\u{feff}'));
        saved.map_err(|error| Error::Unreadable { reason: error.to_string() })?.load()
    }

    fn saved(&self) -> Result<Saved, Error> {
        self.check_running()?;
        let (built_on, terrain) = (&self.model.terrain, &self.system.contacts.terrain);
        let mut saved = Saved {
            format: Format,
            settings: self.settings,
            definitions: Definitions::clone(&self.model.definitions),
            terrain: built_on.polylines.clone(),
            later_terrain: (!Arc::ptr_eq(built_on, terrain)).then(|| terrain.polylines.clone()),
            state: self.snapshot(),
            memory: Tape::write(|tape| self.clone().keep(tape)),
            checksum: None,
        };
        saved.checksum = Some(saved.digest());
        Ok(saved)
    }
}

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.saved().map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer)?.load().map_err(serde::de::Error::custom)
    }
}
