//! Rewrites a WebAssembly module with its functions in an order that compresses better. No instruction changes.

use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

use super::function_order::order_by_similarity;

/// Copies a module, and permutes the functions that it defines.
struct FunctionPermutation {
    /// The positions of the bodies in the original code section, in their new order.
    body_order: Vec<usize>,
    /// The new index of each function, by its original index. Imported functions come first, and keep theirs.
    new_indices: Vec<u32>,
}

impl FunctionPermutation {
    fn new(import_count: usize, body_order: Vec<usize>) -> Self {
        let mut new_indices: Vec<u32> = (0..).take(import_count + body_order.len()).collect();
        for (new_position, &old_position) in body_order.iter().enumerate() {
            new_indices[import_count + old_position] = (import_count + new_position) as u32;
        }
        Self { body_order, new_indices }
    }
}

impl Reencode for FunctionPermutation {
    type Error = Infallible;

    fn function_index(&mut self, index: u32) -> Result<u32, Error> {
        Ok(self.new_indices[index as usize])
    }

    fn parse_function_section(
        &mut self,
        output: &mut FunctionSection,
        input: FunctionSectionReader,
    ) -> Result<(), Error> {
        let type_indices = input.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &position in &self.body_order {
            output.function(type_indices[position]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, output: &mut CodeSection, input: CodeSectionReader) -> Result<(), Error> {
        let bodies = input.into_iter().collect::<Result<Vec<_>, _>>()?;
        for position in self.body_order.clone() {
            self.parse_function_body(output, bodies[position].clone())?;
        }
        Ok(())
    }
}

/// Returns an equivalent of the valid `module`, in which similar functions are adjacent.
pub(super) fn reorder_functions(module: &[u8]) -> Result<Vec<u8>, Error> {
    let mut import_count = 0;
    let mut bodies = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    import_count += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let mut permutation = FunctionPermutation::new(import_count, order_by_similarity(&bodies));
    let mut output = Module::new();
    permutation.parse_core_module(&mut output, Parser::new(0), module)?;
    Ok(output.finish())
}
