//! The CSV files that aula bundles, as text. `aula::data` loads them as datasets.
//!
#![doc = include_str!("../README.md")]

/// `garage.csv`: 1,000 homes, by area and whether they have a garage.
pub const GARAGE: &str = include_str!("../garage.csv");

/// `vehicle.csv`: 1,000 customers, by income, age and whether they buy a vehicle.
pub const VEHICLE: &str = include_str!("../vehicle.csv");

/// `diabetes.csv`: 442 patients, by ten measurements and the disease's progression a year later.
pub const DIABETES: &str = include_str!("../diabetes.csv");

/// `breast_cancer.csv`: 569 tumours, by thirty measurements and their diagnosis.
pub const BREAST_CANCER: &str = include_str!("../breast_cancer.csv");
