//! Uploads in a real S3 server, which checks every signature. `scripts/test s3` runs this.

use crate::{
    images::{in_bucket, photograph},
    support::*,
};

#[tokio::test]
#[ignore = "starts a server of its own"]
async fn what_one_server_stores_another_serves_and_a_lost_bucket_costs_only_pictures() {
    let (mut s3, storage) = (Service::new("seaweedfs").await, TestStorage::new().await);
    let path_style = ("CANTEEN_S3_ADDRESSING", "path");
    // As a proxy it is reached under any host name.
    let by_host = Process::start(&mut in_bucket(&storage, "http://s3.test", &[("http_proxy", &s3.url)])).await;
    let settings = [("http_proxy", &*s3.url), ("CANTEEN_S3_ADDRESSING", "domain")];
    let by_domain = Process::start(&mut in_bucket(&storage, "http://menus.s3.test", &settings)).await;
    let by_path = Process::start(&mut in_bucket(&storage, &s3.url, &[path_style])).await;
    let wrong_key =
        Process::start(&mut in_bucket(&storage, &s3.url, &[path_style, ("CANTEEN_S3_SECRET_ACCESS_KEY", "wrong")]))
            .await;
    let admin = Caller::anonymous(&by_host.origin).staff("admin").await;
    let upload = async |server: &Process, width| {
        admin.at(&server.origin).upload("imageUpload", json!({}), photograph(width, 8)).await
    };
    eventually("the bucket takes writes", async || upload(&by_path, 8).await.code() == "OK").await;

    for (from, to, width) in [(&by_host, &by_path, 16), (&by_path, &by_domain, 24), (&by_domain, &by_host, 28)] {
        let url = upload(from, width).await.get("image")["url"].take();
        let bytes = admin.at(&to.origin).fetch(&url).await.bytes().await.unwrap();
        assert_eq!(image::load_from_memory(&bytes).unwrap().width(), width);
    }

    let missing = json!(format!("/images/{}.jpg", "0".repeat(32)));
    assert_eq!(admin.fetch(&missing).await.status(), 404);
    assert_eq!(upload(&wrong_key, 32).await.code(), "UNAVAILABLE");
    assert!(!storage.storage.data_dir.join("uploads").exists());
    s3.kill().await;
    assert_eq!(
        (&*upload(&by_path, 40).await.code(), admin.fetch(&missing).await.status().as_u16()),
        ("UNAVAILABLE", 503)
    );
    assert!(admin.is_signed_in().await);
}
