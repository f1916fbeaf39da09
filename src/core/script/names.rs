//! What each file of a script defines at its top level, and so what a name in it means.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rhai::{AST, ASTFlags, Dynamic, FnCallExpr, ImmutableString, Namespace, ScriptFuncDef, Stmt};

use crate::core::engine::Decision;
use crate::core::script::test_functions::{PLAYER_ALIAS, is_test};
use crate::core::script::{Script, syntax};

/// A constant's place in the table that each match fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub usize);

pub struct Names {
    pub files: Vec<FileNames>,
    /// The API's constants, which take the first slots.
    pub presets: Vec<(ImmutableString, Dynamic)>,
    pub slots: usize,
    /// The files that have a public method for one type, such as `fn int.twice()`, by the method's name and
    /// number of arguments.
    methods: BTreeMap<(ImmutableString, usize), BTreeSet<usize>>,
}

#[derive(Default)]
pub struct FileNames {
    /// In source order, without closures.
    pub functions: Vec<Rc<ScriptFuncDef>>,
    pub constants: BTreeMap<ImmutableString, Slot>,
    /// Top-level `let`s, which functions don't see.
    pub variables: Vec<ImmutableString>,
    /// By the name that importers use: the file's own name for it, and its slot.
    pub exports: BTreeMap<ImmutableString, (ImmutableString, Slot)>,
    /// The file behind each alias.
    pub imports: BTreeMap<ImmutableString, usize>,
    /// Whether it belongs to an exercise's tests.
    pub of_level: bool,
    /// Every file that it imports, with an alias or without.
    imported: Vec<usize>,
    /// Its functions, closures included.
    by_name: BTreeMap<ImmutableString, Vec<Rc<ScriptFuncDef>>>,
}

/// What a name that is not a local variable stands for.
pub enum Meaning<'a> {
    Constant(Slot),
    /// With the file that defines it.
    Function(usize, &'a Rc<ScriptFuncDef>),
}

/// Where in its file a name is used. A closure stands where it is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    TopLevel,
    Function,
}

impl Names {
    pub fn of(script: &Script, trees: &[AST], presets: &[(ImmutableString, Dynamic)]) -> Self {
        let mut names = Self {
            files: Vec::new(),
            presets: presets.to_vec(),
            slots: presets.len(),
            methods: BTreeMap::new(),
        };
        for (source, tree) in script.files.iter().zip(trees) {
            let imports: BTreeMap<&str, usize> =
                source.imports.iter().map(|import| (import.path.as_str(), import.file)).collect();
            let mut file = FileNames::of_functions(tree);
            tree.statements().iter().for_each(|statement| names.note(&mut file, statement, &imports));
            file.imported = imports.into_values().collect();
            // The player's script is left out of `imported`, or its methods could replace those that a test calls.
            file.of_level = source.of_level;
            file.imports.extend(source.of_level.then(|| (PLAYER_ALIAS.into(), 0)));
            for method in file.functions.iter().filter(|it| it.this_type.is_some() && it.access.is_public()) {
                let key = (method.name.clone(), method.params.len());
                names.methods.entry(key).or_default().insert(names.files.len());
            }
            names.files.push(file);
        }
        names
    }

    /// The file that `namespace::` means in `file`.
    pub fn module(&self, file: usize, namespace: &Namespace) -> Option<usize> {
        namespace.path.iter().try_fold(file, |file, alias| self.files[file].imports.get(&alias.name).copied())
    }

    /// Whether `namespace::` stands for a player's script that is not here, as when an exercise's tests are checked.
    pub fn is_absent_player(&self, file: usize, namespace: &Namespace) -> bool {
        namespace.path.first().is_some_and(|root| root.name == PLAYER_ALIAS)
            && !self.files[file].imports.contains_key(PLAYER_ALIAS)
            && self.files[0].has_tests()
    }

    /// The slot of the API's constant of that name.
    pub fn preset(&self, name: &str) -> Option<Slot> {
        self.presets.iter().position(|(preset, _)| preset == name).map(Slot)
    }

    pub fn value(&self, file: usize, place: Place, namespace: &Namespace, name: &str) -> Option<Meaning<'_>> {
        let own = || self.files[file].constants.get(name).copied().map(Meaning::Constant);
        if namespace.is_empty() {
            let function = || self.files[file].named(name).first().map(|it| Meaning::Function(file, it));
            // A top-level `let` hides the API's name from functions too. A function that uses it then gets
            // the error about top-level variables, and not the API's value in silence.
            let hidden =
                || place == Place::Function && self.files[file].variables.iter().any(|it| it == name);
            let preset = || self.preset(name).filter(|_| !hidden());
            return own().or_else(function).or_else(|| preset().map(Meaning::Constant));
        }
        let Some(module) = self.module(file, namespace) else {
            return own().filter(|_| is_global(namespace));
        };
        let exported = self.files[module].exports.get(name).map(|&(_, slot)| Meaning::Constant(slot));
        let public = self.files[module].named(name).iter().find(|function| function.access.is_public());
        exported.or(public.map(|function| Meaning::Function(module, function)))
    }

    /// The script function that a call in `file` reaches, and the file that defines it.
    pub fn function(
        &self,
        file: usize,
        namespace: &Namespace,
        name: &str,
        arguments: usize,
    ) -> Option<(usize, &Rc<ScriptFuncDef>)> {
        let module = self.module(file, namespace)?;
        let function = self.files[module].function(name, arguments)?;
        (namespace.is_empty() || function.access.is_public()).then_some((module, function))
    }

    /// The files that give `file` a method for the call `owner.name(…)`: its imports, and theirs in turn.
    pub fn imported_methods(&self, file: usize, call: &FnCallExpr) -> Vec<usize> {
        let Some(defining) = self.methods.get(&(call.name.clone(), call.args.len())) else {
            return Vec::new();
        };
        let (mut reached, mut waiting) = (vec![false; self.files.len()], vec![file]);
        while let Some(importer) = waiting.pop() {
            let imported = self.files[importer].imported.iter();
            waiting.extend(imported.filter(|&&import| !std::mem::replace(&mut reached[import], true)));
        }
        defining.iter().copied().filter(|&import| reached[import]).collect()
    }

    fn note(&mut self, file: &mut FileNames, statement: &Stmt, imports: &BTreeMap<&str, usize>) {
        let mut fresh = || {
            self.slots += 1;
            Slot(self.slots - 1)
        };
        let (name, alias) = match statement {
            Stmt::Var(parts, flags, _) => {
                let name = &parts.0.name;
                if flags.contains(ASTFlags::CONSTANT) {
                    file.constants.entry(name.clone()).or_insert_with(&mut fresh);
                } else {
                    file.variables.push(name.clone());
                }
                if !flags.contains(ASTFlags::EXPORTED) {
                    return;
                }
                (name, name)
            }
            Stmt::Export(parts, _) => {
                (&parts.0.name, if parts.1.is_empty() { &parts.0.name } else { &parts.1.name })
            }
            Stmt::Import(parts, _) => {
                let imported = syntax::string(&parts.0).and_then(|path| imports.get(path.as_str()));
                return file.imports.extend(imported.map(|&imported| (parts.1.name.clone(), imported)));
            }
            _ => return,
        };
        let slot = file.constants.get(name).copied().unwrap_or_else(fresh);
        file.exports.insert(alias.clone(), (name.clone(), slot));
    }
}

/// Whether it is Rhai's `global::`, which names the file's own constants.
pub fn is_global(namespace: &Namespace) -> bool {
    matches!(namespace.path.as_slice(), [only] if only.name == "global")
}

impl FileNames {
    pub fn of_functions(tree: &AST) -> Self {
        let mut functions: Vec<_> = tree.iter_fn_def().cloned().collect();
        // Rhai lists them in the order of their hashes, which differs between machines.
        functions.sort_by_key(|function| function.body.start_position());
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for function in &functions {
            by_name.entry(function.name.clone()).or_default().push(Rc::clone(function));
        }
        functions.retain(|function| rhai::is_valid_identifier(&function.name));
        Self { functions, by_name, ..Self::default() }
    }

    /// Whether it has a `fn judge(played)`.
    pub fn is_judge(&self) -> bool {
        self.function(Decision::JUDGE.name, 1).is_some_and(|it| it.params[0] == Decision::JUDGE.parameters[0])
    }

    pub fn has_tests(&self) -> bool {
        self.functions.iter().any(|function| is_test(&function.name, &function.params))
    }

    pub fn named(&self, name: &str) -> &[Rc<ScriptFuncDef>] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn function(&self, name: &str, arguments: usize) -> Option<&Rc<ScriptFuncDef>> {
        self.named(name).iter().find(|function| function.params.len() == arguments)
    }
}
