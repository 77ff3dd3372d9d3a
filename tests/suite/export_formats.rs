//! What `export` writes for each name of a file.

use std::fs::{self, File};
use std::io::{Read, read_to_string};

use crate::support::User;

const GAME: &str = "kayles:pins=4";

fn path(user: &User, name: &str) -> String {
    user.tables.path().join(name).display().to_string()
}

#[test]
fn a_name_never_gets_another_format_than_it_says() {
    let user = User::new();
    for name in ["rows.feather", "rows.NPY", "rows.csv.gz", "rows.xls"] {
        let out = path(&user, name);
        for more in [&[][..], &["--json"]] {
            let error = user.error(2, &[&["export", GAME, "--out", &out], more].concat());
            assert!(error.contains("does not write .") && error.contains("*.xlsx"), "{error}");
        }
    }
    for name in ["win.csv", "win.xlsx", "win.parquet", "win.npz"] {
        assert!(
            user.error(2, &["export", GAME, "--strategy", "--out", &path(&user, name)]).contains("*.json")
        );
    }
    assert_eq!(fs::read_dir(user.tables.path()).unwrap().count(), 0, "nothing is solved or written");

    let csv = user.text(&["export", GAME]);
    assert!(csv.starts_with("position,to_move,value,remoteness,grundy,best_moves\niiii 1,1,win,3,1,2-3\n"));
    for (name, more, expected) in [
        ("rows.txt", &[][..], csv.clone()),
        ("rows", &[], csv.clone()),
        ("rows.parquet", &["--format", "csv"], csv.clone()),
        ("rows.TSV", &[], csv.replace(',', "\t")),
    ] {
        let out = path(&user, name);
        user.text(&[&["export", GAME, "--out", &out], more].concat());
        assert_eq!(fs::read_to_string(out).unwrap(), expected, "{name}");
    }
}

#[test]
fn a_workbook_keeps_moves_as_text() {
    let user = User::new();
    let out = path(&user, "rows.xlsx");
    user.text(&["export", GAME, "--out", &out]);
    let mut workbook = zip::ZipArchive::new(File::open(&out).unwrap()).unwrap();
    let sheet = read_to_string(workbook.by_name("xl/worksheets/sheet1.xml").unwrap()).unwrap();
    assert!(
        sheet.contains(r#"<c r="E2"><v>1</v></c><c r="F2" t="inlineStr"><is><t>2-3</t></is></c>"#),
        "{sheet}"
    );
    assert_eq!(sheet.matches("<row ").count(), user.text(&["export", GAME]).lines().count());
    assert!(sheet.ends_with("</worksheet>"));

    let large = ["export", "gobblers:sizes=4,pieces=1", "--out", &out];
    assert!(user.error(1, &large).contains("a workbook holds 1,048,575 rows"));
    assert!(user.error(0, &[&large[..], &["--sample", "5"]].concat()).contains("Wrote 5 rows"));
}

#[test]
fn arrays_have_a_row_for_each_position() {
    let user = User::new();
    let out = path(&user, "rows.npz");
    user.text(&["export", "mnk", "--out", &out]);
    let mut arrays = zip::ZipArchive::new(File::open(&out).unwrap()).unwrap();
    for (name, shape, bytes) in
        [("planes", "(627,3,3,3,)", 27), ("move_remoteness", "(627,9,)", 18), ("value", "(627,)", 1)]
    {
        let mut array = Vec::new();
        arrays.by_name(&format!("{name}.npy")).unwrap().read_to_end(&mut array).unwrap();
        assert!(String::from_utf8_lossy(&array[..128]).contains(shape), "{name}");
        assert_eq!(array.len(), 128 + 627 * bytes, "{name}");
    }
}

#[cfg(not(feature = "parquet"))]
#[test]
fn a_build_without_parquet_says_how_to_get_it() {
    let user = User::new();
    assert!(
        user.error(2, &["export", GAME, "--out", &path(&user, "rows.parquet")])
            .contains("--features parquet")
    );
    assert_eq!(fs::read_dir(user.tables.path()).unwrap().count(), 0, "nothing is solved or written");
}

#[test]
fn search_labels_a_played_sample_as_the_table_does() {
    let user = User::new();
    for game in ["connect4:width=4,height=4", "kalah:holes=3,seeds=2", "hexapawn:width=4,misere=true"] {
        let export = |threads| {
            user.text(&["export", game, "--played", "--sample", "40", "--seed", "7", "--threads", threads])
        };
        let searched = export("1");
        assert_eq!(searched.lines().count(), 41, "{game}");
        assert_eq!(searched, export("3"), "{game}");
        user.text(&["solve", game]);
        assert_eq!(searched, export("2"), "{game}");
    }
    assert!(user.error(1, &["export", "gobblet", "--sample", "5"]).contains("--played --sample"));
    assert!(
        user.error(0, &["export", "kayles:pins=2", "--played", "--sample", "9"])
            .contains("all that they gave")
    );
}

#[test]
fn a_large_sample_begins_with_the_rows_of_a_small_one() {
    let user = User::new();
    // Only the large sample keeps the table decoded. There is a game for each layout.
    for (game, engine) in
        [("gobblers:sizes=2", "indexed"), ("sim", "explored"), ("connect4:width=4,height=4", "swept")]
    {
        user.text(&["solve", game, "--engine", engine]);
        let [small, large] = ["2", "2000"].map(|rows| user.text(&["export", game, "--sample", rows]));
        assert_eq!([&small, &large].map(|csv| csv.lines().count()), [3, 2001], "{game}");
        assert!(large.starts_with(&small), "{game}");
    }
}
