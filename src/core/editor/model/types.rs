//! Types as sets of shapes, and the contents of lists and maps.

use std::collections::BTreeMap;

/// More than this says nothing useful, and the bound keeps the walk quick.
const MAX_SHAPES: usize = 16;
/// How many of a map's fields its description shows.
const FIELDS_SHOWN: usize = 6;

/// All the lists or maps that one place in the source makes share a store, which says what they hold.
pub type StoreId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Nothing,
    /// By its name in signatures: `int`, `string`, `tile`.
    Named(&'static str),
    /// A string from the API's set with this noun.
    Word(&'static str),
    /// An `array`, a `map`, a `queue` or the like.
    Container(&'static str, StoreId),
    /// One of the script's functions or closures, by its index.
    Function(usize),
}

impl Shape {
    pub const BOOL: Self = Self::Named("bool");
    pub const INT: Self = Self::Named("int");
    pub const FLOAT: Self = Self::Named("float");
    pub const STRING: Self = Self::Named("string");
    pub const RANGE: Self = Self::Named("range");

    /// How a signature names it as an owner.
    pub fn owner_name(self) -> &'static str {
        match self {
            Self::Nothing => "()",
            Self::Named(name) | Self::Container(name, _) => name,
            Self::Word(_) => "string",
            Self::Function(_) => "function",
        }
    }
}

/// Empty if nothing is known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Type(Vec<Shape>);

impl Type {
    /// Whether that made it larger.
    pub fn add(&mut self, other: &Self) -> bool {
        let before = self.0.len();
        self.extend(other.shapes());
        self.0.len() > before
    }

    pub fn or(mut self, other: &Self) -> Self {
        self.add(other);
        self
    }

    pub fn shapes(&self) -> impl Iterator<Item = Shape> + '_ {
        self.0.iter().copied()
    }

    pub fn has(&self, shape: Shape) -> bool {
        self.0.contains(&shape)
    }

    /// `()` alone says nothing: it is what a variable holds until it gets its real value.
    pub fn is_unknown(&self) -> bool {
        self.shapes().all(|shape| shape == Shape::Nothing)
    }

    pub fn without_nothing(&self) -> Self {
        self.shapes().filter(|&shape| shape != Shape::Nothing).collect()
    }

    pub fn stores(&self) -> impl Iterator<Item = StoreId> + '_ {
        self.shapes().filter_map(|shape| if let Shape::Container(_, id) = shape { Some(id) } else { None })
    }

    pub fn maps(&self) -> impl Iterator<Item = StoreId> + '_ {
        self.shapes()
            .filter_map(|shape| if let Shape::Container("map", id) = shape { Some(id) } else { None })
    }

    pub fn nouns(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.shapes().filter_map(|shape| if let Shape::Word(noun) = shape { Some(noun) } else { None })
    }
}

impl From<Shape> for Type {
    fn from(shape: Shape) -> Self {
        Self(vec![shape])
    }
}

impl Extend<Shape> for Type {
    fn extend<I: IntoIterator<Item = Shape>>(&mut self, shapes: I) {
        for shape in shapes {
            if self.0.len() < MAX_SHAPES && !self.has(shape) {
                self.0.push(shape);
            }
        }
    }
}

impl FromIterator<Shape> for Type {
    fn from_iter<I: IntoIterator<Item = Shape>>(shapes: I) -> Self {
        let mut all = Self::default();
        all.extend(shapes);
        all
    }
}

#[derive(Default)]
pub struct Store<'a> {
    /// A list's items, or what a map holds under keys that the script works out.
    pub items: Type,
    pub fields: BTreeMap<&'a str, Type>,
}

#[derive(Default)]
pub struct Stores<'a>(pub Vec<Store<'a>>);

impl<'a> Stores<'a> {
    /// Everything that containers of this type hold.
    pub fn items(&self, owner: &Type) -> Type {
        let stores = owner.stores().map(|id| &self.0[id]);
        stores.flat_map(|store| store.fields.values().chain([&store.items])).flat_map(Type::shapes).collect()
    }

    pub fn field(&self, owner: &Type, name: &str) -> Type {
        let stores = owner.maps().map(|id| &self.0[id]);
        stores.filter_map(|store| store.fields.get(name)).flat_map(Type::shapes).collect()
    }

    pub fn fields(&self, owner: &Type) -> BTreeMap<&'a str, Type> {
        let mut fields = BTreeMap::<_, Type>::new();
        for (&name, kind) in owner.maps().flat_map(|id| &self.0[id].fields) {
            fields.entry(name).or_default().add(kind);
        }
        fields
    }

    /// In the notation of signatures, in ASCII. None if nothing is known.
    pub fn describe(&self, kind: &Type) -> Option<String> {
        self.describe_within(kind, 3, true)
    }

    /// As [`describe`](Self::describe), without the fields of maps.
    pub fn describe_briefly(&self, kind: &Type) -> Option<String> {
        self.describe_within(kind, 3, false)
    }

    fn describe_within(&self, kind: &Type, depth: usize, with_fields: bool) -> Option<String> {
        let (mut seen, mut parts) = (Vec::new(), Vec::new());
        for shape in kind.shapes() {
            let name = match shape {
                Shape::Nothing => continue,
                Shape::STRING if kind.nouns().next().is_some() => continue,
                Shape::Word(noun) => noun,
                _ => shape.owner_name(),
            };
            if !seen.contains(&name) {
                seen.push(name);
                let alike = kind.shapes().filter(|it| matches!(it, Shape::Container(of, _) if *of == name));
                let contents = self.describe_contents(name, &alike.collect(), depth, with_fields);
                parts.push(contents.unwrap_or_else(|| name.to_owned()));
            }
        }
        match (parts.as_slice(), kind.has(Shape::Nothing)) {
            ([], _) => None,
            ([only], true) if !only.contains(" of ") => Some(format!("{only}?")),
            (_, true) => Some(parts.join(" | ") + " | ()"),
            (_, false) => Some(parts.join(" | ")),
        }
    }

    fn describe_contents(&self, name: &str, kind: &Type, depth: usize, with_fields: bool) -> Option<String> {
        let depth = depth.checked_sub(1)?;
        let fields = self.fields(kind);
        if fields.is_empty() {
            let item = self.describe_within(&self.items(kind), depth, with_fields)?;
            return Some(if name == "array" { format!("[{item}]") } else { format!("{name} of {item}") });
        }
        let described = fields.iter().take(FIELDS_SHOWN).map(|(name, kind)| {
            let kind = self.describe_within(kind, depth, false).unwrap_or_else(|| "any".to_owned());
            format!("{}: {kind}", name.escape_default())
        });
        let more = if fields.len() > FIELDS_SHOWN { ", .." } else { "" };
        with_fields.then(|| format!("#{{ {}{more} }}", described.collect::<Vec<_>>().join(", ")))
    }
}
