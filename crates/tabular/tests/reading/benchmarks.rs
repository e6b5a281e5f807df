//! The papers' benchmark files, as their homes serve them.

use std::path::PathBuf;

use tabular::{Options, Table};

/// File, rows, columns, a target, and its mean as computed outside this project.
const FILES: &[(&str, usize, usize, &str, f64)] = &[
    ("AirQualityUCI.csv", 9357, 15, "RH", 39.485),
    #[cfg(feature = "xlsx")]
    ("ENB2012_data.xlsx", 768, 10, "Y1", 22.307),
    ("abalone.data", 4177, 9, "x9", 9.934),
    ("airfoil_self_noise.dat", 1503, 6, "x6", 124.84),
    ("auto-mpg.data", 398, 9, "x1", 23.515),
    ("balloon.arff", 2001, 3, "residual", -0.0475),
    ("bodyfat.arff", 252, 15, "Percent body fat from Siris (1956) equation", 19.151),
    ("building1.dt", 4208, 17, "x15", 0.4506),
    ("cal.housing.arff", 20640, 9, "medianHouseValue", 206856.0),
    ("cpusmall", 8192, 13, "label", 83.969),
    ("day.csv", 731, 16, "cnt", 4504.3),
    ("housing.data", 506, 14, "x14", 22.533),
    ("housing_scale", 506, 14, "label", 22.533),
    ("mg_scale", 1385, 7, "label", 0.9301),
    ("no2.arff", 500, 8, "no2_concentration", 3.6984),
    ("pyrim.arff", 74, 28, "activity", 0.6593),
    ("servo.data", 167, 5, "x5", 1.3897),
    ("triazines.arff", 186, 61, "activity", 0.6519),
    ("winequality-red.csv", 1599, 12, "quality", 5.636),
    ("winequality-white.csv", 4898, 12, "quality", 5.878),
];

#[test]
#[ignore = "needs the benchmark files in HALFQUAD_DATA"]
fn every_file_reads_as_it_is() {
    let folder = PathBuf::from(std::env::var_os("HALFQUAD_DATA").unwrap());
    for &(file, rows, columns, target, mean) in FILES {
        let table = Table::from_path(folder.join(file), &Options::default()).unwrap();
        assert_eq!((table.rows(), table.columns().len()), (rows, columns), "{file}");
        assert!(table.columns().iter().all(|column| column.values().is_ok()), "{file}");
        let found = table.column(target).unwrap().numbers().unwrap().iter().sum::<f64>() / rows as f64;
        assert!((found / mean - 1.0).abs() < 1e-3, "{file}: {found}");
    }
}
