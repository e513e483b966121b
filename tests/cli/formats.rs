//! Parquet, TSV and compressed text hold what the CSV does, and a file's name tells the truth.

use std::fs::File;
use std::io::Read;

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use serde_json::{Value, json};

use crate::Folder;
use crate::folder::assert_contains;

/// Among them they have every kind of column, every integer type, and no rows at all.
const TABLES: [&str; 9] = [
    "cards 20..24 --with moves,distance,grundy,strength",
    "cards 127..128 --deck 1x128,200 --ending reach --with moves,distance",
    "cards 0..40 --starts --with moves --misere",
    "cards 1 --starts --only loss",
    "wythoff 63 --with moves,grundy,distance",
    "wythoff 130 --band 3 --ray 1,5 --misere --with moves",
    "wythoff 1e5 --only loss",
    "wythoff --pairs 1e12..1000000000009",
    "wythoff --pairs 999999999999999990..1e18 --band 1000",
];

fn open(folder: &Folder, name: &str) -> SerializedFileReader<File> {
    SerializedFileReader::new(File::open(folder.path(name)).unwrap()).unwrap()
}

fn as_in_csv(field: &Field) -> String {
    match field {
        Field::Str(word) => word.clone(),
        Field::Double(strength) => format!("{strength:.6}"),
        Field::Decimal(number) => {
            i128::from_be_bytes(number.data().try_into().unwrap()).to_string()
        }
        Field::ListInternal(list) => {
            let items: Vec<String> = list.elements().iter().map(as_in_csv).collect();
            format!("[{}]", items.join(","))
        }
        number => number.to_string(),
    }
}

/// The header and the rows, with tabs between the fields.
fn parquet_as_tsv(folder: &Folder, name: &str) -> String {
    let file = open(folder, name);
    let columns = file.metadata().file_metadata().schema().get_fields();
    let names: Vec<&str> = columns.iter().map(|column| column.name()).collect();
    let mut text = names.join("\t") + "\n";
    for row in file.get_row_iter(None).unwrap() {
        let row = row.unwrap();
        let fields: Vec<String> = row.get_column_iter().map(|(_, it)| as_in_csv(it)).collect();
        text += &(fields.join("\t") + "\n");
    }
    text
}

fn csv_as_tsv(text: &str) -> String {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.has_headers(false).from_reader(text.as_bytes());
    let mut tabbed = String::new();
    for record in reader.records() {
        tabbed += &(Vec::from_iter(&record.unwrap()).join("\t") + "\n");
    }
    tabbed
}

#[test]
fn parquet_and_tsv_hold_the_rows_of_the_csv() {
    let folder = Folder::new();
    for table in TABLES {
        let expected = csv_as_tsv(&folder.ok(&format!("table {table}")));
        folder.ok(&format!("table {table} -o t.tsv"));
        assert!(folder.read("t.tsv") == expected.as_bytes(), "{table}");
        folder.ok(&format!("table {table} -o t.parquet"));
        assert!(parquet_as_tsv(&folder, "t.parquet") == expected, "{table}");
    }
}

#[test]
fn a_parquet_table_is_audited_under_the_rules_that_it_states() {
    let folder = Folder::new();
    for table in TABLES {
        let rows = folder.ok(&format!("table {table}")).lines().count() - 1;
        folder.ok(&format!("table {table} -o t.parquet"));
        if rows == 0 {
            folder.refuses("verify table t.parquet", "no rows");
            continue;
        }
        let verdict = folder.json("verify table t.parquet");
        assert_eq!(verdict["checked"], rows, "{table}");
        assert_eq!(verdict["unchecked"], json!([]), "{table}");
    }
    let wrong = folder.failing("verify table t.parquet --band 999");
    assert_eq!(wrong["counterexample"]["line"], 2);
}

#[test]
fn parquet_has_wide_types_and_its_rules() {
    let folder = Folder::new();
    folder.ok("table cards 128 --deck 1x127,2 --misere -o t.parquet");
    let file = open(&folder, "t.parquet");
    let about = file.metadata().file_metadata();
    let mut types = Vec::new();
    for column in about.schema_descr().columns() {
        types.push(column.physical_type().to_string());
    }
    assert_eq!(types, ["INT64", "INT64", "INT64", "INT64", "BYTE_ARRAY"]);
    let entry = &about.key_value_metadata().unwrap()[0];
    assert_eq!(entry.key, "whowins");
    let stated: Value = entry.value.as_ref().unwrap().parse().unwrap();
    let rules = json!({"deck": "1x127,2x1", "ending": "exact", "misere": true});
    let expected = json!({"game": "cards", "rules": rules, "totals": [128, 128]});
    assert_eq!(stated, expected);
}

#[test]
fn parquet_of_several_row_groups_is_the_same_however_it_is_made() {
    let folder = Folder::new();
    folder.ok("table wythoff 1100 -o t.wwt");
    folder.ok("table wythoff 1100 -o solved.parquet --threads 3");
    folder.ok("export t.wwt -o stored.parquet --threads 1 --memory 20MB");
    assert!(folder.read("solved.parquet") == folder.read("stored.parquet"));
    assert_eq!(open(&folder, "solved.parquet").num_row_groups(), 2);
    let verdict = folder.json("verify table solved.parquet");
    assert_contains(verdict["covers"].as_str().unwrap(), "all 1,212,201");
}

#[test]
fn a_parquet_file_that_is_cut_short_is_an_error() {
    let folder = Folder::new();
    folder.ok("table cards 24 -o t.parquet");
    let whole = folder.read("t.parquet");
    folder.write("t.parquet", &whole[..whole.len() / 2]);
    folder.refuses("verify table t.parquet", "t.parquet");
}

fn decompressed(folder: &Folder, name: &str) -> String {
    let bytes = folder.read(name);
    let mut text = String::new();
    if name.ends_with(".gz") {
        let mut decoder = flate2::read::MultiGzDecoder::new(&bytes[..]);
        decoder.read_to_string(&mut text).unwrap();
    } else {
        let mut decoder = zstd::Decoder::new(&bytes[..]).unwrap();
        decoder.read_to_string(&mut text).unwrap();
    }
    text
}

#[test]
fn text_is_compressed_as_its_name_says_and_read_back() {
    let folder = Folder::new();
    for table in ["wythoff 400 --with moves", "cards 0..30 --starts"] {
        for (name, format) in [
            ("t.csv.gz", "csv"),
            ("t.csv.zst", "csv"),
            ("t.tsv.gz", "tsv"),
            ("t.jsonl.zst", "json"),
        ] {
            let plain = folder.ok(&format!("table {table} --format {format}"));
            folder.ok(&format!("table {table} -o {name}"));
            assert!(decompressed(&folder, name) == plain, "{table} {name}");
            if table.starts_with("cards") {
                assert_eq!(folder.json(&format!("verify table {name}"))["checked"], 31);
            }
        }
    }
    let answers = folder.ok("cards --batch t.csv.gz");
    assert_eq!(answers.lines().count(), 1 + 31);
    folder.ok("table cards 1 --starts --sequence losses -o none.txt.gz");
    assert_eq!(decompressed(&folder, "none.txt.gz"), "");
}

#[test]
fn compressed_text_that_is_cut_short_is_never_correct() {
    let folder = Folder::new();
    for name in ["t.csv.gz", "t.csv.zst"] {
        folder.ok(&format!("table wythoff 50 -o {name}"));
        let whole = folder.read(name);
        folder.write(name, &whole[..whole.len() / 2]);
        folder.refuses(&format!("verify table {name}"), "cannot read");
    }
}

#[test]
fn a_name_that_would_mislead_is_refused() {
    let folder = Folder::new();
    folder.refuses("table cards -o t.xlsx", "name the table .csv");
    folder.refuses("table cards --json -o t.XLS", "no table as .XLS");
    folder.refuses("table cards -o t.csv.xz", ".csv.zst");
    folder.refuses("table cards -o t.wwt.gz", "only text");
    folder.refuses("table cards -o t.parquet.zst", "only text");
    assert_eq!(folder.files(), [""; 0]);
}

#[test]
fn a_flipped_bit_in_a_parquet_footer_is_no_panic() {
    const TAIL_BYTES: usize = 8;
    let folder = Folder::new();
    folder.ok("table cards 4 --deck 1-2x2 --starts -o t.parquet");
    let sound = folder.read("t.parquet");
    let tail = sound.len() - TAIL_BYTES;
    let footer_bytes = u32::from_le_bytes(sound[tail..tail + 4].try_into().unwrap());
    // The lowest bit of a number there is its sign.
    for at in tail - footer_bytes as usize..tail {
        let mut damaged = sound.clone();
        damaged[at] ^= 1;
        folder.write("t.parquet", damaged);
        let ran = folder.run("verify table t.parquet");
        assert!(
            ran.status <= 2 && !ran.err.contains("panicked"),
            "{at}: {}",
            ran.err
        );
    }
}

#[test]
fn a_merge_writes_no_table_under_the_name_of_another_format() {
    let folder = Folder::new();
    folder.ok("cluster plan run cards 24");
    for name in ["t.parquet", "t.csv", "t.wwt.gz"] {
        folder.refuses(
            &format!("cluster merge run -o {name}"),
            "writes a .wwt table",
        );
    }
    folder.refuses("cluster merge run -o t.xlsx", "no table as .xlsx");
}
