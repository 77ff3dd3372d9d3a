//! The helpers for authors, against plain definitions.

use std::collections::HashSet;
use std::fmt::Debug;
use std::hash::Hash;

use retrograde::kit::ranking::{
    Below, Chain, FoldedBoards, FoldedPlacements, Placements, Ranking, Runs, Subsets,
};
use retrograde::kit::{Grid, Packing, cells};

const SHAPES: [(u32, u32); 9] = [(1, 1), (1, 7), (7, 1), (3, 3), (4, 3), (5, 6), (8, 8), (26, 2), (2, 26)];

fn random_board(grid: Grid, random: &mut fastrand::Rng) -> [u64; 2] {
    let (held, owners) = (grid.all() & (random.u64(..) | random.u64(..)), random.u64(..));
    [held & owners, held & !owners]
}

#[test]
fn lines_are_those_found_by_walking() {
    let mut random = fastrand::Rng::with_seed(1);
    for grid in SHAPES.map(|(width, height)| Grid::new(width, height)) {
        for length in [1, 2, 3, 4, 5, 7, 8, 26] {
            let walk = |start: u32, [right, up]: [i32; 2]| {
                (0..length).try_fold(0, |line, step| {
                    Some(line | 1u64 << grid.step(start, [right * step, up * step])?)
                })
            };
            let from =
                |start| [[1, 0], [0, 1], [1, 1], [1, -1]].into_iter().filter_map(move |way| walk(start, way));
            let walked: HashSet<u64> = (0..grid.area()).flat_map(from).collect();
            let lines = grid.lines(length as u32);
            assert_eq!(lines.sets().count(), walked.len());
            assert_eq!(lines.sets().collect::<HashSet<_>>(), walked);
            for _ in 0..50 {
                let set = !grid.empty(random_board(grid, &mut random)) & grid.all();
                assert_eq!(lines.any(set), walked.iter().any(|line| set & line == *line));
                assert_eq!(lines.any(set), lines.completed(set) != 0);
            }
        }
    }
}

#[test]
fn symmetries_keep_lines_and_form_a_group() {
    for (grid, order) in [(Grid::new(5, 5), 8), (Grid::new(8, 8), 8), (Grid::new(6, 4), 4)] {
        let (symmetries, lines) = (grid.symmetries(), grid.lines(3).sets().collect::<HashSet<_>>());
        let orbit = |set: u64| symmetries.iter().map(|symmetry| symmetry.apply(set)).collect::<HashSet<_>>();
        assert_eq!(orbit(0b10).len(), order);
        assert!(orbit(0b10).into_iter().all(|image| orbit(image) == orbit(0b10)));
        assert!(lines.iter().all(|&line| orbit(line).is_subset(&lines)));
    }
}

#[test]
fn text_reads_back_in_either_case() {
    let mut random = fastrand::Rng::with_seed(2);
    for grid in SHAPES.map(|(width, height)| Grid::new(width, height)) {
        let board = random_board(grid, &mut random);
        assert_eq!(grid.parse_marks(&grid.marks_text(board).to_uppercase()), Ok(board));
        let (from, to) = (random.u32(..grid.area()), random.u32(..grid.area()));
        assert_eq!(grid.parse_pair(&grid.pair_name(from, to)), Ok((from, to)));
        assert_eq!(grid.parse_pair(&(grid.name(from) + &grid.name(to)).to_uppercase()), Ok((from, to)));
    }
    assert_eq!(Grid::new(3, 2).marks_diagram([0b1, 0b100_000]), "2  . . o\n1  x . .\n   a b c\n");
}

#[test]
fn keys_hold_their_fields_up_to_the_last_bit() {
    let packing = Packing::<u128, 4>::new([0, 64, 64, 0]);
    assert_eq!(packing.unpack(packing.pack([0, u64::MAX, 1 << 63, 0])), [0, u64::MAX, 1 << 63, 0]);
    assert_eq!(Packing::<u8, 2>::new([3, 5]).pack([0b101, 0b10001]), 0b1000_1101);
}

#[test]
#[should_panic(expected = "too large for its field")]
fn a_number_that_would_spill_into_the_next_field_is_caught() {
    Packing::<u32, 2>::new([3, 5]).pack([8, 0]);
}

/// The items of a ranking, each checked to rank back to its number.
pub fn items<R: Ranking<Item: Eq + Hash + Debug>>(ranking: &R) -> HashSet<R::Item> {
    assert_eq!(ranking.unrank(ranking.count()), None);
    assert_eq!(ranking.unrank(u64::MAX), None);
    let item = |number| ranking.unrank(number).inspect(|item| assert_eq!(ranking.rank(item), number));
    (0..ranking.count()).filter_map(item).collect()
}

#[test]
fn rankings_number_each_item_once() {
    assert_eq!(items(&Subsets::new(9, 4)), (0..512u64).filter(|set| set.count_ones() == 4).collect());
    assert_eq!(items(&Subsets::new(64, 63)).len(), 64);
    assert_eq!(items(&Subsets::new(3, 4)).len(), 0);
    let boards = items(&Placements::new(9, [3, 2]));
    assert_eq!(boards.len(), 84 * 15);
    assert!(
        boards.iter().all(|[first, second]| (first | second) < 512 && (first | second).count_ones() == 5)
    );
    assert_eq!(items(&Placements::new(64, [1, 1])).len(), 64 * 63);
    assert_eq!(items(&Runs::new([0, 5, 0, 0, 900, 1, 0])).len(), 906);
    assert_eq!(items(&Chain::new((0..4).map(|size| (Subsets::new(3, size), Below(size.into()))))).len(), 12);
}

#[test]
fn folded_boards_number_each_class_once() {
    // By Burnside's lemma, from the boards that each symmetry fixes.
    for (grid, classes) in [(Grid::new(3, 3), 2862), (Grid::new(4, 3), (531_441 + 2 * 729 + 6561) / 4)] {
        let (folded, symmetries) = (FoldedBoards::new(grid), grid.symmetries());
        let boards = items(&folded);
        assert_eq!(boards.len(), classes);
        let counts = folded.counts();
        for board in boards.iter().step_by(7) {
            let number = folded.rank(board);
            assert!(symmetries.iter().all(|symmetry| folded.rank(&symmetry.apply_both(*board)) == number));
            let held = cells(board[0] | board[1]).count();
            assert!((counts[..held].iter().sum()..counts[..=held].iter().sum()).contains(&number));
        }
    }
}

#[test]
fn folded_placements_number_each_class_once() {
    let grid = Grid::new(4, 4);
    let symmetries = grid.symmetries();
    let images = |board| symmetries.iter().map(move |symmetry| symmetry.apply_both(board));
    for pieces in [[0, 0], [0, 2], [2, 2], [3, 1], [15, 2]] {
        let (folded, boards) = (FoldedPlacements::new(grid, pieces), items(&Placements::new(16, pieces)));
        let classes: HashSet<_> = boards.iter().map(|&board| images(board).min()).collect();
        assert_eq!(items(&folded).len(), classes.len());
        for board in boards {
            let standing_for = folded.unrank(folded.rank(&board)).unwrap();
            assert!(images(board).any(|image| image == standing_for));
        }
    }
}
