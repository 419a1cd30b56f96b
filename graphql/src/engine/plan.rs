//! Walks each operation of a document with its fragments expanded, stopping at the first limit that it passes. That
//! bounds the work of the library's own walks, which expand fragments without a limit.

use std::collections::{HashMap, HashSet};

use async_graphql::{
    Name, Positioned,
    parser::types::{
        DocumentOperations, ExecutableDocument, Field, OperationDefinition, OperationType, Selection, SelectionSet,
    },
    registry::{MetaField, MetaTypeName, Registry},
};
use async_graphql_value::Value;
use canteen_domain::{Text, limits::PAGE_SIZE, text};
use canteen_platform::cache::serial;

use super::{
    Rejection,
    limits::{
        ALIASES, COST, DEPTH, FRAGMENTS, LIST_LENGTH, MENU_LIST_LENGTH, NESTING, OPERATIONS, ROOT_FIELD_COST,
        SELECTIONS,
    },
    menu_cache::Reach,
    values,
};

/// An operation that is valid and within the limits.
pub struct Operation {
    pub(super) id: u64,
    pub(super) name: Option<String>,
    pub(super) kind: OperationType,
    pub(super) reach: Reach,
    /// This operation alone, and the fragments that it uses.
    pub(super) document: ExecutableDocument,
    /// Each variable's name, type and default.
    pub(super) variables: Vec<(Name, String, Option<async_graphql::Value>)>,
}

impl Operation {
    pub fn is_mutation(&self) -> bool {
        self.kind == OperationType::Mutation
    }

    pub fn is_subscription(&self) -> bool {
        self.kind == OperationType::Subscription
    }

    /// Whether its result is the same for everyone, so that no token need be checked.
    pub fn is_public(&self) -> bool {
        self.reach != Reach::Anything
    }
}

pub fn operations(registry: &Registry, document: &ExecutableDocument) -> Result<Vec<Operation>, Rejection> {
    if document.fragments.len() > FRAGMENTS || document.operations.iter().len() > OPERATIONS {
        let message = text!(
            "A document may have {OPERATIONS} operations and {FRAGMENTS} fragments at most.",
            "一个文档最多包含 {OPERATIONS} 个操作和 {FRAGMENTS} 个片段。"
        );
        return Err(Rejection::bad_request(message));
    }
    let mut selections = 0;
    let plan = |(name, definition)| {
        let (roots, fragments) = (Vec::new(), HashSet::new());
        let mut walk =
            Walk { registry, document, selections, aliases: 0, cost: 0, reach: Reach::Versioned, roots, fragments };
        let operation = walk.operation(name, definition);
        selections = walk.selections;
        operation
    };
    document.operations.iter().map(plan).collect::<Result<_, _>>().map_err(Rejection::bad_request)
}

struct Walk<'d> {
    registry: &'d Registry,
    document: &'d ExecutableDocument,
    selections: usize,
    aliases: usize,
    cost: usize,
    reach: Reach,
    roots: Vec<&'d Field>,
    fragments: HashSet<&'d Name>,
}

/// Where a walk stands.
#[derive(Clone, Copy)]
struct Place<'d> {
    /// The type being selected from. It is unknown in a document that validation will refuse.
    parent: &'d str,
    depth: usize,
    /// Fragments entered since the root, which a cycle makes endless.
    spreads: usize,
    /// How many times a field here is resolved.
    times: usize,
    page_size: usize,
}

impl<'d> Walk<'d> {
    fn operation(
        &mut self,
        name: Option<&Name>,
        definition: &'d Positioned<OperationDefinition>,
    ) -> Result<Operation, Text> {
        let kind = definition.node.ty;
        let parent = match kind {
            OperationType::Query => "Query",
            OperationType::Mutation => "Mutation",
            OperationType::Subscription => "Subscription",
        };
        self.selection_set(
            &definition.node.selection_set.node,
            Place { parent, depth: 0, spreads: 0, times: 1, page_size: 1 },
        )?;

        let mut only = definition.clone();
        let keys: HashSet<_> = self.roots.iter().map(|field| &field.response_key().node).collect();
        match (kind, &self.roots[..]) {
            // The library would run it twice and report it once.
            (OperationType::Mutation, roots) if keys.len() < roots.len() => {
                return Err(text!(
                    "A mutation field is repeated. Give each an alias.",
                    "mutation 字段重复，请为每个字段指定别名。"
                ));
            }
            (OperationType::Subscription, [root])
                if !root.name.node.starts_with("__") && root.directives.is_empty() =>
            {
                // The library passes over a fragment at the root.
                let field = Selection::Field(Positioned::new((*root).clone(), root.name.pos));
                only.node.selection_set.node.items = vec![Positioned::new(field, root.name.pos)];
            }
            (OperationType::Subscription, _) => {
                return Err(text!(
                    "A subscription must have exactly one root field, with no directive.",
                    "订阅必须且只能有一个不带指令的根字段。"
                ));
            }
            _ => {}
        }
        let used = self.document.fragments.iter().filter(|(name, _)| self.fragments.contains(name));
        let fragments: HashMap<_, _> = used.map(|(name, fragment)| (name.clone(), fragment.clone())).collect();
        let variables = definition.node.variable_definitions.iter().map(|variable| &variable.node).map(|variable| {
            let default = variable.default_value.as_ref().map(|value| value.node.clone());
            (variable.name.node.clone(), variable.var_type.node.to_string(), default)
        });
        Ok(Operation {
            id: serial(),
            name: name.map(Name::to_string),
            kind,
            reach: if kind == OperationType::Mutation { Reach::Anything } else { self.reach },
            document: ExecutableDocument { operations: DocumentOperations::Single(only), fragments },
            variables: variables.collect(),
        })
    }

    fn selection_set(&mut self, set: &'d SelectionSet, place: Place<'d>) -> Result<(), Text> {
        for selection in &set.items {
            self.selections += 1 + selection.node.directives().len();
            if self.selections > SELECTIONS {
                return Err(text!(
                    "The document expands to more than {SELECTIONS} fields.",
                    "文档展开后超过 {SELECTIONS} 个字段。"
                ));
            }
            let (condition, inner) = match &selection.node {
                Selection::Field(field) => {
                    self.field(&field.node, place)?;
                    continue;
                }
                Selection::InlineFragment(inline) => (inline.node.type_condition.as_ref(), &inline.node.selection_set),
                Selection::FragmentSpread(spread) => {
                    let name = &spread.node.fragment_name.node;
                    let Some(fragment) = self.document.fragments.get(name) else { continue };
                    self.fragments.insert(name);
                    (Some(&fragment.node.type_condition), &fragment.node.selection_set)
                }
            };
            if place.spreads == NESTING {
                return Err(text!(
                    "Fragments form a cycle, or nest more than {NESTING} deep.",
                    "片段循环引用，或嵌套超过 {NESTING} 层。"
                ));
            }
            let parent = condition.map_or(place.parent, |condition| &condition.node.on.node);
            self.selection_set(&inner.node, Place { parent, spreads: place.spreads + 1, ..place })?;
        }
        Ok(())
    }

    fn field(&mut self, field: &'d Field, place: Place<'d>) -> Result<(), Text> {
        let name = field.name.node.as_str();
        if place.depth == 0 {
            self.roots.push(field);
        }
        self.aliases += usize::from(field.alias.is_some());
        self.cost += if place.depth == 0 { ROOT_FIELD_COST } else { place.times };
        self.reach = self.reach.max(Reach::of(place.parent, name));
        if place.depth == DEPTH {
            return Err(text!("The operation is more than {DEPTH} fields deep.", "操作的字段深度超过 {DEPTH} 层。"));
        }
        if self.aliases > ALIASES {
            return Err(text!("The operation has more than {ALIASES} aliases.", "操作的别名超过 {ALIASES} 个。"));
        }
        if self.cost > COST {
            return Err(text!("The operation asks for too much: its cost is above {COST}.", "操作的开销超过 {COST}。"));
        }

        let known = self.registry.types.get(place.parent).and_then(|parent| parent.field_by_name(name));
        if let Some(known) = known {
            values::check_arguments(self.registry, known, field)?;
        }
        let length = match name {
            _ if !known.is_some_and(|known| MetaTypeName::create(&known.ty).is_list()) => 1,
            "nodes" | "edges" => place.page_size,
            "sections" | "entries" => MENU_LIST_LENGTH,
            _ => LIST_LENGTH,
        };
        let inner = Place {
            parent: known.map_or("", |known| MetaTypeName::concrete_typename(&known.ty)),
            depth: place.depth + 1,
            times: place.times * length,
            page_size: known.map_or(1, |known| page_size(known, field)),
            ..place
        };
        self.selection_set(&field.selection_set.node, inner)
    }
}

/// A variable is taken at its worst.
fn page_size(known: &MetaField, field: &Field) -> usize {
    let asked = match field.get_argument("first").map(|first| &first.node) {
        Some(Value::Number(first)) => first.as_i64(),
        Some(_) => None,
        None => known.args.get("first").and_then(|first| first.default_value.as_ref()?.parse().ok()),
    };
    asked.unwrap_or(i64::MAX).clamp(1, PAGE_SIZE.into()) as usize
}
