//! The papers' benchmark files, as they are published.

use std::fs;
use std::path::PathBuf;

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::folder::{Folder, numbers};

pub(crate) fn benchmark(file: &str) -> Vec<u8> {
    fs::read(PathBuf::from(std::env::var_os("HALFQUAD_DATA").unwrap()).join(file)).unwrap()
}

#[test]
#[ignore = "needs the benchmark files in HALFQUAD_DATA"]
fn every_file_fits_as_it_is() {
    let folder = Folder::new();
    for (file, flags, rows) in [
        ("AirQualityUCI.csv", "--target RH", 9357),
        ("AirQualityUCI.csv", "--target RH --missing -200", 827),
        ("ENB2012_data.xlsx", "--target Y1 --ignore Y2", 768),
        ("abalone.data", "", 4177),
        ("airfoil_self_noise.dat", "", 1503),
        ("auto-mpg.data", "--target x1", 392),
        ("balloon.arff", "", 2001),
        ("bodyfat.arff", "", 252),
        ("building1.dt", "--target x15 --ignore x16,x17", 4208),
        ("cal.housing.arff", "", 20_640),
        ("cpusmall", "", 8192),
        ("day.csv", "", 731),
        ("housing.data", "", 506),
        ("housing_scale", "", 506),
        ("mg_scale", "", 1385),
        ("no2.arff", "", 500),
        ("pyrim.arff", "", 74),
        ("servo.data", "", 167),
        ("triazines.arff", "", 186),
        ("winequality-red.csv", "", 1599),
        ("winequality-white.csv", "", 4898),
    ] {
        folder.write(file, benchmark(file));
        assert_eq!(folder.json(&format!("fit {file} {flags} -o m.json"))["rows"], rows, "{file}");
        let predicted = folder.predictions("m.json", file).iter().filter(|value| value.is_finite()).count();
        assert!(predicted >= rows, "{file}");
    }
}

#[test]
#[ignore = "needs the benchmark files in HALFQUAD_DATA"]
fn robust_models_beat_least_squares_when_a_fifth_of_the_labels_are_wrong() {
    let folder = Folder::new();
    for (file, target_sd) in
        [("housing.data", 9.2), ("airfoil_self_noise.dat", 6.9), ("winequality-red.csv", 0.81)]
    {
        let text = String::from_utf8(benchmark(file)).unwrap().replace(';', " ");
        let parse =
            |line: &str| line.split_whitespace().map(|cell| cell.parse().ok()).collect::<Option<Vec<f64>>>();
        let (mut rows, mut random) =
            (Vec::from_iter(text.lines().filter_map(parse)), ChaCha8Rng::seed_from_u64(0));
        rows.shuffle(&mut random);
        let test = rows.split_off(rows.len() * 4 / 5);
        for row in rows.iter_mut().step_by(5) {
            *row.last_mut().unwrap() += target_sd * random.random_range(2.0..8.0);
        }
        for (name, rows) in [("train", &rows), ("test", &test)] {
            let line = |row: &Vec<f64>| Vec::from_iter(row.iter().map(f64::to_string)).join(",") + "\n";
            folder.write(name, String::from_iter(rows.iter().map(line)));
        }
        let error = |flags: &str| {
            folder.run(&format!("fit train {flags} -o m.json"));
            let pairs = folder.predictions("m.json", "test").into_iter().zip(&test);
            pairs.map(|(prediction, row)| (prediction - row.last().unwrap()).abs()).sum::<f64>()
                / test.len() as f64
        };
        let least_squares = error("--loss squared");
        for flags in ["--loss huber", "--model relf", "--model l1-acelm", ""] {
            let robust = error(flags);
            println!("{file} {flags}: test MAE {robust:.3}, least squares {least_squares:.3}");
            assert!(robust < least_squares, "{file} {flags}");
        }
    }
}

/// A few building shapes make its curve a staircase, which an MM-estimate takes for groups of outliers.
#[test]
#[ignore = "needs the benchmark files in HALFQUAD_DATA"]
fn the_default_keeps_up_with_huber_on_the_energy_set() {
    let folder = Folder::new();
    folder.write("energy.xlsx", benchmark("ENB2012_data.xlsx"));
    let scores =
        folder.run("evaluate energy.xlsx --target Y1 --ignore Y2 --metric mae --models linear,huber");
    assert!(numbers(&scores, "linear")[0] < 1.05 * numbers(&scores, "huber")[0], "{scores}");
}
