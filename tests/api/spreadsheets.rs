//! Dishes to and from spreadsheets.

use calamine::{Data, Reader, Xlsx};

use crate::support::*;

const CLEAN: &str = "Category,Name,Price\nHot,宫保鸡丁,12.50\nHot,Mapo tofu,8\nSoups,0012,1234.5\n";

async fn import(shop: &Shop, file: impl Into<Vec<u8>>, more: Value) -> Answer {
    shop.manager.upload("dishImport", shop.here(more), file).await
}

async fn export(shop: &Shop, more: Value, language: &str) -> Vec<u8> {
    let asked = shop.manager.post(&request("dishExport", shop.here(more), "")).header("accept-language", language);
    let url = Answer(asked.send().await.unwrap().json().await.unwrap()).get("url");
    shop.anyone.fetch(&url).await.error_for_status().unwrap().bytes().await.unwrap().into()
}

async fn dishes(shop: &Shop) -> Value {
    let selection = "nodes { name description price onSale imageUrl allergens allergensDeclared stock { mode portions }
        nutrition { energyKcal fatGrams } optionGroups { name minChoices maxChoices options { name priceDelta allergens } } }";
    shop.manager.select("dishes", shop.here(json!({})), selection).await.get("nodes")
}

fn workbook() -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 1, "三月菜单").unwrap().write_row(2, 1, ["菜品分类", "菜名", "价格（元）"]).unwrap();
    sheet.merge_range(3, 1, 4, 1, "Hot", &Default::default()).unwrap().write(6, 1, "Soups").unwrap();
    for (row, name, price) in [(3, "宫保鸡丁", 12.5), (4, "Mapo tofu", 8.0), (6, "0012", 1234.5)] {
        sheet.write(row, 2, name).unwrap().write(row, 3, price).unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

#[tokio::test]
async fn files_as_people_save_them_give_the_clean_files_result() {
    let canteen = TestCanteen::open().await;
    let read = async |file: Vec<u8>, encoding| {
        let rows =
            import(&canteen, file, json!({ "dryRun": true, "encoding": encoding })).await.get("import")["rows"].take();
        json!([each(&rows, "/category"), each(&rows, "/name"), each(&rows, "/price")])
    };
    let expected = json!([["Hot", "Hot", "Soups"], ["宫保鸡丁", "Mapo tofu", "0012"], [1250, 800, 123450]]);
    let gbk = encoding_rs::GBK.encode(CLEAN).0.to_vec();

    for file in [
        CLEAN.into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into(),
        "CATEGORY;name;Price\nHot;宫保鸡丁;12,50\nHot;Mapo tofu;8\nSoups;0012;1.234,50\n".into(),
        "三月菜单\t\t\n\n价格\t名称\t分类\n¥12.50\t宫保鸡丁\tHot\n\t\t\n8元\t Mapo tofu \tHot\n￥1,234.50\t0012\tSoups"
            .into(),
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        workbook(),
    ] {
        assert_eq!(read(file, "UTF_8").await, expected);
    }
    assert_eq!(read(gbk.clone(), "GB18030").await, expected);
    assert!(import(&canteen, gbk, json!({})).await.message().contains("GB18030"));
    assert_eq!(dishes(&canteen).await, json!([]), "a dry run writes nothing");

    assert_eq!(import(&canteen, CLEAN, json!({})).await.get("import")["newCategories"], json!(["Hot", "Soups"]));
    assert_eq!(canteen.names(Value::Null).await, expected[1]);
}

#[tokio::test]
async fn every_fault_is_named_by_row_and_column_and_nothing_is_written() {
    let canteen = TestCanteen::open().await;
    let file = "Category,Name,Price,Allergens,Options,Fat (g)\nHot,Fine,1,,,\nHot,Ask,ask,,,\nHot,,1.234,Gravel,,\nHot,Fine,1,,,\n\
        Hot,Below,-1,,,\nHot,Odd,1,,Large,\nHot,Strict,1,,Size (2-2): Only,\nHot,Thin,1,,,-1\n";

    let refused = import(&canteen, file, json!({})).await;

    assert_eq!(
        (&*refused.outcome(), refused.message()),
        ("INVALID_INPUT file", "Row 3, column C (Price): It must be a number.")
    );
    let cells = each(&refused.0["data"]["dishImport"]["userErrors"], "/cell");
    let cells: Vec<_> =
        list(&cells).iter().map(|cell| format!("{}{}", cell["column"].as_str().unwrap(), cell["row"])).collect();
    assert_eq!(cells, ["C3", "B4", "C4", "D4", "B5", "C6", "E7", "E8", "F9"]);
    assert_eq!(dishes(&canteen).await, json!([]));
    assert_eq!(list(&canteen.manage("categories", json!({})).await.ok()).len(), 1);
    let long = format!("Category,Name,Price\n{}", "Hot,Dish,1\n".repeat(5001));
    for (file, message) in [
        ("Name,Cost\nTea,1", "The header row lacks these columns, or has them in another unit: Category, Price."),
        (&long, "The file has more than 5000 rows."),
    ] {
        assert_eq!(import(&canteen, file, json!({})).await.message(), message);
    }
}

#[tokio::test]
async fn a_file_updates_the_dishes_that_it_names_in_the_columns_that_it_has() {
    let canteen = TestCanteen::open().await;
    let details = json!({ "name": "Laksa", "description": "Hot", "allergens": ["FISH"], "stock": { "portions": 9 } });
    let (laksa, _) = (canteen.dish(details).await, canteen.dish(json!({ "name": "Tea" })).await);
    canteen.order(&canteen.guest().await, &laksa, 2).await.ok();

    let done = import(
        &canteen,
        "Name,Price,Category,Description,Supplier\nLaksa,14,Mains,,A\nTea,12,Mains,,B\nRice,2,Mains,,C",
        json!({}),
    )
    .await
    .get("import");

    assert_eq!(
        json!([each(&done["rows"], "/outcome"), done["ignoredColumns"]]),
        json!([["UPDATED", "UNCHANGED", "CREATED"], ["Supplier"]])
    );
    assert_eq!(
        canteen.anyone.act("dish", &laksa).await.ok(),
        with(laksa.clone(), json!({ "price": 1400, "description": null }))
    );
    assert_eq!(canteen.portions_left(&laksa).await, 7);
}

#[tokio::test]
async fn an_export_comes_back_unchanged_and_arrives_whole_at_another_branch() {
    let canteen = TestCanteen::open().await;
    let options = json!([
        { "name": "Size: (big)", "minChoices": 1, "options": [{ "name": "Stir-fried; 1+1 [hot]\\" }, { "name": "半份（小）", "priceDelta": -250 }] },
        { "name": "加料", "maxChoices": 2, "options": [{ "name": "Egg", "priceDelta": 150, "allergens": ["EGGS", "TREE_NUTS"] }] },
    ]);
    for details in [
        json!({ "name": "=1+1", "description": "Two lines,\nand \"quotes\"", "optionGroups": options, "allergens": [], "onSale": false }),
        json!({ "name": "0012", "price": 5, "stock": { "mode": "RUNNING", "portions": 0 }, "nutrition": { "energyKcal": 1.234 } }),
        json!({ "name": "531234567890123457", "description": "@home", "allergens": ["SOY", "MILK"], "imageUrl": "/a.png" }),
    ] {
        canteen.dish(details).await;
    }
    let before = dishes(&canteen).await;

    for (format, language) in [("XLSX", "en"), ("XLSX", "zh"), ("CSV", "en"), ("CSV", "zh")] {
        let (file, other) =
            (export(&canteen, json!({ "format": format }), language).await, canteen.another_branch(json!({})).await);
        let again = import(&canteen, file.clone(), json!({})).await.get("import");
        assert_eq!(
            json!([each(&again["rows"], "/outcome"), again["ignoredColumns"]]),
            json!([vec!["UNCHANGED"; 3], []]),
            "{format} {language}"
        );
        import(&other, file, json!({})).await.ok();
        assert_eq!(dishes(&other).await, before, "{format} {language}");
    }

    let xlsx = std::io::Cursor::new(export(&canteen, json!({}), "en").await);
    let cells = Xlsx::new(xlsx).unwrap().worksheet_range_at(0).unwrap().unwrap();
    let text = |text: &str| Data::String(text.into());
    assert_eq!(
        [(1, 1), (2, 1), (3, 1), (2, 2)].map(|at| cells[at].clone()),
        [text("=1+1"), text("0012"), text("531234567890123457"), Data::Float(0.05)]
    );
    let csv = String::from_utf8(export(&canteen, json!({ "format": "CSV" }), "zh").await).unwrap();
    assert!(csv.starts_with("\u{feff}分类,名称,价格") && !csv.contains(",=1+1"), "{csv}");
}

#[tokio::test]
async fn the_template_imports_as_it_is_in_any_currency() {
    let canteen = TestCanteen::open().await;
    let input = json!({ "name": "Yen", "currency": "JPY", "manager": { "username": "yen", "password": PASSWORD } });
    let restaurant =
        canteen.admin.call("restaurantCreate", json!({ "input": input })).await.get("restaurant")["id"].take();
    let in_yen = Shop { restaurant, owner: canteen.anyone.staff("yen").await, ..canteen.shop.clone() }
        .another_branch(json!({}))
        .await;

    for (shop, language, unit) in [(&canteen.shop, "zh", 100), (&in_yen, "en", 1)] {
        import(shop, export(shop, json!({ "template": true }), language).await, json!({})).await.ok();

        let dish = dishes(shop).await[0].take();
        let egg = &dish["optionGroups"][1]["options"][0];
        assert_eq!(
            json!([dish["price"], dish["onSale"], egg["priceDelta"], egg["allergens"]]),
            json!([18 * unit, false, 2 * unit, ["EGGS"]])
        );
    }
}

#[tokio::test]
async fn a_link_to_a_file_ends_with_its_time_or_with_the_right_to_it() {
    let canteen = TestCanteen::open().await;
    let (clerk, id) = canteen.employee(&["MANAGE_CATALOG"]).await;
    let link = async || clerk.call("dishExport", canteen.here(json!({}))).await.get("url");
    let status = async |url: &Value| canteen.anyone.fetch(url).await.status().as_u16();
    let old = link().await;
    canteen.advance(5 * MINUTE).await;
    let fresh = link().await;
    let (text, signature) =
        (fresh.as_str().unwrap().split('.').next().unwrap(), old.as_str().unwrap().rsplit('.').next().unwrap());

    assert_eq!(
        [status(&fresh).await, status(&old).await, status(&json!(format!("{text}.{signature}"))).await],
        [200, 403, 403]
    );
    canteen.manager.call("employeeUpdate", json!({ "id": id, "input": { "roleIds": [] } })).await.ok();
    assert_eq!(status(&fresh).await, 403);
}

#[tokio::test]
async fn cells_that_could_be_misread_are_refused() {
    let canteen = TestCanteen::open().await;
    canteen.dish(json!({ "name": "Cola", "stock": { "mode": "RUNNING", "portions": 25 } })).await;
    let header = "Category|Name|Price|Options|Stock";

    for (rows, cause) in [
        ("Hot|Tea|1|Size (1-1): Regular, Large +3|", "semicolons"),
        ("Hot|Tea|1|辣度 (1-1): 不辣、微辣 +1|", "semicolons"),
        ("Hot|Pizza|1|Inches (1-1): 8-10; 12-14|", "minus sign"),
        ("Hot|Tea|1||\nHot|TEA|2||", "Row 2 has this name too"),
        ("Hot|Tea|1||\nAll|Total|31||", "labelled as a total"),
        ("Mains|cola|1||100", "stockSet"),
    ] {
        let answer = import(&canteen, format!("{header}\n{rows}"), json!({})).await;
        assert!(answer.message().contains(cause), "{rows}: {}", answer.0);
    }
    import(&canteen, format!("{header}\nHot|Pizza|9|Inches: 8\\-10 -1,50; Big\\, thin +2|"), json!({})).await.ok();
    let options = dishes(&canteen).await[1]["optionGroups"][0]["options"].take();
    assert_eq!(
        json!([each(&options, "/name"), each(&options, "/priceDelta")]),
        json!([["8-10", "Big, thin"], [-150, 200]])
    );
}
