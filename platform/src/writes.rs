//! Rows to be written, to any number of tables, in as few round trips as the database allows.

use std::fmt::Write;

use sea_orm::{
    ColumnTrait, ConnectionTrait, DbBackend, DbErr, EntityTrait, IdenStatic, Iterable, ModelTrait, PrimaryKeyToColumn,
    Statement, Value,
    sea_query::{ArrayType, Expr, OnConflict, Query},
};

/// SQLite takes 32,766 bound values in a statement, and MySQL twice that.
const MOST_VALUES: usize = 30_000;

type Names = Vec<&'static str>;

struct Table {
    name: &'static str,
    /// Each with whether it may be null.
    columns: Vec<(&'static str, bool)>,
    rows: Vec<Vec<Value>>,
    /// For an upsert: the key, and the columns to overwrite.
    on_conflict: Option<(Names, Names)>,
}

/// No row may be written twice, and none may depend on another being written first.
#[derive(Default)]
pub struct Writes(Vec<Table>);

impl Writes {
    pub fn insert<'r, E: EntityTrait>(&mut self, rows: impl IntoIterator<Item = &'r E::Model>) {
        self.add::<E>(rows, None);
    }

    /// Inserts the rows, and of those that exist already overwrites `columns`.
    pub fn upsert<'r, E: EntityTrait>(&mut self, rows: impl IntoIterator<Item = &'r E::Model>, columns: &[E::Column]) {
        self.add::<E>(rows, Some(columns));
    }

    /// Inserts the rows, and overwrites the whole of those that exist already.
    pub fn put<'r, E: EntityTrait>(&mut self, rows: impl IntoIterator<Item = &'r E::Model>) {
        let is_key = |column: &E::Column| E::PrimaryKey::from_column(*column).is_some();
        self.upsert::<E>(rows, &Vec::from_iter(E::Column::iter().filter(|column| !is_key(column))));
    }

    fn add<'r, E: EntityTrait>(
        &mut self,
        rows: impl IntoIterator<Item = &'r E::Model>,
        overwrite: Option<&[E::Column]>,
    ) {
        let rows: Vec<_> =
            rows.into_iter().map(|row| E::Column::iter().map(|column| row.get(column)).collect()).collect();
        if rows.is_empty() {
            return;
        }
        let key = || E::PrimaryKey::iter().map(|key| key.into_column().as_str()).collect();
        self.0.push(Table {
            name: E::default().table_name(),
            columns: E::Column::iter().map(|column| (column.as_str(), column.def().is_null())).collect(),
            rows,
            on_conflict: overwrite.map(|columns| (key(), columns.iter().map(IdenStatic::as_str).collect())),
        });
    }

    pub async fn run(self, db: &impl ConnectionTrait) -> Result<(), DbErr> {
        for statement in self.statements(db.get_database_backend()) {
            db.execute_raw(statement).await?;
        }
        Ok(())
    }

    fn statements(self, backend: DbBackend) -> Vec<Statement> {
        if backend == DbBackend::Postgres && !self.0.is_empty() {
            return vec![one_statement(self.0)];
        }
        self.0.into_iter().flat_map(|table| table.into_inserts(backend)).collect()
    }
}

impl Table {
    fn into_inserts(self, backend: DbBackend) -> Vec<Statement> {
        let (mut rows, mut statements) = (self.rows.into_iter(), Vec::new());
        while rows.len() > 0 {
            let mut insert = Query::insert();
            insert.into_table(self.name).columns(self.columns.iter().map(|(name, _)| *name));
            for row in rows.by_ref().take(MOST_VALUES / self.columns.len()) {
                insert.values_panic(row.into_iter().map(Expr::from));
            }
            if let Some((key, overwrite)) = &self.on_conflict {
                insert.on_conflict(OnConflict::columns(key.clone()).update_columns(overwrite.clone()).to_owned());
            }
            statements.push(backend.build(&insert));
        }
        statements
    }
}

/// For PostgreSQL. Each column is bound as one array, so the text is the same for any number of rows, and is planned
/// once. The driver cannot put a null in an array, so a column that may be null has a second array that says where.
fn one_statement(tables: Vec<Table>) -> Statement {
    let (mut inserts, mut arrays) = (Vec::new(), Vec::new());
    for (i, Table { name, columns, mut rows, on_conflict }) in tables.into_iter().enumerate() {
        let first_array = arrays.len();
        let mut bind = |kind, values| {
            arrays.push(Value::Array(kind, Some(Box::new(values))));
            arrays.len()
        };
        let mut selected = Vec::new();
        for (column, (_, may_be_null)) in columns.iter().enumerate() {
            let kind = rows[0][column].array_type();
            let is_set = may_be_null
                .then(|| bind(ArrayType::Bool, rows.iter().map(|row| row[column].is_some().into()).collect()));
            let take = |row: &mut Vec<Value>| {
                let value = std::mem::replace(&mut row[column], Value::Bool(None));
                if value.is_some() { value } else { value.dummy_value() }
            };
            let values = bind(kind, rows.iter_mut().map(take).collect());
            selected.push(
                is_set.map_or_else(|| format!("a{values}"), |is_set| format!("CASE WHEN a{is_set} THEN a{values} END")),
            );
        }
        let numbered = |prefix: &str| list(first_array + 1..=arrays.len(), |number| format!("{prefix}{number}"));
        let (names, selected) = (list(&columns, |(name, _)| format!(r#""{name}""#)), selected.join(", "));
        let mut insert = format!(
            r#"w{i} AS (INSERT INTO "{name}" ({names}) SELECT {selected} FROM unnest({}) AS given ({})"#,
            numbered("$"),
            numbered("a")
        );
        if let Some((key, overwrite)) = on_conflict {
            let (key, overwrite) = (
                list(key, |name| format!(r#""{name}""#)),
                list(overwrite, |name| format!(r#""{name}" = excluded."{name}""#)),
            );
            let _ = write!(insert, " ON CONFLICT ({key}) DO UPDATE SET {overwrite}");
        }
        inserts.push(insert + ")");
    }
    Statement::from_sql_and_values(DbBackend::Postgres, format!("WITH {} SELECT", inserts.join(", ")), arrays)
}

fn list<T>(entries: impl IntoIterator<Item = T>, show: impl Fn(T) -> String) -> String {
    entries.into_iter().map(show).collect::<Vec<_>>().join(", ")
}

pub async fn insert_all<E: EntityTrait>(db: &impl ConnectionTrait, rows: Vec<E::Model>) -> Result<(), DbErr> {
    let mut writes = Writes::default();
    writes.insert::<E>(&rows);
    writes.run(db).await
}

pub async fn upsert_all<E: EntityTrait>(
    db: &impl ConnectionTrait,
    rows: Vec<E::Model>,
    columns: &[E::Column],
) -> Result<(), DbErr> {
    let mut writes = Writes::default();
    writes.upsert::<E>(&rows, columns);
    writes.run(db).await
}
