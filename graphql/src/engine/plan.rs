//! Walks each operation of a document with its fragments expanded, stopping at the first limit that it passes. That
//! bounds the work of the library's own walks, which expand fragments and gather errors without a limit.

use std::{collections::HashSet, sync::Arc};

use async_graphql::{
    Name, Positioned, Variables,
    parser::types::{ExecutableDocument, Field, OperationDefinition, OperationType, Selection, SelectionSet},
    registry::{MetaField, MetaTypeName, Registry},
};
use async_graphql_value::Value;
use canteen_domain::{Text, limits::PAGE_SIZE, text};
use canteen_platform::cache::serial;

use super::{
    limits::{
        ALIASES, COST, DEPTH, FRAGMENTS, LIST_LENGTH, MENU_LIST_LENGTH, NESTING, OPERATIONS, QR_CODE_COST,
        ROOT_FIELD_COST, SELECTIONS,
    },
    menu_cache::Reach,
    merge::Merge,
    values::{self, Inputs},
};

/// About what one selection takes in memory.
const SELECTION_BYTES: usize = 512;

/// An operation that is valid and within the limits.
pub struct Operation {
    pub(super) id: u64,
    name: Option<String>,
    pub(super) kind: OperationType,
    pub(super) reach: Reach,
    pub(super) inputs: Inputs,
    pub(super) bytes: usize,
    shape: Shape,
}

enum Shape {
    Merged(ExecutableDocument),
    /// Its directives depend on variables, so it is merged for each request.
    Conditional(Arc<ExecutableDocument>),
}

impl Operation {
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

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

    /// What the library is given to run.
    pub(super) fn document(&self, registry: &Registry, variables: &Variables) -> Result<ExecutableDocument, Text> {
        let mut merged = match &self.shape {
            Shape::Merged(merged) => merged.clone(),
            Shape::Conditional(document) => {
                let mut named = document.operations.iter().filter(|(name, _)| name.map(Name::as_str) == self.name());
                let (_, definition) = named.next().expect("an operation is in its own document");
                Merge { registry, document, variables: Some(variables) }.operation(definition, root_type(self.kind))?
            }
        };
        if !self.inputs.all_given(variables) {
            values::omit_absent_variables(&mut merged, variables);
        }
        Ok(merged)
    }
}

fn root_type(kind: OperationType) -> &'static str {
    match kind {
        OperationType::Query => "Query",
        OperationType::Mutation => "Mutation",
        OperationType::Subscription => "Subscription",
    }
}

pub fn operations(registry: &Registry, document: &Arc<ExecutableDocument>) -> Result<Vec<Operation>, Text> {
    if document.fragments.len() > FRAGMENTS || document.operations.iter().len() > OPERATIONS {
        return Err(text!(
            "A document may have {OPERATIONS} operations and {FRAGMENTS} fragments at most.",
            "一个文档最多包含 {OPERATIONS} 个操作和 {FRAGMENTS} 个片段。"
        ));
    }
    let mut walk = Walk { registry, document, selections: 0, fragments: HashSet::new() };
    let operations = document
        .operations
        .iter()
        .map(|(name, definition)| walk.operation(name, definition))
        .collect::<Result<_, _>>()?;
    // No limit has been applied to it, and the library would walk it all the same.
    match document.fragments.keys().find(|name| !walk.fragments.contains(name)) {
        Some(name) => Err(text!("Fragment \"{name}\" is never used.", "片段“{name}”未被使用。")),
        None => Ok(operations),
    }
}

/// Over a whole document.
struct Walk<'d> {
    registry: &'d Registry,
    document: &'d Arc<ExecutableDocument>,
    selections: usize,
    fragments: HashSet<&'d Name>,
}

/// Of one operation.
struct Found {
    aliases: usize,
    cost: usize,
    reach: Reach,
    conditional: bool,
    inputs: Inputs,
}

/// Where a walk stands.
#[derive(Clone, Copy)]
struct Place<'d> {
    /// The type being selected from.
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
        let (registry, document, kind, before) = (self.registry, self.document, definition.node.ty, self.selections);
        let inputs = Inputs::declared(registry, &definition.node.variable_definitions)?;
        let reach = if kind == OperationType::Mutation { Reach::Anything } else { Reach::Versioned };
        let mut found = Found { aliases: 0, cost: 0, reach, conditional: false, inputs };
        let root = Place { parent: root_type(kind), depth: 0, spreads: 0, times: 1, page_size: 1 };
        self.selection_set(&definition.node.selection_set.node, root, &mut found)?;

        let merged = Merge { registry, document, variables: None }.operation(definition, root.parent)?;
        let mut roots = merged.operations.iter().flat_map(|(_, only)| &only.node.selection_set.node.items);
        let is_a_feed = |root: &Positioned<Selection>| matches!(&root.node, Selection::Field(field) if field.node.name.node != "__typename");
        if kind == OperationType::Subscription && !(roots.next().is_some_and(is_a_feed) && roots.next().is_none()) {
            return Err(text!("A subscription must have exactly one root field.", "订阅必须且只能有一个根字段。"));
        }
        Ok(Operation {
            id: serial(),
            name: name.map(Name::to_string),
            kind,
            reach: found.reach,
            bytes: (self.selections - before) * SELECTION_BYTES + found.inputs.literal_bytes,
            inputs: found.inputs,
            shape: if found.conditional { Shape::Conditional(document.clone()) } else { Shape::Merged(merged) },
        })
    }

    fn selection_set(&mut self, set: &'d SelectionSet, place: Place<'d>, found: &mut Found) -> Result<(), Text> {
        for selection in &set.items {
            self.selections += 1 + selection.node.directives().len();
            if self.selections > SELECTIONS {
                return Err(text!(
                    "The document expands to more than {SELECTIONS} fields.",
                    "文档展开后超过 {SELECTIONS} 个字段。"
                ));
            }
            for Positioned { node: directive, .. } in selection.node.directives() {
                let (name, known) = (&directive.name.node, self.registry.directives.get(directive.name.node.as_str()));
                let known = known.ok_or_else(|| text!("Unknown directive \"{name}\".", "未知的指令“{name}”。"))?;
                found.inputs.add_arguments(self.registry, &known.args, &directive.arguments)?;
                found.conditional = true;
            }
            let (condition, inner) = match &selection.node {
                Selection::Field(field) => {
                    self.field(&field.node, place, found)?;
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
            self.selection_set(&inner.node, Place { parent, spreads: place.spreads + 1, ..place }, found)?;
        }
        Ok(())
    }

    fn field(&mut self, field: &'d Field, place: Place<'d>, found: &mut Found) -> Result<(), Text> {
        let (name, parent) = (field.name.node.as_str(), place.parent);
        found.aliases += usize::from(field.alias.is_some());
        let each = if (parent, name) == ("Table", "qrSvg") { QR_CODE_COST } else { 1 };
        found.cost += if place.depth == 0 { ROOT_FIELD_COST } else { place.times.saturating_mul(each) };
        found.reach = found.reach.max(Reach::of(parent, name));
        if place.depth == DEPTH {
            return Err(text!("The operation is more than {DEPTH} fields deep.", "操作的字段深度超过 {DEPTH} 层。"));
        }
        if found.aliases > ALIASES {
            return Err(text!("The operation has more than {ALIASES} aliases.", "操作的别名超过 {ALIASES} 个。"));
        }
        if found.cost > COST {
            return Err(text!("The operation asks for too much: its cost is above {COST}.", "操作的开销超过 {COST}。"));
        }
        if name == "__typename" && field.arguments.is_empty() && field.selection_set.node.items.is_empty() {
            return Ok(());
        }

        let known = self.registry.types.get(parent).and_then(|parent| parent.field_by_name(name));
        let known = known.ok_or_else(|| {
            text!("Unknown field \"{name}\" on type \"{parent}\".", "类型“{parent}”没有字段“{name}”。")
        })?;
        found.inputs.add_arguments(self.registry, &known.args, &field.arguments)?;
        let length = match name {
            _ if !MetaTypeName::create(&known.ty).is_list() => 1,
            "nodes" | "edges" => place.page_size,
            "sections" | "entries" => MENU_LIST_LENGTH,
            _ => LIST_LENGTH,
        };
        let inner = Place {
            parent: MetaTypeName::concrete_typename(&known.ty),
            depth: place.depth + 1,
            times: place.times * length,
            page_size: page_size(known, field),
            ..place
        };
        self.selection_set(&field.selection_set.node, inner, found)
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
