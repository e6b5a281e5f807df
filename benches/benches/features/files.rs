//! Reading each format from memory, and loading a model.

use std::io::Write;
use std::sync::Arc;

use anyhow::{Context, Result};
use benches::synthetic::{Recipe, Table};
use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use parquet::data_type::DoubleType;
use parquet::file::writer::SerializedFileWriter;
use regressors::{Elm, Fit, Linear, Regressor};
use table_model::{Design, Selection, TableModel};
use tabular::Options;

type Encode = fn(&Table) -> Result<Vec<u8>>;

const FORMATS: [(&str, Encode); 7] = [
    ("csv", csv),
    ("csv.gz", gzip),
    ("arff", arff),
    ("libsvm", libsvm),
    ("npy", npy),
    ("parquet", parquet),
    ("xlsx", xlsx),
];

pub(crate) fn add(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("read");
    group.sampling_mode(SamplingMode::Flat);
    for rows in [500, 50_000] {
        let table = Recipe::dense(rows, 10).draw(0);
        group.throughput(Throughput::Elements(11 * rows as u64));
        for (name, encode) in FORMATS {
            let file = encode(&table).expect("the table can be written");
            group.bench_function(BenchmarkId::new(name, rows), |bencher| bencher.iter(|| read(&file)));
        }
    }
    group.finish();

    for (name, file) in models().expect("the fits converge") {
        criterion.bench_function(&format!("load model/{name}"), |bencher| {
            bencher.iter(|| TableModel::from_json(file.as_bytes()).expect("the file is sound"));
        });
    }
}

fn read(file: &[u8]) -> tabular::Table {
    tabular::Table::from_reader(file, &Options::default()).expect("the file is sound")
}

fn models() -> Result<[(&'static str, String); 2]> {
    let design = Design::new(read(&csv(&Recipe::dense(1000, 10).draw(0))?), &Selection::default())?;
    let save =
        |fit: Fit<_>| anyhow::Ok(TableModel::new(design.schema().clone(), fit.model, None)?.to_json()?);
    let data = design.data()?;
    Ok([
        ("linear", save(Linear::default().fit(&data)?.into_any())?),
        ("elm", save(Elm::default().fit(&data)?.into_any())?),
    ])
}

fn csv(table: &Table) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    table.write_csv(&mut file)?;
    Ok(file)
}

fn gzip(table: &Table) -> Result<Vec<u8>> {
    let mut file = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    file.write_all(&csv(table)?)?;
    Ok(file.finish()?)
}

fn arff(table: &Table) -> Result<Vec<u8>> {
    let text = String::from_utf8(csv(table)?)?;
    let (names, rows) = text.split_once('\n').context("there is no header")?;
    let attributes = String::from_iter(names.split(',').map(|name| format!("@attribute {name} numeric\n")));
    Ok(format!("@relation table\n{attributes}@data\n{rows}").into_bytes())
}

fn libsvm(table: &Table) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    for (row, y) in table.x.row_iter().zip(&table.y) {
        write!(file, "{y:.6}")?;
        (1..).zip(row.iter()).try_for_each(|(index, value)| write!(file, " {index}:{value:.6}"))?;
        writeln!(file)?;
    }
    Ok(file)
}

fn npy(table: &Table) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    table.write_npy(&mut file)?;
    Ok(file)
}

fn parquet(table: &Table) -> Result<Vec<u8>> {
    let fields = String::from_iter((0..table.columns().count()).map(|j| format!("required double c{j};")));
    let schema = parquet::schema::parser::parse_message_type(&format!("message table {{ {fields} }}"))?;
    let mut file = SerializedFileWriter::new(Vec::new(), Arc::new(schema), Arc::default())?;
    let mut rows = file.next_row_group()?;
    for values in table.columns() {
        let mut column = rows.next_column()?.context("the schema is too short")?;
        column.typed::<DoubleType>().write_batch(values, None, None)?;
        column.close()?;
    }
    rows.close()?;
    Ok(file.into_inner()?)
}

fn xlsx(table: &Table) -> Result<Vec<u8>> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_column_matrix(
        0,
        0,
        table.columns().map(|column| column.iter().copied()),
    )?;
    Ok(workbook.save_to_buffer()?)
}
