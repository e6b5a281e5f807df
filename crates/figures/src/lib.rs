//! Charts as SVG, and reports as self-contained HTML pages.
//!
//! Any numbers can be drawn: values that are not finite are left out, and a million points make a small file.
//! Any text can be shown: it never becomes markup.
//!
//! ```
//! use figures::{Cell, Chart, Page, Series, Table, Verdict};
//!
//! let observed = [(1.0, 2.1), (2.0, 3.9), (3.0, 40.0), (4.0, 8.2)];
//! let figure = Chart::new("A robust line", "dose (mg)", "response")
//!     .with(Series::points("observed", observed))
//!     .with(Series::straight("fitted", 0.0, 2.0))
//!     .draw()?;
//! assert!(figure.svg().starts_with("<svg"));
//!
//! let mut table = Table::new(["Quantity", "Value", "Verdict"]);
//! table.row(["slope".into(), Cell::beside(2.003, 2.0), Cell::badge(Verdict::Good, "reproduced")]);
//!
//! let mut page = Page::new("Dose <-> response");
//! page.section("Fit").figure(&figure, "One of the four rows is wrong.").table(&table);
//! assert!(page.html().contains("Dose &lt;-&gt; response"));
//! # Ok::<(), figures::DrawError>(())
//! ```

mod canvas;
mod chart;
mod critical_difference;
mod page;
mod palette;
mod text;

pub use canvas::{DrawError, Figure};
pub use chart::{Chart, Scale, Series, grid};
pub use critical_difference::critical_difference_diagram;
pub use page::{Cell, Page, Table, Verdict};
pub use palette::Colour;
pub use text::number;
