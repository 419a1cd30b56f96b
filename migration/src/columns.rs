//! Tables and indexes that behave alike on SQLite, PostgreSQL and MySQL.

use sea_orm_migration::{prelude::*, sea_orm::DbBackend};

pub struct NewTable<'m> {
    manager: &'m SchemaManager<'m>,
    name: &'static str,
    table: TableCreateStatement,
    indexes: Vec<(String, IndexCreateStatement)>,
}

impl<'m> NewTable<'m> {
    pub fn new(manager: &'m SchemaManager<'m>, name: &'static str, key: &[&'static str]) -> Self {
        let mut table = Table::create();
        table.table(name).if_not_exists();
        let mut primary = Index::create();
        for column in key {
            primary.col(*column);
        }
        table.primary_key(&mut primary);
        if manager.get_database_backend() == DbBackend::MySql {
            // By default MySQL would compare text without regard to case or accents.
            table.character_set("utf8mb4").collate("utf8mb4_bin");
        }
        Self { manager, name, table, indexes: Vec::new() }
    }

    fn is(&self, backend: DbBackend) -> bool {
        self.manager.get_database_backend() == backend
    }

    /// A name that ends in `?` is that of a column that may be null.
    fn columns(mut self, names: &[&'static str], kind: impl Fn(&mut ColumnDef) -> &mut ColumnDef) -> Self {
        for name in names {
            let mut column = ColumnDef::new(name.trim_end_matches('?'));
            kind(&mut column);
            if !name.ends_with('?') {
                column.not_null();
            }
            self.table.col(column);
        }
        self
    }

    /// Ids, money and instants.
    pub fn longs(self, names: &[&'static str]) -> Self {
        self.columns(names, ColumnDef::big_integer)
    }

    /// Counts, enums, dates, times of day and meals.
    pub fn ints(self, names: &[&'static str]) -> Self {
        self.columns(names, ColumnDef::integer)
    }

    pub fn flags(self, names: &[&'static str]) -> Self {
        self.columns(names, ColumnDef::boolean)
    }

    /// Text short enough to index.
    pub fn strings(self, names: &[&'static str]) -> Self {
        self.columns(names, |column| column.string_len(255))
    }

    pub fn texts(self, names: &[&'static str]) -> Self {
        // MySQL's TEXT stops at 64 kB.
        let mysql = self.is(DbBackend::MySql);
        self.columns(names, |column| if mysql { column.custom("LONGTEXT") } else { column.text() })
    }

    /// Who created and last changed the record, and when.
    pub fn stamps(self) -> Self {
        self.longs(&["created_at", "created_by", "updated_at", "updated_by"])
    }

    pub fn check(mut self, condition: &'static str) -> Self {
        self.table.check(Expr::cust(condition));
        self
    }

    /// `column` holds an `id` of `table`.
    pub fn references(mut self, column: &'static str, table: &'static str) -> Self {
        let name = format!("{}_{column}_fk", self.name);
        self.table.foreign_key(ForeignKey::create().name(name).from(self.name, column).to(table, "id"));
        self
    }

    fn add_index(mut self, columns: &[&'static str], refine: impl FnOnce(&mut IndexCreateStatement)) -> Self {
        let mut index = Index::create();
        let name = format!("{}_by_{}", self.name, columns.join("_"));
        index.name(&name).table(self.name);
        for column in columns {
            index.col(*column);
        }
        refine(&mut index);
        self.indexes.push((name, index));
        self
    }

    pub fn index(self, columns: &[&'static str]) -> Self {
        self.add_index(columns, |_| {})
    }

    pub fn unique(self, columns: &[&'static str]) -> Self {
        self.add_index(columns, |index| {
            index.unique();
        })
    }

    /// Leaves out the rows in which `column` is null, except on MySQL, which has no partial indexes.
    pub fn index_where_set(self, column: &'static str, columns: &[&'static str]) -> Self {
        let partial = !self.is(DbBackend::MySql);
        self.add_index(columns, |index| {
            if partial {
                index.and_where(Expr::col(column).is_not_null());
            }
        })
    }

    /// It skips what is there already: MySQL cannot roll back a migration that was interrupted.
    async fn create(self) -> Result<(), DbErr> {
        self.manager.create_table(self.table).await?;
        for (name, index) in self.indexes {
            if !self.manager.has_index(self.name, name).await? {
                self.manager.create_index(index).await?;
            }
        }
        Ok(())
    }
}

pub async fn create_all<const N: usize>(tables: [NewTable<'_>; N]) -> Result<(), DbErr> {
    for table in tables {
        table.create().await?;
    }
    Ok(())
}
