//! Importing dishes: every row, or with any fault none.

use std::collections::HashMap;

use async_graphql::SimpleObject;
use canteen_entities::{
    CategoryId, ItemId, Json, Money, Nutrition,
    item::{ItemKind, Model, StockMode, StockRule},
};
use canteen_files::sheet::{self, Cell, Row};

use super::*;
use crate::{
    Error, Refusal, UserErrorCode,
    catalog::{editor::Editor, inputs},
    limits,
    sheets::{Fault, Import, ImportOutcome, Upload},
    text,
};

const READINGS: usize = 5;

/// What an import did or, in a dry run, would do.
#[derive(Clone, SimpleObject)]
#[graphql(complex)]
pub struct DishImport {
    /// One for each dish in the file.
    pub rows: Vec<DishImportRow>,
    /// The names of the categories that it adds.
    pub new_categories: Vec<String>,
    /// The headers that it does not know, whose columns it passes over.
    pub ignored_columns: Vec<String>,
}

#[async_graphql::ComplexObject]
impl DishImport {
    /// How many rows have one outcome.
    async fn count(&self, #[graphql(desc = "The outcome.")] outcome: ImportOutcome) -> usize {
        self.rows.iter().filter(|row| row.outcome == outcome).count()
    }
}

/// One dish of an import.
#[derive(Clone, SimpleObject)]
pub struct DishImportRow {
    /// Counted from 1, as the spreadsheet shows it.
    pub row: usize,
    /// Its name.
    pub name: String,
    /// Its category's name.
    pub category: String,
    /// Its price, as it was read.
    pub price: Money,
    /// What becomes of it.
    pub outcome: ImportOutcome,
}

/// Cells are read before the lock is taken, and again if the catalog has changed meanwhile.
pub async fn import(app: &App, grant: MayEdit, upload: Upload, dry_run: bool) -> Result<DishImport> {
    sheets::take_turn(app, grant.by()).await?;
    let (file, rows) = Import::read(app, upload, COLUMNS, limits::ITEMS).await?;
    let (mut catalog, rows) = (crate::catalog::require(app, "branchId", grant.at()).await?, Arc::new(rows));
    let style = Style::of(app, &catalog, Language::default()).await?;
    for _ in 0..READINGS {
        app.ids.keep(app).await?;
        let (file, rows, editor) = (file.clone(), rows.clone(), Editor::new(app, grant.by(), catalog));
        let (editor, report) = app.file_work.run(move || Importer::new(file, editor, style).run(&rows)).await?;
        if dry_run {
            return Ok(report);
        }
        let (locked, current) = crate::catalog::lock(app, grant.at()).await?;
        if current.version == editor.base.version {
            return editor.commit(locked).await.map(|_| report);
        }
        catalog = current;
    }
    Err(Error::RateLimited { retry_after_seconds: 5 })
}

struct Importer {
    file: Import,
    editor: Editor,
    style: Style,
    dishes: ByName<ItemId>,
    categories: ByName<CategoryId>,
    first_rows: HashMap<String, usize>,
    new_categories: Vec<String>,
}

/// Stored text as it comes back from a spreadsheet, which trims it and evens out its spaces and line ends.
fn as_read(stored: &str) -> String {
    Cell::typed(stored).text().ok().flatten().unwrap_or_else(|| stored.to_owned())
}

/// By their names as a spreadsheet gives them back: the exact name first, and then in any letter case.
struct ByName<Id> {
    exact: HashMap<String, Id>,
    any_case: HashMap<String, Id>,
}

impl<Id: Copy> ByName<Id> {
    fn of<'n>(stored: impl Iterator<Item = (&'n String, Id)>) -> Self {
        let mut names = Self { exact: HashMap::new(), any_case: HashMap::new() };
        stored.for_each(|(name, id)| names.add(as_read(name), id));
        names
    }

    fn add(&mut self, name: String, id: Id) {
        self.any_case.entry(name.to_lowercase()).or_insert(id);
        self.exact.insert(name, id);
    }

    fn get(&self, name: &str) -> Option<&Id> {
        self.exact.get(name).or_else(|| self.any_case.get(&name.to_lowercase()))
    }
}

impl Importer {
    fn new(file: Import, editor: Editor, style: Style) -> Self {
        let dishes = editor.items().filter(|item| item.kind == ItemKind::Dish);
        Self {
            dishes: ByName::of(dishes.map(|dish| (&dish.name, dish.id))),
            categories: ByName::of(editor.categories.values().map(|category| (&category.name, category.id))),
            file,
            editor,
            style,
            first_rows: HashMap::new(),
            new_categories: Vec::new(),
        }
    }

    fn run(mut self, rows: &[Row]) -> Result<(Editor, DishImport)> {
        let mut done = Vec::new();
        for row in rows {
            match self.row(row) {
                Ok(read) => done.extend(read),
                Err(Error::Refused(refusal)) => self.file.fault(row, column_of(&refusal), *refusal),
                Err(fault) => return Err(fault),
            }
            if self.file.fault_count() >= limits::FILE_FAULTS {
                break;
            }
        }
        self.file.verdict()?;
        let (new_categories, ignored_columns) = (self.new_categories, self.file.ignored_columns);
        Ok((self.editor, DishImport { rows: done, new_categories, ignored_columns }))
    }

    /// None if one of its cells is at fault.
    fn row(&mut self, row: &Row) -> Result<Option<DishImportRow>> {
        let (faults_before, places) = (self.file.fault_count(), self.style.money_places);
        let category = self.file.required(row, CATEGORY, Cell::text);
        let name = self.file.required(row, NAME, Cell::text);
        let price = self.file.required(row, PRICE, |cell| cell.decimal(places)).map(Money);
        let known = name.as_ref().and_then(|name| self.dishes.get(name));
        let before = known.map(|id| self.editor.item("name", None, *id).cloned()).transpose()?;
        let mut dish = match &before {
            Some(dish) => dish.clone(),
            None => {
                Model { name: name.clone().unwrap_or_default(), ..self.editor.new_item(ItemKind::Dish, CategoryId(0))? }
            }
        };
        self.optional_cells(row, &mut dish)?;
        let (Some(category), Some(name), Some(price)) = (category, name, price) else { return Ok(None) };
        let meant = before.as_ref().map_or_else(|| name.to_lowercase(), |dish| dish.name.clone());
        let first = *self.first_rows.entry(meant).or_insert(row.number);
        if first != row.number {
            return Err(UserErrorCode::Duplicate
                .because(text!("Row {first} has this name too.", "与第 {first} 行重名。"))
                .at("name")
                .into());
        }
        if self.file.fault_count() > faults_before {
            return Ok(None);
        }
        let category_id = self.category(&category)?;
        let id = self.editor.put_item(Model { price, category_id, ..dish })?;
        let outcome = ImportOutcome::of(before.as_ref(), self.editor.item("name", None, id)?);
        Ok(Some(DishImportRow { row: row.number, name, category, price, outcome }))
    }

    fn category(&mut self, name: &str) -> Result<CategoryId> {
        if let Some(id) = self.categories.get(name) {
            return Ok(*id);
        }
        let id = self
            .editor
            .put_category(self.editor.new_category(name.into())?)
            .map_err(|refusal| refusal.instead_at("categoryId"))?;
        self.categories.add(name.into(), id);
        self.new_categories.push(name.into());
        Ok(id)
    }

    /// A blank cell clears its field, except that it leaves a dish on or off sale.
    fn optional_cells(&mut self, row: &Row, dish: &mut Model) -> Result<()> {
        let (file, style) = (&mut self.file, self.style);
        for (column, field) in [(DESCRIPTION, &mut dish.description), (IMAGE, &mut dish.image_url)] {
            if let Some(text) = file.cell(row, column, Cell::text).filter(|text| *text != field.as_deref().map(as_read))
            {
                *field = text;
            }
        }
        dish.on_sale = file.cell(row, ON_SALE, Cell::flag).flatten().unwrap_or(dish.on_sale);

        let portions = file.cell(row, PORTIONS, |cell| {
            Ok::<_, sheet::CellError>(cell.decimal(0)?.map(|n| n.try_into().unwrap_or(i32::MAX)))
        });
        let portions = portions.unwrap_or(dish.stock.as_ref().map(|rule| rule.portions));
        let running = file.cell(row, RUNNING, Cell::flag).map(Option::unwrap_or_default);
        let running = running.unwrap_or(dish.stock.as_ref().is_some_and(|rule| rule.mode == StockMode::Running));
        let mode = if running { StockMode::Running } else { StockMode::PerMeal };
        let counted = dish.stock.as_ref().filter(|rule| running && rule.mode == StockMode::Running);
        if counted.zip(portions).is_some_and(|(rule, portions)| rule.portions != portions) {
            let message = text!(
                "This is what the running count began with. Change the count itself with stockSet.",
                "这是累计库存的初始份数。请在库存管理中修改剩余份数。"
            );
            file.fault(row, Some(PORTIONS), crate::check::invalid("stock", message));
        }
        dish.stock = portions.map(|portions| Json::new(StockRule { mode, portions }));

        if let Some(listed) =
            file.cell(row, ALLERGENS, |cell| cell.text()?.as_deref().map(sheets::read_allergens).transpose())
        {
            dish.allergens = listed.map(Json::new);
        }
        let known = dish.nutrition.as_ref().map(|known| known.values()).unwrap_or_default();
        let values = std::array::from_fn(|i| file.cell(row, NUTRITION + i, Cell::number).unwrap_or(known[i]));
        if values != known {
            dish.nutrition = values.iter().any(Option::is_some).then(|| Json::new(Nutrition::from_values(values)));
        }

        let written = [Language::English, Language::Chinese]
            .map(|language| cells::write_options(&dish.option_groups, Style { language, ..style }));
        let changed_options = |cell: &Cell| -> Result<_, Fault> {
            let text = cell.text()?.unwrap_or_default();
            written
                .iter()
                .all(|written| as_read(written) != text)
                .then(|| cells::read_options(&text, style))
                .transpose()
        };
        match file.cell(row, OPTIONS, changed_options).flatten() {
            Some(groups) => inputs::set_options(&self.editor.app, dish, groups),
            None => Ok(()),
        }
    }
}

/// The column that feeds the field at fault.
fn column_of(refusal: &Refusal) -> Option<usize> {
    Some(match refusal.field.first()?.as_str() {
        "categoryId" => CATEGORY,
        "name" => NAME,
        "price" => PRICE,
        "description" => DESCRIPTION,
        "stock" => PORTIONS,
        "optionGroups" => OPTIONS,
        "imageUrl" => IMAGE,
        _ => {
            NUTRITION
                + Nutrition::FIELDS.iter().position(|name| refusal.field.last().is_some_and(|last| last == name))?
        }
    })
}
