//! Dishes to and from a spreadsheet. A row is matched to a dish by name, and a column that the file lacks changes nothing.

mod cells;
mod import;

use std::sync::Arc;

use canteen_entities::{
    Money, Nutrition,
    item::{ItemKind, StockMode},
};
use canteen_files::sheet::{Column, Value};

pub use self::import::{DishImport, DishImportRow, import};
use super::{Catalog, Item, MayEdit};
use crate::{
    App, Language, Result,
    downloads::File,
    restaurants,
    sheets::{self, SheetFormat, column},
};

const CATEGORY: usize = 0;
const NAME: usize = 1;
const PRICE: usize = 2;
const DESCRIPTION: usize = 3;
const ON_SALE: usize = 4;
const PORTIONS: usize = 5;
const RUNNING: usize = 6;
const ALLERGENS: usize = 7;
const OPTIONS: usize = 8;
const IMAGE: usize = 9;
/// The first of five, in the order of `Nutrition::FIELDS`.
const NUTRITION: usize = 10;

const COLUMNS: &[Column] = &[
    column("Category", "分类", &["Section", "菜品分类", "类别"], true),
    column("Name", "名称", &["Dish", "Dish name", "菜名", "菜品", "菜品名称"], true),
    column("Price", "价格", &["Unit price", "单价", "售价"], true),
    column("Description", "描述", &["菜品描述", "简介"], false),
    column("On sale", "在售", &["是否在售", "起售", "上架"], false),
    column("Portions", "份数", &["Stock", "库存"], false),
    column("Running stock", "累计库存", &[], false),
    column("Allergens", "过敏原", &["致敏物质"], false),
    column("Options", "规格", &["口味"], false),
    column("Image", "图片", &["Image URL", "Picture", "图片地址"], false),
    column("Energy (kcal)", "能量（千卡）", &["Calories", "热量（千卡）", "能量 (kcal)", "热量 (kcal)"], false),
    column("Protein (g)", "蛋白质（克）", &["蛋白质 (g)"], false),
    column("Fat (g)", "脂肪（克）", &["脂肪 (g)"], false),
    column("Carbohydrate (g)", "碳水化合物（克）", &["Carbs (g)", "碳水（克）", "碳水化合物 (g)"], false),
    column("Sodium (mg)", "钠（毫克）", &["钠 (mg)"], false),
];

/// How a restaurant's people write things.
#[derive(Clone, Copy)]
struct Style {
    language: Language,
    money_places: u32,
}

impl Style {
    async fn of(app: &App, catalog: &Catalog, language: Language) -> Result<Self> {
        Ok(Self { language, money_places: restaurants::money_places(app, catalog.branch.restaurant_id).await? })
    }

    fn money(self, amount: Money) -> Value {
        Value::Decimal { scaled: amount.0, places: self.money_places }
    }

    fn flag(self, yes: bool) -> Value {
        Value::Text(if yes { self.language.pick("yes", "是") } else { self.language.pick("no", "否") }.into())
    }

    fn row(self, catalog: &Catalog, dish: &Item) -> Vec<Value> {
        let text = |text: Option<String>| text.map_or(Value::Blank, Value::Text);
        let stock = dish.stock.as_deref();
        let mut row = vec![
            text(catalog.category(dish.category_id).map(|category| category.name.clone())),
            Value::Text(dish.name.clone()),
            self.money(dish.price),
            text(dish.description.clone()),
            self.flag(dish.on_sale),
            stock.map_or(Value::Blank, |rule| Value::Decimal { scaled: rule.portions.into(), places: 0 }),
            stock.map_or(Value::Blank, |rule| self.flag(rule.mode == StockMode::Running)),
            text(dish.record.allergens.as_ref().map(|listed| sheets::write_allergens(listed, self.language))),
            text(Some(cells::write_options(&dish.record.option_groups, self)).filter(|options| !options.is_empty())),
            text(dish.image_url.clone()),
        ];
        let nutrition = dish.nutrition.as_ref().map(Nutrition::values).unwrap_or_default();
        row.extend(nutrition.map(|value| value.map_or(Value::Blank, Value::Number)));
        row
    }

    /// It is a dish like any other, so it is not on sale in case it is left in.
    fn example(self) -> Vec<Value> {
        let text = |english, chinese| Value::Text(self.language.pick(english, chinese).into());
        let whole = Money(10_i64.pow(self.money_places));
        let mut row = vec![
            text("Hot dishes", "热菜"),
            text("Example: Kung Pao chicken", "示例：宫保鸡丁"),
            self.money(whole * 18),
            text("Diced chicken with peanuts", "鸡丁配花生"),
            self.flag(false),
            Value::Number(80.0),
            self.flag(false),
            text("Peanuts, Soy", "花生, 大豆"),
            text(
                "Size (1-1): Regular; Large +3\nExtras (0-2): Fried egg +2 [Eggs]; Rice +1",
                "份量 (1-1): 标准; 大份 +3\n加料 (0-2): 煎蛋 +2 [蛋类]; 米饭 +1",
            ),
            Value::Blank,
        ];
        row.extend([420.0, 28.0, 24.0, 21.0, 980.0].map(Value::Number));
        row
    }
}

/// The branch's dishes in the menu's order or, for a `template`, one row to show how.
pub(crate) async fn export(
    app: &App,
    grant: MayEdit,
    format: SheetFormat,
    language: Language,
    template: bool,
) -> Result<File> {
    let catalog = super::require(app, "branchId", grant.at()).await?;
    let style = Style::of(app, &catalog, language).await?;
    if template {
        return sheets::write(app, "dishes-template", format, language, COLUMNS, [style.example()].into_iter()).await;
    }
    let mut dishes: Vec<Arc<Item>> = catalog.items.iter().filter(|item| item.kind == ItemKind::Dish).cloned().collect();
    dishes.sort_by_cached_key(|dish| catalog.category(dish.category_id).map(|category| category.position));
    sheets::write(
        app,
        "dishes",
        format,
        language,
        COLUMNS,
        dishes.into_iter().map(move |dish| style.row(&catalog, &dish)),
    )
    .await
}
