//! Every benchmark set, under the name that the papers' tables give it.

use super::Target::{Column, Last};
use super::{Benchmark, Source, Target, sources};

/// The sets of L1-ACELM's Tables 3–6, in their order.
pub const L1_ACELM: [Benchmark; 10] =
    [BOSTON_HOUSING, AIR_QUALITY, AUTO_MPG, TRIAZINES, BODYFAT, PYRIM, SERVO, BIKE_SHARING, BALLOON, NO2];

/// The sets of RELF's Tables 5–8, in their order. The last three come only with MATLAB.
pub const RELF_TABLE_5: [Benchmark; 10] = [
    AIRFOIL,
    ENERGY,
    RED_WINE,
    WHITE_WINE,
    ABALONE,
    BODYFAT_WITHOUT_DENSITY,
    BUILDING,
    ENGINE,
    VINYL,
    SIMPLEFIT,
];

/// The sets of RELF's Table 9 and Figure 7, in their order.
pub const RELF_TABLE_9: [Benchmark; 6] = [BODYFAT_DENSITY, ABALONE, CALIFORNIA, CPUSMALL, HOUSING_SCALED, MG];

/// The sets on which the default ELM's accuracy is measured.
pub const ACCURACY: [Benchmark; 10] =
    [BOSTON_HOUSING, AUTO_MPG, AIRFOIL, ENERGY, ABALONE, RED_WINE, NO2, MG, CPUSMALL, CALIFORNIA];

const fn published(
    name: &'static str,
    source: Source,
    target: Target,
    ignored: &'static [usize],
    shape: (usize, usize),
    digest: &'static str,
) -> Benchmark {
    Benchmark { name, source, target, ignored, shape: Some(shape), digest: Some(digest) }
}

const fn supplied(name: &'static str, source: Source, shape: Option<(usize, usize)>) -> Benchmark {
    Benchmark { name, source, target: Last, ignored: &[], shape, digest: None }
}

/// Median house value by district.
pub const BOSTON_HOUSING: Benchmark =
    published("Boston Housing", sources::HOUSING, Last, &[], (506, 13), "a452688f7de3e21b");

/// Relative humidity. The missing-value code −200 stays in as a number, as L1-ACELM's errors imply.
pub const AIR_QUALITY: Benchmark =
    published("Air Quality", sources::AIR_QUALITY, Column(13), &[0, 1], (9357, 12), "9ecffc9a9ebc167d");

/// Miles per gallon, without the car's name and the six rows that lack a horsepower.
pub const AUTO_MPG: Benchmark =
    published("AutoMPG", sources::AUTO_MPG, Column(0), &[8], (392, 7), "1d1cf0bb70fb3052");

/// The last attribute, `p6_branch`, with `activity` as a feature: the target that fits L1-ACELM's errors.
pub const TRIAZINES: Benchmark =
    published("Triazines", sources::TRIAZINES, Column(59), &[], (186, 60), "18cf3b90a7ab91fb");

/// Triazines with its usual target.
pub const TRIAZINES_ACTIVITY: Benchmark =
    published("Triazines (activity)", sources::TRIAZINES, Last, &[], (186, 60), "8e8194b6cb522e5d");

/// Percent fat as in L1-ACELM, where the density, from which it is computed, is a feature.
pub const BODYFAT: Benchmark =
    published("Bodyfat", sources::BODYFAT, Column(1), &[], (252, 14), "4a84a831db481e41");

/// The last attribute, `p3_sigma`, with `activity` as a feature: the target that fits L1-ACELM's errors.
pub const PYRIM: Benchmark =
    published("Pyrim", sources::PYRIM, Column(26), &[], (74, 27), "d7ef75783d3af4e2");

/// Pyrim with its usual target.
pub const PYRIM_ACTIVITY: Benchmark =
    published("Pyrim (activity)", sources::PYRIM, Last, &[], (74, 27), "9c47db7797d6fe30");

/// Rise time of a servomechanism.
pub const SERVO: Benchmark = published("Servo", sources::SERVO, Last, &[], (167, 4), "45223807d5e33aa5");

/// Daily rentals. As in L1-ACELM, the two counts that add up to the target are features.
pub const BIKE_SHARING: Benchmark =
    published("Bike Sharing", sources::BIKE_SHARING, Last, &[0, 1], (731, 13), "842f0aacf7a0fd65");

/// Detrended radiation, from the raw reading.
pub const BALLOON: Benchmark =
    published("Balloon", sources::BALLOON, Last, &[0], (2001, 1), "3136d40ed1855447");

/// Log concentration of NO₂ at a road in Oslo.
pub const NO2: Benchmark = published("NO2", sources::NO2, Column(0), &[], (500, 7), "f06434e8ab26105b");

/// Sound pressure level.
pub const AIRFOIL: Benchmark =
    published("Airfoil self-noise", sources::AIRFOIL, Last, &[], (1503, 5), "c81f5682ec4c6190");

/// Heating load; the cooling load is left out.
pub const ENERGY: Benchmark =
    published("Energy Efficient", sources::ENERGY, Column(8), &[9], (768, 8), "e4e5aa01d223560a");

/// Tasters' rating.
pub const RED_WINE: Benchmark =
    published("Red Wine Quality", sources::RED_WINE, Last, &[], (1599, 11), "ab3b807dc4b7b8ef");

/// Tasters' rating.
pub const WHITE_WINE: Benchmark =
    published("White Wine Quality", sources::WHITE_WINE, Last, &[], (4898, 11), "58b947ed608386a1");

/// Rings of the shell.
pub const ABALONE: Benchmark =
    published("Abalone", sources::ABALONE, Last, &[], (4177, 8), "8c246e9ca1035666");

/// Percent fat from the 13 body measurements, as in RELF's Table 5.
pub const BODYFAT_WITHOUT_DENSITY: Benchmark =
    published("Bodyfat", sources::BODYFAT, Column(1), &[0], (252, 13), "c49025fca8866be6");

/// Electricity use, the first of three outputs. RELF does not say which it took.
pub const BUILDING: Benchmark =
    published("Building", sources::BUILDING, Column(14), &[15, 16], (4208, 14), "e0f7fc3455e4b056");

/// Body density, with percent fat as a feature, as in RELF's Table 9.
pub const BODYFAT_DENSITY: Benchmark =
    published("BodyFat", sources::BODYFAT, Column(0), &[], (252, 14), "bdff8b178146886c");

/// Median house value by Californian block group.
pub const CALIFORNIA: Benchmark =
    published("Cadata", sources::CALIFORNIA, Last, &[], (20640, 8), "a0e1a69ae03f410b");

/// Share of time that the processors run in user mode.
pub const CPUSMALL: Benchmark =
    published("Cpusmall", sources::CPUSMALL, Last, &[], (8192, 12), "0fcaa5613637e870");

/// Boston Housing with its features scaled to [−1, 1].
pub const HOUSING_SCALED: Benchmark =
    published("Housing", sources::HOUSING_SCALED, Last, &[], (506, 13), "6781924a803c60d4");

/// The Mackey-Glass series, with its features scaled to [−1, 1].
pub const MG: Benchmark = published("Mg", sources::MG, Last, &[], (1385, 6), "5123ea1a099033ed");

/// Torque, the first of two outputs. RELF does not say which it took.
pub const ENGINE: Benchmark =
    supplied("Engine", sources::matlab("engine.csv", "engine_dataset"), Some((1199, 2)));

/// Any shape is taken: RELF lists 506 × 13, but MATLAB's set is 68308 × 16.
pub const VINYL: Benchmark = supplied("Vinyl", sources::matlab("vinyl.csv", "vinyl_dataset"), None);

/// A smooth curve of one input.
pub const SIMPLEFIT: Benchmark =
    supplied("Simplefit", sources::matlab("simplefit.csv", "simplefit_dataset"), Some((94, 1)));
