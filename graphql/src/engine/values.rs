//! Variables and arguments, checked against their types before anything runs, with errors that name the field.

use std::{collections::BTreeSet, convert::Infallible, fmt::Write};

use async_graphql::{
    Name, Positioned, Value as Const, Variables,
    indexmap::IndexMap,
    parser::types::{DocumentOperations, ExecutableDocument, Selection, SelectionSet, VariableDefinition},
    registry::{MetaInputValue, MetaType, MetaTypeName, Registry},
};
use async_graphql_value::Value;
use canteen_domain::{Text, text};

use super::limits::ARGUMENT_BYTES;

/// About what one value takes in memory, beside its text.
const VALUE_BYTES: usize = 64;

/// What an operation takes in.
pub struct Inputs {
    variables: IndexMap<Name, Variable>,
    /// Of the arguments that are written out, each as often as it is used.
    pub literal_bytes: usize,
}

struct Variable {
    default: Option<Const>,
    /// The declared type, and that of each place where it is used, which the library does not compare with it. With
    /// each, whether a default applies there.
    types: BTreeSet<(String, bool)>,
    uses: usize,
}

impl Inputs {
    pub fn declared(registry: &Registry, definitions: &[Positioned<VariableDefinition>]) -> Result<Self, Text> {
        let declare = |Positioned { node: definition, .. }: &Positioned<VariableDefinition>| {
            let (name, ty) = (&definition.name.node, definition.var_type.node.to_string());
            // The library panics on a list of an unknown type.
            if !registry.types.get(MetaTypeName::concrete_typename(&ty)).is_some_and(MetaType::is_input) {
                return Err(text!(
                    "${name} has the type {ty}, which is no input type.",
                    "${name} 的类型 {ty} 不是输入类型。"
                ));
            }
            let default = definition.default_value.as_ref().map(|value| value.node.clone());
            Ok((name.clone(), Variable { default, types: [(ty, false)].into(), uses: 0 }))
        };
        Ok(Self { variables: definitions.iter().map(declare).collect::<Result<_, _>>()?, literal_bytes: 0 })
    }

    /// The library skips a literal that has a variable anywhere inside it.
    pub fn add_arguments(
        &mut self,
        registry: &Registry,
        known: &IndexMap<String, MetaInputValue>,
        given: &[(Positioned<Name>, Positioned<Value>)],
    ) -> Result<(), Text> {
        for (Positioned { node: name, .. }, value) in given {
            let argument = known
                .get(name.as_str())
                .ok_or_else(|| text!("Unknown argument \"{name}\".", "未知的参数“{name}”。"))?;
            // Neither JSON nor a document can produce bytes, so they can stand for a variable.
            let Ok(value) =
                value.node.clone().into_const_with(|name| Ok::<_, Infallible>(Const::Binary(name.to_string().into())));
            self.literal_bytes += size(&value);
            within_limit(self.literal_bytes)?;
            let mut note_use = |name: &[u8], ty: &str, has_default| {
                if let Some(variable) = str::from_utf8(name).ok().and_then(|name| self.variables.get_mut(name)) {
                    variable.types.insert((ty.to_owned(), has_default));
                    variable.uses += 1;
                }
            };
            check(registry, &argument.ty, argument.default_value.is_some(), Some(&value), &mut note_use)
                .map_err(|wrong| wrong.at(name))?;
        }
        Ok(())
    }

    /// The declared variables of a JSON object, with their defaults filled in.
    pub fn coerce(&self, registry: &Registry, json: &str) -> Result<Variables, Text> {
        let unreadable = |error| text!("variables cannot be read: {error}", "无法解析 variables：{error}");
        let mut given: Variables = serde_json::from_str(json).map_err(unreadable)?;
        let (mut variables, mut bytes) = (Variables::default(), self.literal_bytes);
        for (name, variable) in &self.variables {
            let value = given.remove(name).or_else(|| variable.default.clone());
            // The library copies it for each use.
            bytes += value.as_ref().map_or(0, size) * variable.uses;
            within_limit(bytes)?;
            for (ty, has_default) in &variable.types {
                check(registry, ty, *has_default, value.as_ref(), &mut |_, _, _| {})
                    .map_err(|wrong| wrong.at(&format!("${name}")))?;
            }
            variables.extend(value.map(|value| (name.clone(), value)));
        }
        Ok(variables)
    }

    pub fn all_given(&self, variables: &Variables) -> bool {
        variables.len() == self.variables.len()
    }
}

fn size(value: &Const) -> usize {
    VALUE_BYTES
        + match value {
            Const::String(text) => text.len(),
            Const::List(entries) => entries.iter().map(size).sum(),
            Const::Object(fields) => fields.values().map(size).sum(),
            _ => 0,
        }
}

fn within_limit(bytes: usize) -> Result<(), Text> {
    let too_large =
        || text!("The arguments are too large, counting each use of a variable.", "参数过大（变量按使用次数计算）。");
    if bytes <= ARGUMENT_BYTES { Ok(()) } else { Err(too_large()) }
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

/// `note_use` is told of each variable inside the value: its name, the type of its place, and `has_default` there.
fn check(
    registry: &Registry,
    ty: &str,
    has_default: bool,
    value: Option<&Const>,
    note_use: &mut impl FnMut(&[u8], &str, bool),
) -> Result<(), Wrong> {
    let wrong = || Wrong { path: Vec::new(), expected: Some(ty.to_owned()) };
    let (name, value) = match (MetaTypeName::create(ty), value) {
        (_, Some(Const::Binary(variable))) => {
            note_use(variable, ty, has_default);
            return Ok(());
        }
        (_, None) if has_default => return Ok(()),
        (MetaTypeName::NonNull(_), None | Some(Const::Null)) => return Err(wrong()),
        (_, None | Some(Const::Null)) => return Ok(()),
        (MetaTypeName::List(entry), Some(Const::List(entries))) => {
            let mut entries = entries.iter().enumerate();
            return entries.try_for_each(|(i, value)| {
                check(registry, entry, false, Some(value), note_use).map_err(|wrong| wrong.within(i))
            });
        }
        // One value may stand for a list of one.
        (MetaTypeName::NonNull(inner) | MetaTypeName::List(inner), _) => {
            return check(registry, inner, false, value, note_use);
        }
        (MetaTypeName::Named(name), Some(value)) => (name, value),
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
                let checked =
                    check(registry, &field.ty, field.default_value.is_some(), given.get(name.as_str()), note_use);
                checked.map_err(|wrong| wrong.within(name))?;
            }
            true
        }
        _ => false,
    };
    if fits { Ok(()) } else { Err(wrong()) }
}

/// An argument or input field whose variable was not sent must count as omitted, but the library would read it as
/// null, which for a patch means "remove".
pub fn omit_absent_variables(document: &mut ExecutableDocument, variables: &Variables) {
    let absent = |name: &Name| !variables.contains_key(name);
    for_each_selection(document, &mut |selection| {
        if let Selection::Field(field) = &mut selection.node {
            field.node.arguments.retain_mut(|(_, value)| prune(&mut value.node, &absent));
        }
    });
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
