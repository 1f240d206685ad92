//! Checks that `tools/site/protocol.d.ts` matches the module's message types. `tests/web/run` then checks the page's
//! scripts against that file with `tsc`.

// Only the types' definitions are used here.
#[allow(dead_code)]
#[path = "../../src/host/web/protocol.rs"]
mod protocol;

use std::collections::BTreeMap;
use std::path::Path;

use protocol::{LaunchOptions, PageCall, PageEvent, PageQuery, PageRequest};
use ts_rs::{Config, TS, TypeVisitor};

const UPDATE_COMMAND: &str = "OXCADE_BLESS=1 cargo test --test web_protocol";

/// The TypeScript declarations of the visited types and their dependencies, by name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new();
        // Primitives and containers have no output path, and need no declaration.
        if T::output_path().is_some() {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            self.0.insert(T::ident(&config), declaration);
            T::visit_dependencies(self);
        }
    }
}

fn generate_declarations() -> String {
    let mut declarations = Declarations::default();
    declarations.visit::<PageEvent>();
    declarations.visit::<PageQuery>();
    declarations.visit::<PageRequest>();
    declarations.visit::<PageCall>();
    declarations.visit::<LaunchOptions>();
    let body = declarations.0.into_values().collect::<Vec<_>>().join("\n");
    let lines: Vec<&str> = body.lines().map(str::trim_end).collect();
    format!("// Generated from src/host/web/protocol.rs by: {UPDATE_COMMAND}\n\n{}\n", lines.join("\n"))
}

#[test]
fn committed_typescript_declarations_match_the_rust_types() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tools/site/protocol.d.ts");
    let expected = generate_declarations();
    if std::env::var_os("OXCADE_BLESS").is_some() {
        std::fs::write(&path, &expected).unwrap();
    }
    let actual = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(actual == expected, "{} is stale. Regenerate it with: {UPDATE_COMMAND}", path.display());
}
