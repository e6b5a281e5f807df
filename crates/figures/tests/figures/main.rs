//! Figures are read back with an XML parser, and judged by what a reader would see.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod charts;
mod text;

use figures::Figure;
use roxmltree::Document;

fn texts(figure: &Figure) -> Vec<String> {
    let document = Document::parse(figure.svg()).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().trim().to_owned()).collect()
}

/// The two numeric attributes of each element with this tag.
fn pairs(figure: &Figure, tag: &str, names: [&str; 2]) -> Vec<[f64; 2]> {
    let document = Document::parse(figure.svg()).unwrap();
    let nodes = document.descendants().filter(|node| node.has_tag_name(tag));
    nodes.map(|node| names.map(|name| node.attribute(name).unwrap().parse().unwrap())).collect()
}

/// Where the tick with this label stands.
fn tick(figure: &Figure, label: &str) -> [f64; 2] {
    pairs(figure, "text", ["x", "y"])[texts(figure).iter().position(|text| text == label).unwrap()]
}
