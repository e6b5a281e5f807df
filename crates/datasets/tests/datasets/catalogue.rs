use datasets::{Loader, catalogue::*};

use crate::mean_and_deviation;

/// The catalogue's digests come from reading the same files with pandas and scikit-learn.
#[test]
#[ignore = "needs the benchmark files in HALFQUAD_DATA"]
fn every_public_set_loads_with_its_known_target() {
    let loader = Loader::new().folder(std::env::var_os("HALFQUAD_DATA").unwrap());
    for (benchmark, mean, deviation) in [
        (BOSTON_HOUSING, 22.533, 9.197),
        (AIR_QUALITY, 39.485, 51.216),
        (AUTO_MPG, 23.446, 7.805),
        (TRIAZINES, 0.2777, 0.2535),
        (TRIAZINES_ACTIVITY, 0.6519, 0.1577),
        (BODYFAT, 19.151, 8.369),
        (PYRIM, 0.1721, 0.1548),
        (PYRIM_ACTIVITY, 0.6593, 0.1283),
        (SERVO, 1.3897, 1.5596),
        (BIKE_SHARING, 4504.3, 1937.2),
        (BALLOON, -0.0475, 0.1517),
        (NO2, 3.6984, 0.7506),
        (AIRFOIL, 124.84, 6.899),
        (ENERGY, 22.307, 10.090),
        (RED_WINE, 5.636, 0.808),
        (WHITE_WINE, 5.878, 0.886),
        (ABALONE, 9.934, 3.224),
        (BODYFAT_WITHOUT_DENSITY, 19.151, 8.369),
        (BUILDING, 0.4506, 0.1049),
        (BODYFAT_DENSITY, 1.0556, 0.0190),
        (CALIFORNIA, 206_856.0, 115_396.0),
        (CPUSMALL, 83.969, 18.402),
        (HOUSING_SCALED, 22.533, 9.197),
        (MG, 0.9301, 0.2264),
    ] {
        let found = mean_and_deviation(&loader.load(&benchmark).unwrap().targets);
        let error = (found.0 / mean - 1.0).abs().max((found.1 / deviation - 1.0).abs());
        assert!(error < 2e-3, "{}: {found:?}", benchmark.name);
    }
}

#[test]
fn a_matlab_set_says_how_to_export_it_and_loads_once_supplied() {
    let folder = tempfile::tempdir().unwrap();
    let loader = Loader::new().folder(folder.path());
    let error = loader.load(&SIMPLEFIT).unwrap_err();
    assert!(error.is_unavailable() && error.to_string().contains("[x, t] = simplefit_dataset;"));

    let rows: String = (0..94).map(|x| format!("{x},{}\n", x * x)).collect();
    std::fs::write(folder.path().join("simplefit.csv"), rows).unwrap();
    let data = loader.load(&SIMPLEFIT).unwrap();
    assert_eq!((data.row(93), data.targets[93]), (&[93.0][..], 8649.0));
}
