//! The GraphQL multipart request specification, for one operation with one file.

use std::{collections::HashMap, sync::Arc};

use axum::body::Body;
use canteen_domain::limits::UPLOAD_BYTES;
use canteen_graphql::Files;
use multer::{Constraints, Multipart, SizeLimit};
use serde_json::Value;

use super::BODY_BYTES;

pub const WHOLE_BYTES: u64 = (UPLOAD_BYTES + BODY_BYTES) as u64;

pub enum Unreadable {
    TooLarge,
    Malformed(String),
}

impl From<multer::Error> for Unreadable {
    fn from(error: multer::Error) -> Self {
        match error {
            multer::Error::FieldSizeExceeded { .. } | multer::Error::StreamSizeExceeded { .. } => Self::TooLarge,
            multer::Error::StreamReadFailed(cause) => {
                cause.downcast::<multer::Error>().map_or_else(malformed, |inner| (*inner).into())
            }
            other => malformed(other),
        }
    }
}

fn malformed(cause: impl ToString) -> Unreadable {
    Unreadable::Malformed(cause.to_string())
}

/// The request as JSON, with the file's name wherever the map puts the file, and the file.
pub async fn read(body: Body, boundary: String) -> Result<(Vec<u8>, Files), Unreadable> {
    let json = BODY_BYTES as u64;
    let limits = SizeLimit::new()
        .whole_stream(WHOLE_BYTES)
        .per_field(UPLOAD_BYTES as u64)
        .for_field("operations", json)
        .for_field("map", json);
    let mut parts =
        Multipart::with_constraints(body.into_data_stream(), boundary, Constraints::new().size_limit(limits));
    let mut fields = HashMap::new();
    while let Some(part) = parts.next_field().await? {
        let name = part.name().unwrap_or_default().to_owned();
        if fields.insert(name, part.bytes().await?).is_some() || fields.len() > 3 {
            return Err(malformed("it takes the parts operations and map, and one file"));
        }
    }
    let mut take = |name| fields.remove(name).ok_or_else(|| malformed(format_args!("the part {name} is missing")));
    let mut request: Value = serde_json::from_slice(&take("operations")?).map_err(malformed)?;
    let map: HashMap<String, Vec<String>> = serde_json::from_slice(&take("map")?).map_err(malformed)?;
    for (name, paths) in map {
        let ([path], true) = (&paths[..], fields.contains_key(&name)) else {
            return Err(malformed("the map must give the file one place"));
        };
        let place =
            request.pointer_mut(&format!("/{}", path.replace('.', "/"))).filter(|_| path.starts_with("variables."));
        *place.ok_or_else(|| malformed("the map names no variable of the operation"))? = name.into();
    }
    Ok((request.to_string().into(), Some(Arc::new(fields))))
}
