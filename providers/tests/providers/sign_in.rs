use canteen_gateways::{WECHAT_SECRET, Wechat};
use canteen_providers::{
    client,
    payment::ProviderError,
    wechat::{self, App, Kind, Refused},
};
use serde_json::json;
use tokio::net::TcpListener;

use crate::support::script::Script;

async fn exchange(url: &str, secret: &str, kind: Kind, code: &str) -> Result<Result<String, Refused>, ProviderError> {
    let app = App { app_id: "wx1".into(), secret: secret.into() };
    wechat::open_id(&client().unwrap(), &url.parse().unwrap(), &app, kind, code).await
}

async fn sign_in(url: &str) -> Result<Result<String, Refused>, ProviderError> {
    exchange(url, WECHAT_SECRET, Kind::ServiceAccount, "code").await
}

#[tokio::test]
async fn a_code_works_once_and_in_its_own_app() {
    let wechat = Wechat::start().await;
    for kind in [Kind::MiniProgram, Kind::ServiceAccount] {
        let code = wechat.code_for("wx1", "o-mei");
        let smuggling = format!("{}&appid=wx2", wechat.code_for("wx2", "o-mei"));

        assert_eq!(exchange(&wechat.url, WECHAT_SECRET, kind, &code).await.unwrap().unwrap(), "o-mei");
        for bad in [code, wechat.code_for("wx2", "o-mei"), smuggling, String::new()] {
            assert_eq!(exchange(&wechat.url, WECHAT_SECRET, kind, &bad).await.unwrap(), Err(Refused::BadCode));
        }
    }
}

#[tokio::test]
async fn a_wrong_secret_is_not_the_diners_fault() {
    let wechat = Wechat::start().await;

    let error = exchange(&wechat.url, "wrong", Kind::MiniProgram, &wechat.code_for("wx1", "o-mei")).await.unwrap_err();

    assert!(error.0.starts_with("WeChat answered 40125: invalid appsecret"), "{error}");
}

#[tokio::test]
async fn refusals_come_inside_a_200() {
    let script = Script::start().await;
    for (answer, expected) in [
        (json!({ "errcode": 0, "openid": "o-mei" }), Some(Ok("o-mei".to_owned()))),
        (json!({ "errcode": 40226 }), Some(Err(Refused::Blocked))),
        (json!({ "errcode": 45011 }), Some(Err(Refused::TooOften))),
        (json!({ "openid": "o-nobody", "is_snapshotuser": 1 }), Some(Err(Refused::BadCode))),
        (json!({ "errcode": -1, "errmsg": "system busy" }), None),
        (json!({}), None),
    ] {
        script.reply(200, answer);
        assert_eq!(sign_in(&script.url).await.ok(), expected);
    }
}

#[tokio::test]
async fn an_error_is_short_and_never_holds_the_secret() {
    let (script, elsewhere) = (Script::start().await, Script::start().await);
    script.reply(200, json!({ "errcode": 40001, "errmsg": format!("bad\n{WECHAT_SECRET} ").repeat(100) }));
    script.reply(500, format!("cannot GET /?secret={WECHAT_SECRET}"));
    script.reply(200, json!({ "errcode": WECHAT_SECRET }));
    script.reply_with(302, &[("location".into(), elsewhere.url.clone())], "");
    script.reply(200, json!({ "openid": "o".repeat(2 << 20) }));
    let rude = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let hangs_up = format!("http://{}", rude.local_addr().unwrap());
    tokio::spawn(async move { drop(rude.accept().await) });

    let scripted = ["40001", "HTTP 500", "cannot be read", "HTTP 302", "too long"].map(|words| (&script.url, words));
    for (url, words) in scripted.into_iter().chain([(&hangs_up, "did not answer")]) {
        let error = format!("{:?}", sign_in(url).await.unwrap_err());
        assert!(error.contains(words) && error.len() < 250 && !error.contains(WECHAT_SECRET), "{error}");
    }
    assert!(elsewhere.seen().is_empty());
}

#[test]
fn the_address_that_gets_a_code_is_in_wechats_order() {
    assert_eq!(
        wechat::authorize_url("wx1", "https://canteen.test/in?table=7&x=y", "abc"),
        "https://open.weixin.qq.com/connect/oauth2/authorize?appid=wx1\
         &redirect_uri=https%3A%2F%2Fcanteen.test%2Fin%3Ftable%3D7%26x%3Dy\
         &response_type=code&scope=snsapi_base&state=abc#wechat_redirect"
    );
}
