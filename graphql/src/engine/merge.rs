//! The specification's field collection, done ahead of the library. That runs a field once for each time it is
//! written and merges the results afterwards, which repeats a mutation, and can mix two orders into one object.

use async_graphql::{
    Name, Positioned, Value as Const, Variables,
    indexmap::IndexMap,
    parser::types::{
        Directive, DocumentOperations, ExecutableDocument, Field, InlineFragment, OperationDefinition, Selection,
        SelectionSet, TypeCondition,
    },
    registry::{MetaType, MetaTypeName, Registry},
};
use async_graphql_value::Value;
use canteen_domain::{Text, text};

pub struct Merge<'d> {
    pub registry: &'d Registry,
    /// Its fragments must be known to be of bounded size.
    pub document: &'d ExecutableDocument,
    /// None: a selection whose `@skip` or `@include` depends on a variable is kept.
    pub variables: Option<&'d Variables>,
}

type ByKey<'d> = IndexMap<&'d Name, Vec<&'d Positioned<Field>>>;

impl<'d> Merge<'d> {
    /// The operation alone, with no named fragment, no directive, and each response key once.
    pub fn operation(
        &self,
        operation: &'d Positioned<OperationDefinition>,
        root: &str,
    ) -> Result<ExecutableDocument, Text> {
        let OperationDefinition { ty, variable_definitions, selection_set, .. } = &operation.node;
        let selection_set = Positioned::new(self.selection_set(root, &[&selection_set.node])?, selection_set.pos);
        let merged = OperationDefinition {
            ty: *ty,
            variable_definitions: variable_definitions.clone(),
            directives: Vec::new(),
            selection_set,
        };
        let operations = DocumentOperations::Single(Positioned::new(merged, operation.pos));
        Ok(ExecutableDocument { operations, fragments: Default::default() })
    }

    fn selection_set(&self, parent: &str, sets: &[&'d SelectionSet]) -> Result<SelectionSet, Text> {
        let has_fragments =
            sets.iter().flat_map(|set| &set.items).any(|item| !matches!(item.node, Selection::Field(_)));
        let Some(kinds) = self.registry.types.get(parent).and_then(MetaType::possible_types).filter(|_| has_fragments)
        else {
            return self.fields(parent, sets);
        };
        // What applies depends on which kind of object turns up, so each kind gets a selection of its own.
        let for_kind = |kind: &String| {
            let type_condition = Some(unplaced(TypeCondition { on: unplaced(Name::new(kind)) }));
            let fragment = InlineFragment {
                type_condition,
                directives: Vec::new(),
                selection_set: unplaced(self.fields(kind, sets)?),
            };
            Ok(unplaced(Selection::InlineFragment(unplaced(fragment))))
        };
        Ok(SelectionSet { items: kinds.iter().map(for_kind).collect::<Result<_, _>>()? })
    }

    fn fields(&self, parent: &str, sets: &[&'d SelectionSet]) -> Result<SelectionSet, Text> {
        let mut by_key = ByKey::default();
        sets.iter().for_each(|set| self.collect(parent, set, &mut by_key));
        let merge = |(key, fields): (&Name, Vec<&'d Positioned<Field>>)| {
            let Positioned { pos, node: first } = fields[0];
            if !fields[1..].iter().all(|other| ask_the_same(first, &other.node)) {
                return Err(text!(
                    "\"{key}\" stands for different fields or arguments. Give each an alias of its own.",
                    "“{key}”对应不同的字段或参数，请分别指定别名。"
                ));
            }
            let known = self.registry.types.get(parent).and_then(|parent| parent.field_by_name(&first.name.node));
            let inner: Vec<_> = fields.iter().map(|field| &field.node.selection_set.node).collect();
            let inner =
                self.selection_set(known.map_or("", |known| MetaTypeName::concrete_typename(&known.ty)), &inner)?;
            let (alias, name, arguments) = (first.alias.clone(), first.name.clone(), first.arguments.clone());
            let field =
                Field { alias, name, arguments, directives: Vec::new(), selection_set: Positioned::new(inner, *pos) };
            Ok(Positioned::new(Selection::Field(Positioned::new(field, *pos)), *pos))
        };
        Ok(SelectionSet { items: by_key.into_iter().map(merge).collect::<Result<_, _>>()? })
    }

    fn collect(&self, parent: &str, set: &'d SelectionSet, by_key: &mut ByKey<'d>) {
        for selection in set.items.iter().filter(|selection| self.is_included(selection.node.directives())) {
            let (condition, inner) = match &selection.node {
                Selection::Field(field) => {
                    by_key.entry(&field.node.response_key().node).or_default().push(field);
                    continue;
                }
                Selection::InlineFragment(inline) => (inline.node.type_condition.as_ref(), &inline.node.selection_set),
                Selection::FragmentSpread(spread) => match self.document.fragments.get(&spread.node.fragment_name.node)
                {
                    Some(fragment) => (Some(&fragment.node.type_condition), &fragment.node.selection_set),
                    None => continue,
                },
            };
            let fits = |on: &Name| self.registry.types.get(on.as_str()).is_some_and(|on| on.is_possible_type(parent));
            if condition.is_none_or(|condition| fits(&condition.node.on.node)) {
                self.collect(parent, &inner.node, by_key);
            }
        }
    }

    fn is_included(&self, directives: &[Positioned<Directive>]) -> bool {
        directives.iter().all(|Positioned { node: directive, .. }| {
            let condition = match (directive.get_argument("if").map(|condition| &condition.node), self.variables) {
                (Some(Value::Boolean(condition)), _) => *condition,
                (Some(Value::Variable(name)), Some(variables)) => variables.get(name) == Some(&Const::Boolean(true)),
                _ => return true,
            };
            condition == (directive.name.node == "include")
        })
    }
}

fn ask_the_same(a: &Field, b: &Field) -> bool {
    let given = |(name, value): &(Positioned<Name>, Positioned<Value>)| b.get_argument(&name.node) == Some(value);
    a.name == b.name && a.arguments.len() == b.arguments.len() && a.arguments.iter().all(given)
}

fn unplaced<T>(node: T) -> Positioned<T> {
    Positioned::new(node, Default::default())
}
