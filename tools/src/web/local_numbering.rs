//! Renumbers the locals of each function, so that similar code in different functions has the same bytes.
//!
//! Locals follow a function's parameters, so the compiler's index for the same variable, such as the frame pointer,
//! varies between functions. Here the most used `i32` local gets one index in all of them.

use std::cmp::Reverse;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, Function, Module, ValType};
use wasmparser::{FunctionBody, Operator, Parser, Payload};

/// The index of the most used local, unless the function has more parameters than this.
const FIRST_INDEX: usize = 8;
/// This many of the most used `i32` locals are never moved below [`FIRST_INDEX`].
const MIN_FIXED_LOCAL_COUNT: usize = 2;

/// Copies a module, and renumbers its locals.
struct LocalRenumbering {
    /// For each function body that has not been copied yet.
    parameter_counts: std::vec::IntoIter<usize>,
}

/// A local that is not a parameter.
#[derive(Clone, Copy)]
struct Local {
    value_type: ValType,
    /// Its index in the original function. Padding has none.
    old_index: Option<usize>,
    use_count: usize,
}

impl Reencode for LocalRenumbering {
    type Error = Infallible;

    fn parse_function_body(&mut self, output: &mut CodeSection, body: FunctionBody) -> Result<(), Error> {
        let parameter_count = self.parameter_counts.next().expect("each body has an entry in the function section");
        let mut locals = Vec::new();
        for declaration in body.get_locals_reader()? {
            let (count, value_type) = declaration?;
            let value_type = self.val_type(value_type)?;
            for _ in 0..count {
                locals.push(Local { value_type, old_index: Some(parameter_count + locals.len()), use_count: 0 });
            }
        }
        let mut operators = body.get_operators_reader()?.into_iter().collect::<Result<Vec<_>, _>>()?;
        for index in operators.iter_mut().filter_map(get_local_index) {
            if let Some(position) = (*index as usize).checked_sub(parameter_count) {
                locals[position].use_count += 1;
            }
        }

        let mut new_indices: Vec<u32> = (0..).take(parameter_count + locals.len()).collect();
        let locals = arrange_locals(locals, parameter_count);
        for (position, local) in locals.iter().enumerate() {
            if let Some(old_index) = local.old_index {
                new_indices[old_index] = (parameter_count + position) as u32;
            }
        }
        let mut function = Function::new_with_locals_types(locals.iter().map(|local| local.value_type));
        for mut operator in operators {
            if let Some(index) = get_local_index(&mut operator) {
                *index = new_indices[*index as usize];
            }
            function.instruction(&self.instruction(operator)?);
        }
        output.function(&function);
        Ok(())
    }
}

fn get_local_index<'a>(operator: &'a mut Operator) -> Option<&'a mut u32> {
    match operator {
        Operator::LocalGet { local_index }
        | Operator::LocalSet { local_index }
        | Operator::LocalTee { local_index } => Some(local_index),
        _ => None,
    }
}

/// Orders `locals` by type and then by use. The least used `i32` ones, or else padding, fill the gap to [`FIRST_INDEX`].
fn arrange_locals(mut locals: Vec<Local>, parameter_count: usize) -> Vec<Local> {
    let gap_length = if locals.is_empty() { 0 } else { FIRST_INDEX.saturating_sub(parameter_count) };
    locals.sort_by_key(|local| (local.value_type, Reverse(local.use_count)));
    let i32_count = locals.iter().take_while(|local| local.value_type == ValType::I32).count();
    let moved_count = gap_length.min(i32_count.saturating_sub(MIN_FIXED_LOCAL_COUNT));
    locals[..i32_count].rotate_right(moved_count);
    let padding = Local { value_type: ValType::I32, old_index: None, use_count: 0 };
    std::iter::repeat_n(padding, gap_length - moved_count).chain(locals).collect()
}

/// Returns an equivalent of the valid `module` that compresses better.
pub(super) fn renumber_locals(module: &[u8]) -> Result<Vec<u8>, Error> {
    let mut parameter_count_by_type = Vec::new();
    let mut parameter_counts = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::TypeSection(section) => {
                for function_type in section.into_iter_err_on_gc_types() {
                    parameter_count_by_type.push(function_type?.params().len());
                }
            }
            Payload::FunctionSection(section) => {
                for type_index in section {
                    parameter_counts.push(parameter_count_by_type[type_index? as usize]);
                }
            }
            _ => {}
        }
    }
    let mut renumbering = LocalRenumbering { parameter_counts: parameter_counts.into_iter() };
    let mut output = Module::new();
    renumbering.parse_core_module(&mut output, Parser::new(0), module)?;
    Ok(output.finish())
}

#[cfg(test)]
mod tests {
    use ValType::{I32, I64};
    use wasm_encoder::{FunctionSection, TypeSection};

    use super::*;

    /// Returns a module with one function, which reads each of `accessed_indices` and writes it back.
    fn create_module(parameter_count: usize, local_types: &[ValType], accessed_indices: &[u32]) -> Vec<u8> {
        let mut types = TypeSection::new();
        types.ty().function(vec![I32; parameter_count], []);
        let mut function = Function::new_with_locals_types(local_types.iter().copied());
        for &index in accessed_indices {
            function.instructions().local_get(index).local_tee(index).local_set(index);
        }
        function.instructions().end();
        let mut module = Module::new();
        module
            .section(&types)
            .section(FunctionSection::new().function(0))
            .section(CodeSection::new().function(&function));
        module.finish()
    }

    #[test]
    fn most_used_local_gets_the_first_index_and_parameters_keep_theirs() {
        let module = create_module(5, &[I64, I32, I32, I32], &[4, 5, 6, 7, 7, 8, 8, 8]);
        let expected = create_module(5, &[I32, I32, I32, I32, I32, I64], &[4, 10, 7, 9, 9, 8, 8, 8]);
        assert_eq!(renumber_locals(&module).unwrap(), expected);
    }

    #[test]
    fn function_with_no_locals_or_many_parameters_gets_no_padding() {
        for module in [create_module(1, &[], &[0]), create_module(9, &[I32], &[8, 9])] {
            assert_eq!(renumber_locals(&module).unwrap(), module);
        }
    }
}
