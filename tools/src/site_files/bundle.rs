//! Links the page's JavaScript modules into one, which compresses better and loads in one request.
//!
//! Each module becomes a function that returns its exports, so `ffi.js` is the constant `$ffi`. This supports the syntax
//! that `tools/site` uses: one-line imports of names or of a namespace, and exported functions, classes and constants.

/// Returns one module that has the exports of the module `entry_name`. `read_source` returns a module's source by name.
///
/// # Panics
/// If modules import each other in a cycle, or a module has an unsupported form of `import` or `export`.
pub(super) fn link_modules(entry_name: &str, read_source: &dyn Fn(&str) -> String) -> String {
    let mut linker = Linker { read_source, import_stack: Vec::new(), linked_names: Vec::new(), output: String::new() };
    let exports = linker.append_module(entry_name);
    format!("{}export const {{ {exports} }} = {};\n", linker.output, format_identifier(entry_name))
}

struct Linker<'a> {
    read_source: &'a dyn Fn(&str) -> String,
    /// The modules whose imports are being linked.
    import_stack: Vec<String>,
    linked_names: Vec<String>,
    output: String,
}

impl Linker<'_> {
    /// Appends the module `name` after the modules that it imports, and returns the list of its exports.
    fn append_module(&mut self, name: &str) -> String {
        assert!(!self.import_stack.iter().any(|importer| importer == name), "{name} is in an import cycle");
        self.import_stack.push(name.into());
        let source = (self.read_source)(name);
        let mut body = String::new();
        let mut export_names = Vec::new();
        for line in source.lines() {
            if let Some(import) = line.strip_prefix("import ") {
                let (pattern, imported_name) =
                    parse_import(import).unwrap_or_else(|| panic!("unsupported import in {name}: {line}"));
                if !self.linked_names.iter().any(|linked_name| linked_name == imported_name) {
                    self.append_module(imported_name);
                }
                body += &format!("const {pattern} = {};", format_identifier(imported_name));
            } else if let Some(declaration) = line.strip_prefix("export ") {
                export_names.push(
                    parse_declared_name(declaration).unwrap_or_else(|| panic!("unsupported export in {name}: {line}")),
                );
                body += declaration;
            } else {
                body += line;
            }
            body.push('\n');
        }
        let exports = export_names.join(", ");
        self.output +=
            &format!("const {} = (() => {{\n{body}return {{ {exports} }};\n}})();\n", format_identifier(name));
        self.linked_names.extend(self.import_stack.pop());
        exports
    }
}

/// Converts `frame-loop.js` to `$frame_loop`.
fn format_identifier(module_name: &str) -> String {
    format!("${}", module_name.trim_end_matches(".js").replace('-', "_"))
}

/// Parses the text after `import`, and returns its bindings as a destructuring pattern, and the module's name.
fn parse_import(import: &str) -> Option<(String, &str)> {
    let (bindings, remainder) = import.split_once(" from './")?;
    let (module_name, _) = remainder.split_once("';")?;
    match bindings.strip_prefix("* as ") {
        Some(namespace) => Some((namespace.into(), module_name)),
        None => bindings.starts_with('{').then(|| (bindings.replace(" as ", ": "), module_name)),
    }
}

/// Returns the name that `declaration` defines. `let` is unsupported, because an importer would not see assignments.
fn parse_declared_name(declaration: &str) -> Option<&str> {
    let keywords = ["function ", "async function ", "class ", "const "];
    let remainder = keywords.into_iter().find_map(|keyword| declaration.strip_prefix(keyword))?;
    remainder.split([' ', '(']).next().filter(|name| name.starts_with(char::is_alphabetic))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link_sources(sources: &[(&str, &str)]) -> String {
        link_modules("main.js", &|name| sources.iter().find(|source| source.0 == name).unwrap().1.into())
    }

    #[test]
    fn each_module_is_linked_once_and_before_its_importers() {
        let bundle = link_sources(&[
            (
                "main.js",
                "import * as all from './a-b.js';\nimport { x as y } from './c.js';\nexport function main() {}",
            ),
            ("a-b.js", "import { x } from './c.js'; // A comment.\nexport class A {}"),
            ("c.js", "export const x = 1;\nexport async function f() {}"),
        ]);
        let expected = "const $c = (() => { const x = 1; async function f() {} return { x, f }; })(); \
            const $a_b = (() => { const { x } = $c; class A {} return { A }; })(); \
            const $main = (() => { const all = $a_b; const { x: y } = $c; function main() {} return { main }; })(); \
            export const { main } = $main; ";
        assert_eq!(bundle.replace('\n', " "), expected);
    }

    #[test]
    #[should_panic(expected = "main.js is in an import cycle")]
    fn import_cycle_is_rejected() {
        link_sources(&[("main.js", "import * as a from './a.js';"), ("a.js", "import * as main from './main.js';")]);
    }

    #[test]
    #[should_panic(expected = "unsupported export in main.js")]
    fn mutable_export_is_rejected() {
        link_sources(&[("main.js", "export let count = 0;")]);
    }
}
