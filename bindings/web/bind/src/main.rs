//! `bind SOLVER.wasm FOLDER` runs wasm-bindgen, so that no one has to install the version that matches the solver's.
//! It also packs the solver, so that it travels compressed from any host.

mod order;

use std::error::Error;
use std::fs::{self, File};
use std::io::BufWriter;
use std::num::NonZeroU64;
use std::path::PathBuf;

use wasm_bindgen_cli_support::Bindgen;
use zopfli::{Format, Options};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [solver, folder] = &arguments[..] else { return Err("usage: bind SOLVER.wasm FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(solver).out_name("solver").web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.generate(folder)?;
    let solver = order::by_name(&fs::read(folder.join("solver_bg.wasm"))?)?;

    // These save 1% on one iteration with the default blocks, and take about half a minute.
    let iteration_count = NonZeroU64::try_from(8)?;
    let options = Options { iteration_count, maximum_block_splits: 100, ..Options::default() };
    let mut packed = BufWriter::new(File::create(folder.join("solver.wasm.gz"))?);
    zopfli::compress(options, Format::Gzip, &solver[..], &mut packed)?;
    packed.into_inner()?;
    Ok(())
}
