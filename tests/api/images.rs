//! Uploading pictures.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::support::*;

/// A JPEG with a comment, standing in for what a camera adds.
pub fn photograph(width: u32, height: u32) -> Vec<u8> {
    let mut jpeg = std::io::Cursor::new(Vec::new());
    let picture = image::RgbImage::from_fn(width, height, |x, y| image::Rgb([x as u8, y as u8, 0]));
    picture.write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
    [&jpeg.get_ref()[..2], b"\xff\xfe\x00\x0ataken at", &jpeg.get_ref()[2..]].concat()
}

#[tokio::test]
async fn a_picture_is_resized_stripped_and_served_after_a_restart() {
    let mut canteen = TestCanteen::open().await;
    let image = canteen.manager.upload("imageUpload", json!({}), photograph(1600, 80)).await.get("image");
    let dish = canteen.dish(json!({ "imageUrl": image["url"] })).await;

    canteen.restart().await;

    assert_eq!(json!([image["width"], image["height"]]), json!([1280, 64]));
    let thumbnail = canteen.anyone.select("dish", dish, "thumbnailUrl").await.get("thumbnailUrl");
    for (url, width) in [(&image["url"], 1280), (&thumbnail, 320)] {
        let response = canteen.anyone.fetch(url).await;
        assert_eq!(response.headers()["content-type"], "image/jpeg");
        assert!(response.headers()["cache-control"].to_str().unwrap().contains("immutable"));
        let bytes = response.bytes().await.unwrap();
        assert_eq!(image::load_from_memory(&bytes).unwrap().width(), width);
        assert!(!bytes.windows(8).any(|window| window == b"taken at"));
    }
    assert_eq!(canteen.manager.upload("imageUpload", json!({}), photograph(1600, 80)).await.get("image"), image);
    for name in [&format!("{}.jpg", "0".repeat(32)), "..%2F..%2Fcanteen.db", "x.svg"] {
        assert_eq!(canteen.anyone.fetch(&json!(format!("/images/{name}"))).await.status(), 404);
    }
}

#[tokio::test]
async fn a_file_is_judged_by_its_content_and_its_size() {
    let canteen = TestCanteen::open().await;
    let upload = async |file: Vec<u8>| canteen.manager.upload("imageUpload", json!({}), file).await;
    let mut bomb = photograph(8, 8);
    let size = bomb.windows(2).position(|marker| marker == b"\xff\xc0").unwrap() + 5;
    bomb[size..size + 4].copy_from_slice(&[0x3f, 0, 0x3f, 0]);

    for file in [
        b"<svg xmlns='http://www.w3.org/2000/svg'><script/></svg>".to_vec(),
        Vec::new(),
        photograph(8, 8)[..40].to_vec(),
    ] {
        assert_eq!(upload(file).await.outcome(), "INVALID_INPUT file");
    }
    assert_eq!(upload(bomb).await.message(), "The picture has more than 50 million pixels.");
    assert_eq!(upload(vec![0; (10 << 20) + 1]).await.message(), "The file is over 10485760 bytes.");
    assert_eq!(canteen.manager.call("imageUpload", json!({ "file": "0" })).await.code(), "BAD_REQUEST");
}

#[tokio::test]
async fn a_multipart_request_that_breaks_the_specification_is_refused() {
    let canteen = TestCanteen::open().await;
    let operations = request("imageUpload", json!({ "file": null }), "").to_string();
    let (good, file) = (("operations", &*operations), ("0", "bytes"));

    for parts in [
        vec![good, file],
        vec![good, ("map", r#"{"0": ["variables.file"]}"#)],
        vec![good, ("map", r#"{"0": ["query"]}"#), file],
        vec![good, ("map", r#"{"0": ["variables.other"]}"#), file],
        vec![good, ("map", r#"{"0": ["variables.file"]}"#), file, ("1", "more")],
        vec![("operations", "["), ("map", "{}")],
    ] {
        let form =
            parts.iter().fold(reqwest::multipart::Form::new(), |form, (name, text)| form.text(*name, text.to_string()));
        let request =
            canteen.manager.http.post(canteen.manager.url()).bearer_auth(canteen.manager.token.as_ref().unwrap());
        assert_eq!(request.multipart(form).send().await.unwrap().status(), 400, "{parts:?}");
    }
}

/// The settings of a bucket, which has a host of its own under `endpoint` unless path style is asked for.
pub fn in_bucket(storage: &TestStorage, endpoint: &str, more: &[(&str, &str)]) -> tokio::process::Command {
    let mut command = Process::usual_command(storage);
    command.env("CANTEEN_S3_ENDPOINT", endpoint).env("CANTEEN_S3_BUCKET", "menus");
    command.envs(["CANTEEN_S3_ACCESS_KEY_ID", "CANTEEN_S3_SECRET_ACCESS_KEY"].map(|name| (name, "canteen")));
    command.envs(more.iter().copied());
    command
}

#[tokio::test]
async fn by_default_a_bucket_is_addressed_and_sent_to_as_aliyun_requires() {
    let (storage, listener) = (TestStorage::new().await, tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap());
    let (proxy, seen) = (format!("http://{}", listener.local_addr().unwrap()), Arc::new(Mutex::new(Vec::new())));
    let note = seen.clone();
    let record = async move |request: axum::extract::Request| {
        note.lock().push((request.uri().to_string(), request.headers().clone()));
        [("etag", "\"1\"")]
    };
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(record)).into_future());
    let settings = [("http_proxy", &*proxy), ("CANTEEN_S3_PUBLIC_URL", "https://cdn.example/")];
    let server = Process::start(&mut in_bucket(&storage, "http://s3.test", &settings)).await;
    let admin = Caller::anonymous(&server.origin).staff("admin").await;

    let url = admin.upload("imageUpload", json!({}), photograph(8, 8)).await.get("image")["url"].take();

    let (uri, headers) = seen.lock()[0].clone();
    let path = url.as_str().unwrap();
    assert_eq!(uri, format!("http://menus.s3.test{path}"));
    assert_eq!((headers["x-amz-content-sha256"].len(), headers.get("content-encoding")), (64, None));
    assert_eq!(admin.fetch(&url).await.headers()["location"], format!("https://cdn.example{path}"));
}
