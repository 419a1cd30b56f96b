//! The published schema.

use crate::support::*;

#[test]
fn the_committed_schema_is_the_served_one() {
    assert!(include_str!("../../schema/schema.graphql") == canteen_graphql::sdl(), "run `make schema`");
}

#[tokio::test]
async fn every_type_field_and_argument_has_a_description() {
    let canteen = TestCanteen::open().await;
    let query = "{ __schema { types { name description inputFields { name description } fields { name description args { name description } } } } }";
    let types = canteen.anyone.document(query).await.get("types");
    let members = |of: &Value, kind: &str| of[kind].as_array().cloned().unwrap_or_default();

    let mut undescribed = Vec::new();
    for ty in list(&types).iter().filter(|ty| ty["name"] != "ID" && !ty["name"].as_str().unwrap().starts_with("__")) {
        let fields = [members(ty, "fields"), members(ty, "inputFields")].concat();
        let arguments: Vec<_> = fields.iter().flat_map(|field| members(field, "args")).collect();
        let bare = [ty].into_iter().chain(&fields).chain(&arguments).filter(|part| part["description"].is_null());
        undescribed.extend(bare.map(|part| format!("{}.{}", ty["name"], part["name"])));
    }

    assert!(list(&types).len() > 80);
    assert_eq!(undescribed, [""; 0]);
}
