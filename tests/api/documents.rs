//! Documents and variables on which the GraphQL library, left alone, would crash, stall or do the wrong thing.

use crate::support::*;

/// By HTTP and by socket, since a check on one would not guard the other.
async fn refused(canteen: &TestCanteen, query: &str, because: &str) {
    let mut socket = Socket::open(&canteen.anyone).await;
    socket.start("1", json!({ "query": query })).await;
    for answer in [canteen.anyone.document(query).await, socket.answer().await] {
        assert_eq!(answer.code(), "BAD_REQUEST", "{}", answer.0);
        assert!(answer.message().contains(because), "{}", answer.0);
        assert!(answer.0.get("data").is_none());
    }
}

#[tokio::test]
async fn deep_nesting_is_refused_before_it_can_overflow_the_stack() {
    let canteen = TestCanteen::open().await;
    let (open, close) = ("[".repeat(20_000), "]".repeat(20_000));

    refused(&canteen, &format!("{{ branch(id: {open}{close}) {{ id }} }}"), "nests").await;
    refused(&canteen, &format!("query ($v: {open}ID{close}) {{ __typename }}"), "nests").await;
    refused(&canteen, &"{a".repeat(20_000), "nests").await;
    refused(&canteen, &format!("# \"\r{{ branch(id: [\"\\\\\" {open}"), "nests").await;
    refused(&canteen, &format!("{{ branch(id: [\"\"\" \" {open}"), "never closed").await;

    let in_text = format!(
        "{{ a: branch(id: \"\\\"{open}\") {{ id }} b: branch(id: \"\"\"\\\"\"\"{open}\"\"\") {{ id }} }} # {open}"
    );
    assert_eq!(canteen.anyone.document(&in_text).await.0, json!({ "data": { "a": null, "b": null } }));
    let variables =
        format!(r#"{{"query":"query ($id: ID!) {{ branch(id: $id) {{ id }} }}","variables":{{"id":{open}{close}}}}}"#);
    let response = canteen.anyone.post(&json!({})).body(variables).send().await.unwrap();
    assert_eq!(Answer(response.json().await.unwrap()).code(), "BAD_REQUEST");
}

#[tokio::test]
async fn fragments_cannot_multiply_or_loop() {
    let canteen = TestCanteen::open().await;
    let doubling: String = (0..30).map(|i| format!("fragment F{i} on Query {{ ...F{0} ...F{0} }} ", i + 1)).collect();
    let bomb = format!("{doubling} fragment F30 on Query {{ ...Missing }}");

    refused(&canteen, &format!("{{ ...F0 }} {bomb}"), "expands").await;
    refused(&canteen, &format!("query A {{ __typename }} query B {{ ...F0 }} {bomb}"), "expands").await;
    refused(&canteen, &format!("{{ __typename }} {bomb}"), "never used").await;
    refused(&canteen, "{ ...A } fragment A on Query { ...A }", "cycle").await;
}

#[tokio::test]
async fn size_depth_aliases_and_cost_are_bounded() {
    let canteen = TestCanteen::open().await;
    let aliases: String = (0..101).map(|i| format!("a{i}: __typename ")).collect();
    let page = |first| format!("orders(first: {first}) {{ nodes {{ {} }} }} ", "lines { name } ".repeat(150));

    refused(&canteen, &format!("{{ __typename {} }}", " ".repeat(65_536)), "longer").await;
    refused(&canteen, &format!("{{ {aliases} }}"), "aliases").await;
    refused(&canteen, &format!("{{ __typename {} }}", "@a ".repeat(6000)), "expands").await;
    refused(
        &canteen,
        &format!("{{ __type(name: \"ID\") {}{}", "{ ofType ".repeat(20), "{ name }".to_owned() + &"}".repeat(21)),
        "deep",
    )
    .await;
    refused(&canteen, &format!("{{ viewer {{ {} }} }}", page("100").repeat(3)), "cost").await;
    refused(&canteen, &format!("query ($n: Int!) {{ viewer {{ {} {} }} }}", page("-1"), page("$n").repeat(3)), "cost")
        .await;
    assert_eq!(canteen.anyone.document(&format!("{{ viewer {{ {} }} }}", page("20").repeat(3))).await.code(), "OK");
}

#[tokio::test]
async fn a_repeated_mutation_field_does_not_run_twice() {
    let canteen = TestCanteen::open().await;

    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let add = format!("cartAdd(branchId: {}, line: {{ itemId: {} }})", canteen.branch, dish["id"]);

    let twice = format!(
        "mutation {{ {add} {{ cart {{ branchId }} }} ... on Mutation {{ {add} {{ cart {{ lines {{ quantity }} }} }} }} }}"
    );

    assert_eq!(
        diner.document(&twice).await.get("cart"),
        json!({ "branchId": canteen.branch, "lines": [{ "quantity": 1 }] })
    );
    refused(&canteen, "{ a: branch(id: 1) { id } ... on Query { a: branch(id: 2) { id } } }", "different fields").await;

    let aliased = canteen.anyone.document("mutation { b: guestSignIn { token } a: guestSignIn { token } }").await.0;
    assert_ne!(aliased["data"]["a"], aliased["data"]["b"]);
}

#[tokio::test]
async fn variables_take_their_defaults_and_a_missing_one_stops_everything() {
    let canteen = TestCanteen::open().await;
    let defaults = "query ($yes: Boolean = true) { a: __typename @include(if: $yes) b: __typename @skip(if: $yes) }";
    assert_eq!(canteen.anyone.document(defaults).await.0, json!({ "data": { "a": "Query" } }));

    refused(
        &canteen,
        "mutation ($p: String!) { guestSignIn { token } staffSignIn(username: \"a\", password: $p) { token } }",
        "$p",
    )
    .await;
    refused(
        &canteen,
        "query ($id: ID! = 1) { quote(branchId: 1, lines: [{ itemId: $id, count: 2 }]) { total } }",
        "lines.0.count",
    )
    .await;

    let two = "query A($id: ID!) { branch(id: $id) { id } } query B($id: Boolean!) { __typename @include(if: $id) }";
    let chosen = canteen.anyone.send(json!({ "query": two, "operationName": "B", "variables": { "id": true } })).await;
    assert_eq!(chosen.ok(), "Query");
    refused(&canteen, two, "operationName").await;
}

#[tokio::test]
async fn a_variable_that_is_not_sent_leaves_its_field_alone() {
    let canteen = TestCanteen::open().await;
    let dish = canteen.dish(json!({ "description": "Hot" })).await;
    let query = "mutation ($id: ID!, $text: String) { dishUpdate(id: $id, input: { description: $text }) { dish { description } } }";

    for (variables, description) in [(json!({}), json!("Hot")), (json!({ "text": null }), Value::Null)] {
        let answer = canteen
            .manager
            .send(json!({ "query": query, "variables": with(variables, json!({ "id": dish["id"] })) }))
            .await;
        assert_eq!(answer.get("dish")["description"], description);
    }
    assert_eq!(
        canteen.anyone.document("query ($n: Int) { branches(first: $n) { nodes { name } } }").await.get("nodes"),
        json!([{ "name": "Main" }])
    );
}

#[tokio::test]
async fn a_failed_field_nulls_as_little_as_its_type_allows() {
    let canteen = TestCanteen::open().await;

    let nullable = canteen
        .anyone
        .post(&json!({ "query": "{ z: __typename order(id: 1) { id } a: __typename }" }))
        .send()
        .await
        .unwrap();
    assert!(nullable.text().await.unwrap().starts_with(r#"{"data":{"z":"Query","order":null,"a":"Query"},"errors":"#));

    let stops = format!(
        "mutation {{ orderRemind(id: 1) {{ __typename }} branchSetOpen(id: {}, open: false) {{ __typename }} }}",
        canteen.branch
    );
    let answer = canteen.manager.document(&stops).await.0;
    assert_eq!(json!([answer["data"], answer["errors"][0]["path"]]), json!([null, ["orderRemind"]]));
    assert_eq!(canteen.menu(Value::Null).await["orderable"], true);
}

#[tokio::test]
async fn a_list_that_two_fragments_ask_for_is_read_once() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.dish(json!({ "price": 0 })).await, canteen.guest().await);
    let query = "query ($on: Boolean = true) { viewer { ...Ids ...Numbers @include(if: $on) ...Ids @skip(if: $on) } }
        fragment Ids on Diner { orders(first: 1) { nodes { id } } } fragment Numbers on Diner { orders(first: 1) { nodes { number } } }";
    canteen.unpaid_order(&diner, &dish).await;
    let ordering = async {
        for _ in 0..100 {
            canteen.unpaid_order(&diner, &dish).await;
        }
    };
    let reading = async |_| {
        for _ in 0..50 {
            let newest = diner.document(query).await.get("orders")["nodes"][0].take();
            assert_eq!(newest["id"], newest["number"]);
        }
    };

    tokio::join!(ordering, join_all((0..4).map(reading)));
}

#[tokio::test]
async fn fragments_on_an_interface_apply_to_their_own_kind() {
    let canteen = TestCanteen::open().await;
    canteen.setmeal(&[(&canteen.dish(json!({ "price": 1 })).await, 2)], json!({ "price": 2 })).await;
    let item = "item { __typename ... on Item { price ... on Dish { x: onSale } } ... on Setmeal { price x: onSale parts { quantity } } }";

    let menu = canteen
        .anyone
        .select("menu", canteen.here(json!({})), &format!("sections {{ entries {{ {item} }} }}"))
        .await
        .ok();

    let expected = json!([{ "__typename": "Dish", "price": 1, "x": true }, { "__typename": "Setmeal", "price": 2, "x": true, "parts": [{ "quantity": 2 }] }]);
    assert_eq!(each(&menu["sections"][0]["entries"], "/item"), expected);
}

#[tokio::test]
async fn a_variable_must_fit_every_place_where_it_is_used_and_cannot_be_multiplied() {
    let canteen = TestCanteen::open().await;

    refused(
        &canteen,
        "mutation ($n: Int = 1) { guestSignIn { token } branchSetOpen(id: 1, open: $n) { __typename } }",
        "$n must be a valid Boolean",
    )
    .await;
    refused(&canteen, "query ($a: [Foo] = [1]) { __typename }", "no input type").await;

    let query = format!(
        "query ($a: ID!) {{ quote(branchId: 1, lines: {{ itemId: 1, optionIds: [{}] }}) {{ total }} }}",
        "$a ".repeat(2000)
    );
    let answer = canteen.anyone.send(json!({ "query": query, "variables": { "a": "1".repeat(100_000) } })).await;
    assert!(answer.message().contains("too large"), "{}", answer.0);
}
