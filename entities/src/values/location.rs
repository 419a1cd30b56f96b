use async_graphql::{InputObject, SimpleObject};
use serde::{Deserialize, Serialize};

const EARTH_RADIUS_METRES: f64 = 6_371_008.8;

/// A point on the map. Use one map for a branch and its diners: China's (GCJ-02) lie hundreds of metres off GPS.
#[derive(Clone, Copy, Debug, PartialEq, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "LocationInput")]
pub struct Location {
    /// In degrees north.
    pub latitude: f64,
    /// In degrees east.
    pub longitude: f64,
}

impl Location {
    /// Along a great circle.
    pub fn metres_to(self, other: Self) -> f64 {
        let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
        let narrowing = self.latitude.to_radians().cos() * other.latitude.to_radians().cos();
        let angle = haversine(other.latitude - self.latitude) + narrowing * haversine(other.longitude - self.longitude);
        2.0 * EARTH_RADIUS_METRES * angle.min(1.0).sqrt().asin()
    }
}
