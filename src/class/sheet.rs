//! CSV as spreadsheets save it, and as they can safely open it.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::core::error::{Error, Result};
use crate::core::pack::Points;
use crate::core::{files, text};
use crate::host::disk;

const MAX_BYTES: usize = 32 << 20;
const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down a header is looked for, below any titles.
const TITLE_ROWS: usize = 20;

/// Users' text as a cell that no spreadsheet takes for a formula, and no terminal for a command.
pub fn cell(text: &str) -> Cow<'_, str> {
    let text = text::printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}").into() } else { text }
}

/// Rows as comma-separated text. Users' text in them must have been through [`cell`].
pub fn to_csv(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("writing to memory can't fail");
    }
    writer.into_inner().expect("writing to memory can't fail")
}

/// `7`, `7.25` or `7,25`. Three decimals could be thousands, so they are refused.
pub fn points(text: &str) -> Option<Points> {
    let (whole, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let fits = |digits: &str, most| digits.len() <= most && digits.bytes().all(|byte| byte.is_ascii_digit());
    let number = format!("{whole}.{decimals}").parse::<f64>().ok();
    number.filter(|_| fits(whole, 9) && fits(decimals, 2)).map(Points::from)
}

pub struct Sheet {
    /// The file's name in messages.
    pub file: String,
    pub header: Row,
    /// Those below the header that aren't blank.
    pub rows: Vec<Row>,
}

#[derive(Clone)]
pub struct Row {
    pub line: u64,
    pub cells: Vec<String>,
}

impl Row {
    /// Trimmed, and without the apostrophe that [`cell`] adds. A short row's last cells are empty.
    pub fn get(&self, column: usize) -> &str {
        let text = self.cells.get(column).map_or("", |cell| cell.trim());
        text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text)
    }

    /// The columns headed by any of `names`, best name first. Names are lower-case letters only.
    pub fn columns(&self, names: &[&str]) -> Vec<usize> {
        let letters = |cell: &String| cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let headings: Vec<String> = self.cells.iter().map(letters).collect();
        names.iter().filter_map(|name| headings.iter().position(|heading| heading == name)).collect()
    }

    pub fn column(&self, names: &[&str]) -> Option<usize> {
        self.columns(names).first().copied()
    }
}

impl Sheet {
    /// `is_header` tells the header from any titles above it, and `wanted` describes it to the user.
    pub fn open(path: &Path, is_header: impl Fn(&Row) -> bool, wanted: &str) -> Result<Self> {
        let file = path.display().to_string();
        let bytes = disk::read_file(path, MAX_BYTES)
            .map_err(|error| Error::input(format!("{file} {error}; give the path of a CSV file")))?;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(Error::input(format!("{file} is a workbook; save it as CSV and give that file")));
        }
        Self::parse(file, &files::decode(&bytes), is_header, wanted)
    }

    pub fn parse(file: String, text: &str, is_header: impl Fn(&Row) -> bool, wanted: &str) -> Result<Self> {
        let text: String = text.nfc().collect();
        let header_with = |delimiter| {
            let header = rows(&text, delimiter).take(TITLE_ROWS).find(&is_header)?;
            Some((delimiter, header))
        };
        // The last of equals wins, and that should be the comma.
        let readings = DELIMITERS.into_iter().rev().filter_map(header_with);
        // Split at the wrong delimiter, a row further down may look like a header too.
        let merit = |header: &Row| (header.cells.len() > 1, Reverse(header.line), header.cells.len());
        let Some((delimiter, header)) = readings.max_by_key(|(_, header)| merit(header)) else {
            return Err(Error::input(format!("{file} has no header that rhaid knows; {wanted}")));
        };
        let is_data = |row: &Row| row.line > header.line && row.cells != header.cells;
        Ok(Self { file, rows: rows(&text, delimiter).filter(is_data).collect(), header })
    }

    pub fn mistake(&self, row: &Row, message: &str) -> Error {
        Error::input(format!("{}:{}: {message}", self.file, row.line))
    }
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    // Valid text in memory, with rows of any length, gives no errors.
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    let rows = records.map(move |record| {
        // A record's position is that of the empty lines before it.
        let (line, byte) = record.position().map_or((0, 0), |at| (at.line(), at.byte() as usize));
        let empty_lines = text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        Row { line: line + empty_lines as u64, cells: record.iter().map(str::to_owned).collect() }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.trim().is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_and_control_codes_stay_text() {
        let cells = ["=1+1", " @x", "-2", "\t=1", "a\x1b[2J", "O'Neil"].map(cell);
        assert_eq!(cells, ["'=1+1", "' @x", "'-2", "'    =1", "a\\u{1b}[2J", "O'Neil"]);
    }

    #[test]
    fn marks_take_either_decimal_sign_and_nothing_doubtful() {
        let read = |text| points(text).map(Points::as_f64);
        assert_eq!(["7", "7.25", "7,5", ".5", "0"].map(read), [7.0, 7.25, 7.5, 0.5, 0.0].map(Some));
        assert_eq!(["1,000", "-1", "1e3", "NaN", "70%", "7/10", ".", ""].map(read), [None; 8]);
    }

    #[test]
    fn a_row_is_not_taken_for_the_header_of_another_delimiter() {
        let text = "name\tid\nId;;\t7\n";
        let sheet = Sheet::parse(String::new(), text, |row| row.column(&["id"]).is_some(), "").unwrap();
        assert_eq!(sheet.rows[0].cells, ["Id;;", "7"]);
    }

    #[test]
    fn rows_know_their_lines_below_titles_and_blanks() {
        let text = "Class list, autumn\n\nID;Name\n;\n\n7;\"Lee; Kim\"\n";
        let sheet = Sheet::parse(String::new(), text, |row| row.column(&["id"]).is_some(), "").unwrap();
        let rows: Vec<_> = sheet.rows.iter().map(|row| (row.line, row.get(0), row.get(1))).collect();
        assert_eq!(rows, [(6, "7", "Lee; Kim")]);
    }
}
