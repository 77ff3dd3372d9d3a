//! Table files. A real table is taken apart as `docs/table-format.md` says, and put together again
//! with the input's changes, under valid checksums.
#![no_main]

use std::sync::LazyLock;

use retrograde::solve::Engine;
use retrograde::{Job, SolveOptions, Store};
use retrograde_fuzz::{REGISTRY, folder};

struct Parts {
    header: Vec<u8>,
    has_grundy: u8,
    /// Each tier's number and count, and its blocks.
    tiers: Vec<([u64; 2], Vec<Block>)>,
}

/// The first key, and the plain bytes.
type Block = [Vec<u8>; 2];

static TABLES: LazyLock<Vec<Parts>> = LazyLock::new(|| {
    let explored = [
        ("ramsey:n=4,full=loss", ""),
        ("gobblers:sizes=1,pieces=1", ""),
        ("kayles:pins=5", ""),
        ("connect4:width=2,height=3", ""),
        ("mnk:width=2,height=2,line=2", ""),
        ("gobblet:side=5,sizes=1,pieces=1", ""),
        ("quixo:side=2", ""),
        ("dobutsu", "b2-b3 a4-a3"),
    ];
    let solve = |((name, moves), engine)| {
        let (game, mut options) = (REGISTRY.game(name).unwrap(), SolveOptions::default());
        (options.engine, options.root) = (Some(engine), Some(game.after_moves(moves).unwrap()));
        let solution = Store::new(folder()).solve(&game, &options, &Job::new()).unwrap();
        take_apart(&std::fs::read(solution.path()).unwrap())
    };
    let indexed = (("gobblers:sizes=1", ""), Engine::Indexed);
    let swept = (("mnk", ""), Engine::Swept);
    explored.map(|start| (start, Engine::Explored)).into_iter().chain([indexed, swept]).map(solve).collect()
});

fn take<'a>(bytes: &mut &'a [u8], count: u64) -> &'a [u8] {
    bytes.split_off(..count as usize).unwrap()
}

fn number(bytes: &mut &[u8]) -> u64 {
    let length = bytes.iter().position(|&byte| byte < 0x80).unwrap() + 1;
    take(bytes, length as u64).iter().rev().fold(0, |number, byte| number << 7 | u64::from(byte & 0x7f))
}

fn take_apart(file: &[u8]) -> Parts {
    let length_at = |place: usize| u32::from_le_bytes(file[place..][..4].try_into().unwrap()) as usize;
    let (header_end, trailer) = (16 + length_at(12), file.len() - 12);
    let (mut body, mut directory) = (&file[header_end + 4..], &file[trailer - length_at(trailer)..trailer]);
    let mut parts = Parts {
        header: file[16..header_end].to_vec(),
        has_grundy: take(&mut directory, 1)[0],
        tiers: Vec::new(),
    };
    while !directory.is_empty() {
        let [tier, count, blocks_length, index_length] = [(); 4].map(|()| number(&mut directory));
        take(&mut directory, 4);
        let (mut packed, mut index, mut blocks) =
            (take(&mut body, blocks_length), take(&mut body, index_length), Vec::new());
        while !index.is_empty() {
            let block = take(&mut packed, number(&mut index));
            blocks.push(Default::default());
            if !block.is_empty() {
                take(&mut index, 4);
                let key_length = number(&mut index);
                *blocks.last_mut().unwrap() =
                    [take(&mut index, key_length).to_vec(), zstd::decode_all(block).unwrap()];
            }
        }
        parts.tiers.push(([tier, count], blocks));
    }
    parts
}

/// Changes, each of four bytes: which field, a place in it, how, and with what.
struct Editor<'a> {
    edits: &'a [[u8; 4]],
    field: u8,
}

impl Editor<'_> {
    fn next_field(&mut self) -> impl Iterator<Item = [u8; 4]> {
        self.field = self.field.wrapping_add(1);
        self.edits.iter().copied().filter(|edit| edit[0] == self.field)
    }

    fn bytes(&mut self, original: &[u8]) -> Vec<u8> {
        let mut bytes = original.to_vec();
        for [_, place, how, byte] in self.next_field() {
            let place = (usize::from(place) + 256 * usize::from(how / 4)) % (bytes.len() + 1);
            match how % 4 {
                0 => bytes.truncate(place),
                1 => bytes.insert(place, byte),
                _ => bytes.iter_mut().skip(place).take(1).for_each(|old| *old = byte),
            }
        }
        bytes
    }

    fn put(&mut self, bytes: &mut Vec<u8>, original: u64) {
        let change = |number: u64, [_, shift, how, byte]: [u8; 4]| {
            let amount = u64::from(byte) << (shift % 64);
            if how % 2 == 0 { number.wrapping_add(amount) } else { number.wrapping_sub(amount) }
        };
        let mut number = self.next_field().fold(original, change);
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
}

fn put_together(parts: &Parts, editor: &mut Editor) -> Vec<u8> {
    let checksum = |bytes: &[u8]| crc32fast::hash(bytes).to_le_bytes();
    let header = editor.bytes(&parts.header);
    let mut file = [&b"\x89RETRO\r\n\x01\0\0\0"[..], &(header.len() as u32).to_le_bytes(), &header].concat();
    file.extend(checksum(&file));
    let mut directory = editor.bytes(&[parts.has_grundy]);
    for ([tier, count], blocks) in &parts.tiers {
        let (start, mut index) = (file.len(), Vec::new());
        for [key, plain] in blocks {
            let (key, plain) = (editor.bytes(key), editor.bytes(plain));
            let packed = editor.bytes(&if plain.is_empty() {
                plain
            } else {
                zstd::bulk::compress(&plain, 1).unwrap()
            });
            editor.put(&mut index, packed.len() as u64);
            if !packed.is_empty() {
                index.extend(checksum(&packed));
                editor.put(&mut index, key.len() as u64);
                index.extend(key);
            }
            file.extend(packed);
        }
        for number in [*tier, *count, (file.len() - start) as u64, index.len() as u64] {
            editor.put(&mut directory, number);
        }
        directory.extend(checksum(&index));
        file.extend(index);
    }
    [&file[..], &directory, &(directory.len() as u64).to_le_bytes(), &checksum(&directory)].concat()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, edits)) = input.split_first() else { return };
    let mut editor = Editor { edits: edits.as_chunks().0, field: 0 };
    let file = put_together(&TABLES[usize::from(choice) % TABLES.len()], &mut editor);
    let (path, job) = (folder().join("fuzzed.rgt"), Job::with_memory(256 << 20));
    // The last field is the file itself, with no checksum mended.
    std::fs::write(&path, editor.bytes(&file)).unwrap();
    let Ok((game, solution)) = REGISTRY.open_table(&path) else { return };
    let _ = solution.best_line(&game.start_position());
    let _ = solution.verify_sample(4, 0, &job);
    let _ = game.verify(&solution, &job);
    for (position, _) in
        (0..solution.block_count()).flat_map(|block| solution.positions_in(block)).flatten().take(40)
    {
        let _ = solution.probe(&position);
    }
});
