//! Variables and arguments, checked against their types before anything runs, with errors that name the field.

use std::fmt::Write;

use async_graphql::{
    Name, Positioned, Value as Const, Variables,
    parser::types::{DocumentOperations, ExecutableDocument, Field, Selection, SelectionSet},
    registry::{MetaField, MetaType, MetaTypeName, Registry},
};
use async_graphql_value::Value;
use canteen_domain::{Text, text};

use super::{Operation, Rejection};

/// Stands for a variable inside a literal. Neither JSON nor a document can produce it.
const VARIABLE: Const = Const::Binary(bytes::Bytes::new());

/// The declared variables, with their defaults filled in: the library's `@skip` and `@include` would miss those.
pub fn coerce_variables(registry: &Registry, operation: &Operation, json: &str) -> Result<Variables, Rejection> {
    let unreadable =
        |error| Rejection::bad_request(text!("variables cannot be read: {error}", "无法解析 variables：{error}"));
    let mut given: Variables = serde_json::from_str(json).map_err(unreadable)?;
    let mut variables = Variables::default();
    for (name, ty, default) in &operation.variables {
        let value = given.remove(name).or_else(|| default.clone());
        check(registry, ty, value.as_ref().unwrap_or(&Const::Null))
            .map_err(|wrong| Rejection::bad_request(wrong.at(&format!("${name}"))))?;
        variables.extend(value.map(|value| (name.clone(), value)));
    }
    Ok(variables)
}

/// The library skips a literal that has a variable anywhere inside it.
pub fn check_arguments(registry: &Registry, known: &MetaField, field: &Field) -> Result<(), Text> {
    for (name, value) in &field.arguments {
        let Some(argument) = known.args.get(name.node.as_str()) else { continue };
        let Ok(value) = value.node.clone().into_const_with(|_| Ok::<_, std::convert::Infallible>(VARIABLE));
        check(registry, &argument.ty, &value).map_err(|wrong| wrong.at(&name.node))?;
    }
    Ok(())
}

struct Wrong {
    /// From the inside out.
    path: Vec<String>,
    /// None: there is no such field.
    expected: Option<String>,
}

impl Wrong {
    fn within(mut self, step: impl ToString) -> Self {
        self.path.push(step.to_string());
        self
    }

    fn at(self, root: &str) -> Text {
        let mut path = root.to_owned();
        for step in self.path.iter().rev() {
            let _ = write!(path, ".{step:.100}");
        }
        match self.expected {
            Some(ty) => text!("{path} must be a valid {ty}.", "{path} 必须是有效的 {ty}。"),
            None => text!("{path} is not a field of this input.", "{path} 不是该输入的字段。"),
        }
    }
}

fn check(registry: &Registry, ty: &str, value: &Const) -> Result<(), Wrong> {
    let wrong = || Wrong { path: Vec::new(), expected: Some(ty.to_owned()) };
    let name = match (MetaTypeName::create(ty), value) {
        (_, Const::Binary(_)) => return Ok(()),
        (MetaTypeName::NonNull(_), Const::Null) => return Err(wrong()),
        (_, Const::Null) => return Ok(()),
        (MetaTypeName::List(entry), Const::List(entries)) => {
            return entries
                .iter()
                .enumerate()
                .try_for_each(|(i, value)| check(registry, entry, value).map_err(|wrong| wrong.within(i)));
        }
        // One value may stand for a list of one.
        (MetaTypeName::NonNull(inner) | MetaTypeName::List(inner), _) => return check(registry, inner, value),
        (MetaTypeName::Named(name), _) => name,
    };
    let fits = match (registry.types.get(name), value) {
        // The library's own check takes any 64-bit number.
        (_, Const::Number(number)) if name == "Int" => {
            number.as_i64().is_some_and(|number| i32::try_from(number).is_ok())
        }
        (Some(MetaType::Scalar { is_valid, .. }), _) => is_valid.as_ref().is_none_or(|is_valid| is_valid(value)),
        (Some(MetaType::Enum { enum_values, .. }), Const::Enum(name)) => enum_values.contains_key(name.as_str()),
        (Some(MetaType::Enum { enum_values, .. }), Const::String(name)) => enum_values.contains_key(name),
        (Some(MetaType::InputObject { input_fields, .. }), Const::Object(given)) => {
            if let Some(unknown) = given.keys().find(|key| !input_fields.contains_key(key.as_str())) {
                return Err(Wrong { path: vec![unknown.to_string()], expected: None });
            }
            for (name, field) in input_fields {
                let value = given.get(name.as_str()).or(field.default_value.is_none().then_some(&Const::Null));
                value.map_or(Ok(()), |value| check(registry, &field.ty, value)).map_err(|wrong| wrong.within(name))?;
            }
            true
        }
        _ => false,
    };
    if fits { Ok(()) } else { Err(wrong()) }
}

/// The document to run. An argument or input field whose variable was not sent must count as omitted, but the
/// library would read it as null, which for a patch means "remove".
pub fn without_absent_variables(operation: &Operation, variables: &Variables) -> ExecutableDocument {
    let mut document = operation.document.clone();
    if variables.len() < operation.variables.len() {
        let absent = |name: &Name| !variables.contains_key(name);
        for_each_selection(&mut document, &mut |selection| {
            if let Selection::Field(field) = &mut selection.node {
                field.node.arguments.retain_mut(|(_, value)| prune(&mut value.node, &absent));
            }
        });
    }
    document
}

/// Visits each selection where it is written, inner ones first.
pub fn for_each_selection(document: &mut ExecutableDocument, visit: &mut impl FnMut(&mut Positioned<Selection>)) {
    fn walk(set: &mut Positioned<SelectionSet>, visit: &mut impl FnMut(&mut Positioned<Selection>)) {
        for selection in &mut set.node.items {
            match &mut selection.node {
                Selection::Field(field) => walk(&mut field.node.selection_set, visit),
                Selection::InlineFragment(inline) => walk(&mut inline.node.selection_set, visit),
                Selection::FragmentSpread(_) => {}
            }
            visit(selection);
        }
    }
    match &mut document.operations {
        DocumentOperations::Single(only) => walk(&mut only.node.selection_set, visit),
        DocumentOperations::Multiple(all) => all.values_mut().for_each(|one| walk(&mut one.node.selection_set, visit)),
    }
    document.fragments.values_mut().for_each(|fragment| walk(&mut fragment.node.selection_set, visit));
}

/// Says whether the value itself stays.
fn prune(value: &mut Value, absent: &impl Fn(&Name) -> bool) -> bool {
    match value {
        Value::Variable(name) => return !absent(name),
        Value::Object(fields) => fields.retain(|_, value| prune(value, absent)),
        // In a list, an absent variable does mean null.
        Value::List(entries) => entries.iter_mut().for_each(|entry| _ = prune(entry, absent)),
        _ => {}
    }
    true
}
