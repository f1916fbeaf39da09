//! The rules of `docs/architecture.md` that the compiler does not check: `core` does no I/O, no
//! two modules import each other, and only one asks the system for real paths.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};

use crate::common::repository;

/// The standard library's ways to reach outside the program. They compile for WebAssembly too.
const OUTSIDE: &[&str] = &[
    "std::env",
    "std::fs",
    "std::io::IsTerminal",
    "std::io::stderr",
    "std::io::stdin",
    "std::io::stdout",
    "std::net",
    "std::os",
    "std::path::absolute",
    "std::process",
    "std::sync::Condvar",
    "std::sync::mpsc",
    "std::thread",
    "std::time::Instant",
    "std::time::SystemTime",
];
const PRINTING_MACROS: &[&str] = &["dbg", "eprint", "eprintln", "print", "println"];
/// The methods of `Path` that ask the file system.
const PATH_METHODS: &[&str] = &[
    "canonicalize",
    "exists",
    "is_dir",
    "is_file",
    "is_symlink",
    "metadata",
    "read_dir",
    "read_link",
    "symlink_metadata",
    "try_exists",
];

/// A path from the crate's root, or from another crate's name.
type Names = Vec<String>;

/// What one source file mentions, outside its tests.
#[derive(Default)]
struct Mentions {
    paths: Vec<Names>,
    /// What each name that a `use` brings in stands for.
    imports: BTreeMap<String, Names>,
    macros: Vec<String>,
    /// Those that are called with no arguments.
    methods: Vec<String>,
    /// The modules that it declares.
    children: Vec<String>,
}

impl Mentions {
    fn add_use(&mut self, mut prefix: Names, tree: &syn::UseTree) {
        let (ident, known_as) = match tree {
            syn::UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                return self.add_use(prefix, &path.tree);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add_use(prefix.clone(), item));
            }
            syn::UseTree::Glob(_) => return self.paths.push(prefix),
            syn::UseTree::Name(name) => (&name.ident, None),
            syn::UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        prefix.extend((ident != "self").then(|| ident.to_string()));
        self.imports.insert(known_as.unwrap_or_else(|| prefix[prefix.len() - 1].clone()), prefix.clone());
        self.paths.push(prefix);
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        let for_tests = |attribute: &syn::Attribute| {
            attribute.meta.require_list().is_ok_and(|list| list.tokens.to_string() == "test")
        };
        if !module.attrs.iter().any(for_tests) {
            self.children.extend(module.content.is_none().then(|| module.ident.to_string()));
            visit::visit_item_mod(self, module);
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.macros.extend(call.path.get_ident().map(ToString::to_string));
        let arguments = syn::punctuated::Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated;
        call.parse_body_with(arguments).iter().flatten().for_each(|argument| self.visit_expr(argument));
        visit::visit_macro(self, call);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.methods.extend(call.args.is_empty().then(|| call.method.to_string()));
        visit::visit_expr_method_call(self, call);
    }
}

/// Every module of a crate, by its path from `crate`.
struct Modules(BTreeMap<Names, Mentions>);

impl Modules {
    fn read(sources: &Path) -> Self {
        let mut modules = BTreeMap::new();
        let mut unread = vec![(vec!["crate".to_owned()], sources.join("lib.rs"))];
        while let Some((name, file)) = unread.pop() {
            let mut mentions = Mentions::default();
            mentions.visit_file(&syn::parse_file(&std::fs::read_to_string(&file).unwrap()).unwrap());
            for child in &mentions.children {
                let folder = sources.join(name[1..].join("/")).join(child);
                let file = if folder.is_dir() { folder.join("mod.rs") } else { folder.with_extension("rs") };
                unread.push(([&name[..], std::slice::from_ref(child)].concat(), file));
            }
            modules.insert(name, mentions);
        }
        Self(modules)
    }

    /// Where a path that is written in `module` really leads, through every import and re-export.
    fn resolve(&self, module: &[String], path: &[String]) -> Names {
        let mut place = module.to_vec();
        for (index, name) in path.iter().enumerate() {
            let here = self.0.get(&place);
            match name.as_str() {
                "crate" => place.truncate(1),
                "super" => drop(place.pop()),
                "self" => {}
                _ if here.is_some_and(|here| here.children.contains(name)) => place.push(name.clone()),
                _ => match here.and_then(|here| here.imports.get(name)) {
                    Some(target) if target[0] != *name => place = self.resolve(&place, target),
                    _ if index == 0 => return path.to_vec(),
                    _ => place.push(name.clone()),
                },
            }
        }
        place
    }

    fn outside_calls_of_core(&self) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        for (module, mentions) in self.0.iter().filter(|(name, _)| name.get(1).is_some_and(|it| it == "core"))
        {
            let paths = mentions.paths.iter().map(|path| self.resolve(module, path).join("::"));
            let leaves_core = |path: &String| {
                let within = |area: &str| path == area || path.starts_with(&format!("{area}::"));
                OUTSIDE.iter().any(|area| within(area)) || within("crate") && !within("crate::core")
            };
            let macros = mentions.macros.iter().filter(|name| PRINTING_MACROS.contains(&name.as_str()));
            let methods = mentions.methods.iter().filter(|name| PATH_METHODS.contains(&name.as_str()));
            let all = paths.filter(leaves_core).chain(macros.chain(methods).cloned());
            found.extend(all.map(|what| format!("{} uses {what}", module.join("::"))));
        }
        found
    }

    /// The imports that lie on a cycle between sibling modules, each taken with all that is inside it.
    fn cycles(&self) -> BTreeSet<String> {
        let mut edges: BTreeMap<(Names, Names), BTreeSet<String>> = BTreeMap::new();
        for (module, mentions) in &self.0 {
            for target in mentions.paths.iter().map(|path| self.resolve(module, path)) {
                let shared = module.iter().zip(&target).take_while(|(a, b)| a == b).count();
                if let (Some(from), Some(to)) = (module.get(..=shared), target.get(..=shared))
                    && self.0.contains_key(to)
                    && shared > 0
                {
                    let item = target.get(shared + 1).cloned();
                    edges.entry((from.to_vec(), to.to_vec())).or_default().extend(item);
                }
            }
        }
        let reaches = |start: &Names, goal: &Names| {
            let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
            while let Some(module) = open.pop() {
                let next = edges.keys().filter(|(from, _)| from == module).map(|(_, to)| to);
                open.extend(next.filter(|&to| seen.insert(to)));
            }
            seen.contains(goal)
        };
        let cyclic = edges.iter().filter(|((from, to), _)| reaches(to, from));
        cyclic
            .map(|((from, to), items)| format!("{} -> {} {items:?}", from.join("::"), to[to.len() - 1]))
            .collect()
    }
}

#[track_caller]
fn assert_none(problems: BTreeSet<String>) {
    assert!(problems.is_empty(), "\n{}", Vec::from_iter(problems).join("\n"));
}

#[test]
fn core_does_no_input_or_output() {
    assert_none(Modules::read(&repository("src")).outside_calls_of_core());
}

/// `canonicalize` fails on some of Windows' drives.
#[test]
fn real_paths_come_from_one_place() {
    let modules = Modules::read(&repository("src")).0;
    let callers = modules.iter().filter(|(_, mentions)| {
        let functions = mentions.paths.iter().filter_map(|path| path.last());
        functions.chain(&mentions.methods).any(|name| name == "canonicalize")
    });
    assert_eq!(Vec::from_iter(callers.map(|(module, _)| module.join("::"))), ["crate::host::real_path"]);
}

#[test]
fn no_modules_import_each_other() {
    assert_none(Modules::read(&repository("src")).cycles());
}

#[test]
fn the_checks_find_what_breaks_the_rules() {
    let sandbox = crate::common::Sandbox::new();
    sandbox.write("lib.rs", "mod core; mod host;");
    sandbox.write("host.rs", "pub struct Disk;");
    sandbox.write("core/mod.rs", "mod a; mod b; pub use a::A; #[cfg(test)] mod tests { use std::thread; }");
    sandbox.write(
        "core/a.rs",
        "use std::io; fn f() { println!(\"{}\", p.exists()); io::stdin(); super::b::g() }",
    );
    sandbox.write("core/b.rs", "use super::A; use std::{fs::File, time::Duration}; use crate::host::Disk;");
    let modules = Modules::read(&sandbox.path(""));
    let outside = [
        "crate::core::a uses exists",
        "crate::core::a uses println",
        "crate::core::a uses std::io::stdin",
        "crate::core::b uses crate::host::Disk",
        "crate::core::b uses std::fs::File",
    ];
    assert_eq!(Vec::from_iter(modules.outside_calls_of_core()), outside);
    assert_eq!(
        Vec::from_iter(modules.cycles()),
        [r#"crate::core::a -> b {"g"}"#, r#"crate::core::b -> a {"A"}"#]
    );
}
