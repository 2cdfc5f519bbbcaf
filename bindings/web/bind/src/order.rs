//! Puts a module's functions in the order of their names, and drops the names. The instances of a generic function
//! then lie within reach of gzip's window, which saves a twentieth of the packed size.

use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload, TypeRef,
};

struct Order {
    /// For each place, which of the module's own functions goes there.
    bodies: Vec<usize>,
    /// The new index of each function that is not imported, by its old one.
    moved: HashMap<u32, u32>,
}

pub fn by_name(wasm: &[u8]) -> Result<Vec<u8>, Error> {
    let mut module = Module::new();
    Order::of(wasm)?.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

impl Order {
    fn of(wasm: &[u8]) -> Result<Self, Error> {
        let mut imported = 0;
        let mut count = 0;
        let mut names = HashMap::new();
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(functions) => count = functions.count(),
                Payload::CustomSection(section) => read_names(&section, &mut names)?,
                _ => {}
            }
        }
        let mut functions: Vec<u32> = (imported..imported + count).collect();
        functions.sort_by_key(|function| names.get(function));
        let bodies = functions.iter().map(|function| (function - imported) as usize).collect();
        Ok(Self { bodies, moved: functions.into_iter().zip(imported..).collect() })
    }
}

/// Each function's name, without the hash that tells its instances apart.
fn read_names<'a>(section: &CustomSectionReader<'a>, names: &mut HashMap<u32, &'a str>) -> Result<(), Error> {
    let KnownCustom::Name(lists) = section.as_known() else { return Ok(()) };
    for list in lists {
        let Name::Function(functions) = list? else { continue };
        for function in functions {
            let function = function?;
            names.insert(function.index, function.name.rsplit_once("::h").map_or(function.name, |(name, _)| name));
        }
    }
    Ok(())
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, Error> {
        Ok(self.moved.get(&function).copied().unwrap_or(function))
    }

    fn parse_function_section(
        &mut self,
        out: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types: Vec<u32> = section.into_iter().collect::<Result<_, _>>()?;
        for &body in self.bodies.iter() {
            out.function(types[body]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, out: &mut CodeSection, section: CodeSectionReader) -> Result<(), Error> {
        let bodies: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        self.bodies.clone().into_iter().try_for_each(|body| self.parse_function_body(out, bodies[body].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result<(), Error> {
        Ok(())
    }
}
