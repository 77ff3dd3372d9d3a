//! Reports: their page, their files, and text that must stay text.

use std::fs;

use retrograde::report::{Cell, Plot, Report, Scale, Table};
use tempfile::TempDir;

fn sample() -> Report {
    let mut table = Table::new(["name", "count", "share"]).saved_as("rows", "Some rows");
    table.row(["<script>alert(1)</script>".into(), u128::MAX.into(), 2.5e-22.into()]);
    let plot = Plot::stacked_bars("../plies", "Ply", "Positions")
        .series("win", (0..15).map(|ply| (f64::from(ply), 3f64.powi(ply))))
        .series("a < b", (0..15).map(|ply| (f64::from(ply), 2.8f64.powi(ply))));
    let mut report = Report::new("A & B");
    report.section("Rows").paragraph("See `<b>`.").table(table).plot(plot).summary(&[1, 2]);
    report
}

#[test]
fn the_page_stands_alone_and_keeps_text_as_text() {
    let page = sample().html();
    for wanted in
        ["<h1>A &amp; B</h1>", "<code>&lt;b&gt;</code>", "340,282,366,920", "2.5000e-22", "a &lt; b"]
    {
        assert!(page.contains(wanted), "{wanted}");
    }
    assert_eq!(page.matches("<svg").count(), 2);
    assert!(["<script", "href=", "src=", "url("].iter().all(|outside| !page.contains(outside)));
}

#[test]
fn text_never_becomes_a_formula() {
    let mut table = Table::new(["=head", "number"]);
    for text in ["=1+1", " @SUM(A1)", "\t-2", "+a,\"b\"", "3@b2"] {
        table.row([text.into(), Cell::Number(-0.5)]);
    }
    assert_eq!(
        table.csv(),
        "'=head,number\n'=1+1,-0.5\n' @SUM(A1),-0.5\n'\t-2,-0.5\n\"'+a,\"\"b\"\"\",-0.5\n3@b2,-0.5\n"
    );
}

#[test]
fn writing_replaces_only_the_reports_own_files() {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("notes.csv"), "mine").unwrap();
    fs::write(path("rows.csv"), "old").unwrap();
    fs::create_dir(path("report.html")).unwrap();
    assert!(sample().write_to(&folder).unwrap_err().to_string().contains("report.html"));
    assert_eq!(fs::read_to_string(path("rows.csv")).unwrap(), "old", "a failure changes nothing");

    fs::remove_dir(path("report.html")).unwrap();
    let cancelled = retrograde::Job::new();
    cancelled.cancel();
    assert!(sample().write_as_job(folder.path(), &cancelled).is_err());
    assert_eq!(fs::read_to_string(path("rows.csv")).unwrap(), "old", "nor does an interruption");

    assert_eq!(sample().write_to(&folder).unwrap(), path("report.html"));
    let mut names: Vec<_> = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    let plots = ["---plies-linear.png", "---plies-linear.svg", "---plies-log.png", "---plies-log.svg"];
    assert_eq!(names, [plots, ["notes.csv", "report.html", "rows.csv", "summary.json"]].concat());
    assert_eq!(fs::read_to_string(path("notes.csv")).unwrap(), "mine");
    assert!(fs::read_to_string(path("rows.csv")).unwrap().ends_with(&format!(",{},2.5e-22\n", u128::MAX)));
    assert!(fs::read(path(plots[0])).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_bar_at_a_negative_score_is_drawn() {
    let drawn = |losses: f64| {
        Plot::bars("scores", "x", "y").series("live", [(-2.0, losses), (2.0, 9.0)]).svg(Scale::Linear)
    };
    assert_ne!(drawn(3.0), drawn(6.0));
}

#[test]
fn any_values_can_be_plotted() {
    let mut random = fastrand::Rng::with_seed(1);
    let values = [0.0, 1.0, 2.0, 17.0, 0.3, 1e-200, 4e21, 1e250, -1.0, f64::NAN, f64::INFINITY];
    for _ in 0..100 {
        let kinds = [Plot::bars, Plot::stacked_bars, Plot::scatter, |name: &str, x: &str, y: &str| {
            Plot::histogram(name, x, y, 0.1)
        }];
        let mut plot = random.choice(kinds).unwrap()("plot", "x", "y");
        for _ in 0..random.usize(0..5) {
            let count = random.usize(0..4);
            let mut value = || random.choice(values).unwrap();
            plot = plot.series("series", (0..count).map(|_| (value(), value())));
        }
        let plot = if random.bool() { plot.in_panels(random.usize(0..6)) } else { plot };
        for scale in [Scale::Linear, Scale::Logarithmic] {
            let svg = plot.svg(scale);
            assert!(svg.ends_with("</svg>\n") && !svg.contains("NaN") && !svg.contains("inf"), "{plot:?}");
        }
    }
}

#[test]
fn numbers_show_five_significant_digits() {
    let mut table = Table::new(["x"]);
    for number in [0.0, 0.999_999_9, 0.031_674_9, 12_345.6, 99_999.9, 6.7353e-10] {
        table.row([number.into()]);
    }
    let shown = table.text().split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(shown, "x 0 1.0000 0.031675 12346 1.0000e5 6.7353e-10");
}
