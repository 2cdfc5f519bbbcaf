//! The `generate` table of a genre file: the settings of a plain [`Setter`].

use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::Error;
use crate::analysis::Symmetry;
use crate::clues::{KeySpec, Place, Text};
use crate::read::{choose, unknown};
use crate::rules::Setter;
use crate::rules::draft::{RoomPlan, Settings};

const USUAL_SIDE: usize = 8;
const ROOM_PLANS: [(&str, RoomPlan); 3] =
    [("any", RoomPlan::AnyShape), ("rectangles", RoomPlan::Rectangles), ("round-answer", RoomPlan::RoundAnswer)];

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct GenerateTable {
    /// The usual number of rows. It is 8 by default.
    rows: Option<usize>,
    /// The usual number of columns. By default there are as many as rows.
    columns: Option<usize>,
    /// The most cells on a side, up to 30.
    up_to: Option<usize>,
    /// Whether the board must be square.
    square: bool,
    /// Whether the clues look the same after half a turn, unless another symmetry is asked for.
    symmetric: bool,
    /// Whether even an easy puzzle may need the shortest trials.
    needing_trials: bool,
    /// The percent of the first layer that is not blank, as far as the rules allow. It is 50 by default.
    filled: Option<usize>,
    /// Whether that lies in clumps, as in a picture.
    clumped: bool,
    /// The percent of the cells that are blocks.
    blocks: Option<usize>,
    /// What the rooms are: "any" shape, "rectangles", or "round-answer" for one round each piece or shaded group.
    rooms: Option<String>,
    /// The sizes that rooms grow towards. They are 3 to 6 by default.
    room_sizes: Option<Vec<usize>>,
    /// The keys to leave out.
    omitting: Vec<String>,
    /// The usual value of each key that is a number.
    numbers: IndexMap<String, usize>,
}

impl GenerateTable {
    pub fn settings(&self, keys: &[Arc<KeySpec>]) -> Result<Settings, Error> {
        let mut settings = Setter::plain(USUAL_SIDE).settings();
        let setter = &mut settings.setter;
        setter.longest_side = within("up-to", self.up_to, 2, setter.longest_side)?.unwrap_or(setter.longest_side);
        let rows = within("rows", self.rows, 2, setter.longest_side)?.unwrap_or(USUAL_SIDE.min(setter.longest_side));
        setter.usual_size = (rows, within("columns", self.columns, 2, setter.longest_side)?.unwrap_or(rows));
        setter.is_square = self.square;
        setter.symmetry = if self.symmetric { Symmetry::HalfTurn } else { Symmetry::None };
        setter.needs_trials = self.needing_trials;
        setter.filled = within("filled", self.filled, 0, 100)?.unwrap_or(setter.filled);
        setter.is_clumped = self.clumped;
        setter.blocks = within("blocks", self.blocks, 0, 100)?;
        if let Some(plan) = &self.rooms {
            setter.rooms = choose("sort of rooms", plan, &ROOM_PLANS).map_err(|error| error.at_key("rooms"))?;
        }
        match &self.room_sizes {
            Some(sizes) if sizes.is_empty() || sizes.contains(&0) => {
                return Err(Error::input("list some sizes, each from 1 up").at_key("room-sizes"));
            }
            Some(sizes) => settings.room_sizes.clone_from(sizes),
            None => {}
        }
        for name in &self.omitting {
            let key = key_named(name, keys.iter()).map_err(|error| error.at_key("omitting"))?;
            settings.omitted.push(key);
        }
        for (name, &number) in &self.numbers {
            let numbers = keys.iter().filter(|key| key.place == Place::Number);
            settings.numbers.push((key_named(name, numbers).map_err(|error| error.at_key("numbers"))?, number));
        }
        Ok(settings)
    }
}

fn within(key: &str, number: Option<usize>, least: usize, most: usize) -> Result<Option<usize>, Error> {
    if number.is_some_and(|number| !(least..=most).contains(&number)) {
        return Err(Error::input(format!("this must be from {least} to {most}")).at_key(key));
    }
    Ok(number)
}

fn key_named<'a>(name: &str, keys: impl Iterator<Item = &'a Arc<KeySpec>> + Clone) -> Result<Text, Error> {
    let key = keys.clone().find(|key| key.name == name);
    key.map(|key| key.name.clone()).ok_or_else(|| unknown("key", name, keys.map(|key| &*key.name)))
}
