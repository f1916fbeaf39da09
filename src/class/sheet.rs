//! CSV as spreadsheets save it, and as they can safely open it. A file that reads in two ways is refused.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::core::error::{Error, Result};
use crate::core::files::SavedText;
use crate::core::pack::Points;
use crate::core::text;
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

/// `7`, `7.25`, `7,25` or `1.5E+01`, to whole hundredths. `1,000` could be one or a thousand, so it is refused.
pub fn points(text: &str) -> Option<Points> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, ""));
    let (whole, decimals) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    let is_plain = [whole, decimals].iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
    let may_be_thousands = decimals.len() == 3 && exponent.is_empty() && !matches!(whole, "" | "0");
    let number: f64 = text.replace(',', ".").parse().ok()?;
    let is_exact = (Points::from(number).as_f64() - number).abs() < 1e-7;
    (is_plain && !may_be_thousands && number < 1e9 && is_exact).then(|| number.into())
}

pub struct Sheet {
    /// The file's name in messages.
    pub file: String,
    pub header: Row,
    /// Those below the header that aren't blank.
    pub rows: Vec<Row>,
    pub delimiter: char,
    saved: SavedText,
}

#[derive(Clone)]
pub struct Row {
    pub line: u64,
    pub cells: Vec<String>,
    /// Where each cell is in the file's text. There are fewer if a cell's quotes are wrong.
    spans: Vec<Range<usize>>,
}

/// Tells the header from any titles above it, given a row and the next.
pub type IsHeader = fn(&Row, Option<&Row>) -> bool;

impl Row {
    /// Trimmed, and without the apostrophe that [`cell`] adds. A short row's last cells are empty.
    pub fn get(&self, column: usize) -> &str {
        let text = self.cells.get(column).map_or("", |cell| cell.trim_matches(is_padding));
        text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text)
    }

    /// How many cells are not blank.
    pub fn filled(&self) -> usize {
        (0..self.cells.len()).filter(|&column| !self.get(column).is_empty()).count()
    }

    /// The columns headed by any of `names`, best name first. Names are lower-case letters only.
    pub fn columns(&self, names: &[&str]) -> Vec<usize> {
        let letters = |cell: &String| cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let headings: Vec<String> = self.cells.iter().map(letters).collect();
        let headings = &headings;
        names.iter().flat_map(|name| (0..headings.len()).filter(move |&at| headings[at] == *name)).collect()
    }

    pub fn column(&self, names: &[&str]) -> Option<usize> {
        self.columns(names).first().copied()
    }
}

/// Text that was pasted from a page may carry spaces of no width.
fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}')
}

impl Sheet {
    /// `wanted` describes the header to the user.
    pub fn open(path: &Path, is_header: IsHeader, wanted: &str) -> Result<Self> {
        let file = path.display().to_string();
        let bytes = disk::read_file(path, MAX_BYTES)
            .map_err(|error| Error::input(format!("{file} {error}; give the path of a CSV file")))?;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(Error::input(format!("{file} is a workbook; save it as CSV and give that file")));
        }
        Self::parse(file, &bytes, is_header, wanted)
    }

    pub fn parse(file: String, bytes: &[u8], is_header: IsHeader, wanted: &str) -> Result<Self> {
        let saved = SavedText::read(bytes);
        let header_with = |delimiter| {
            let top: Vec<Row> = rows(&saved.text, delimiter).take(TITLE_ROWS + 1).collect();
            let at = (0..top.len().min(TITLE_ROWS)).find(|&at| is_header(&top[at], top.get(at + 1)))?;
            Some((delimiter, top[at].clone()))
        };
        // The last of equals wins, and that should be the comma.
        let readings = DELIMITERS.into_iter().rev().filter_map(header_with);
        // Split at the wrong delimiter, a row further down may look like a header too.
        let merit = |header: &Row| (header.cells.len() > 1, Reverse(header.line), header.cells.len());
        let Some((delimiter, header)) = readings.max_by_key(|(_, header)| merit(header)) else {
            return Err(Error::input(format!("{file} has no header that rhaid knows; {wanted}")));
        };
        let is_data = |row: &Row| row.line > header.line && row.cells != header.cells;
        let rows = rows(&saved.text, delimiter).filter(is_data).collect();
        let sheet = Self { file, header, rows, delimiter: delimiter.into(), saved };
        [&sheet.header].into_iter().chain(&sheet.rows).try_for_each(|row| sheet.check(row))?;
        Ok(sheet)
    }

    fn check(&self, row: &Row) -> Result<()> {
        if row.spans.len() < row.cells.len() {
            return Err(self.mistake(row, UNCLOSED));
        }
        if (self.header.cells.len()..row.cells.len()).any(|column| !row.get(column).is_empty()) {
            let holds =
                if self.delimiter == ',' { "a comma".to_owned() } else { format!("{:?}", self.delimiter) };
            let why = format!(
                "the row has more cells than the header; put quotes around a cell that holds {holds}"
            );
            return Err(self.mistake(row, &why));
        }
        Ok(())
    }

    /// Refuses a row in which one of `columns`, which hold short texts, has run on into the rows below.
    pub fn refuse_run_on(&self, row: &Row, mut columns: impl Iterator<Item = usize>) -> Result<()> {
        let has_run_on =
            |column| row.get(column).split_once('\n').is_some_and(|(_, rest)| rest.contains(self.delimiter));
        if columns.any(has_run_on) { Err(self.mistake(row, UNCLOSED)) } else { Ok(()) }
    }

    pub fn mistake(&self, row: &Row, message: &str) -> Error {
        Error::input(format!("{}:{}: {message}", self.file, row.line))
    }

    /// The file as it was saved, byte for byte, but for new text in one column of some rows.
    /// The rows come in the file's order, and the text holds no quote.
    pub fn with_cells<'a>(&self, column: usize, cells: impl Iterator<Item = (&'a Row, String)>) -> Vec<u8> {
        let old = &self.saved.text;
        let (mut text, mut copied) = (String::new(), 0);
        for (row, new) in cells {
            let end = row.spans.last().map_or(copied, |last| last.end);
            let span = row.spans.get(column).cloned().unwrap_or(end..end);
            text.push_str(&old[copied..span.start]);
            text.extend(std::iter::repeat_n(self.delimiter, (column + 1).saturating_sub(row.spans.len())));
            let quote =
                if old[span.clone()].starts_with('"') || new.contains(self.delimiter) { "\"" } else { "" };
            text.extend([quote, &new, quote]);
            copied = span.end;
        }
        self.saved.save_alike(&(text + &old[copied..]))
    }
}

pub const UNCLOSED: &str = "a quote opens here and is not closed at the end of its cell; \
                            close it, and write any quote inside the cell twice";

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    // Valid text in memory, with rows of any length, gives no errors.
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    let (mut line, mut counted) = (1, 0);
    let rows = records.map(move |record| {
        // A record's position is that of the line ends before it.
        let after = record.position().map_or(0, |at| at.byte() as usize);
        let start = text.len() - text[after..].trim_start_matches(['\r', '\n']).len();
        line += with_plain_line_ends(&text[counted..start]).matches('\n').count() as u64;
        counted = start;
        let cells = record.iter().map(|cell| with_plain_line_ends(cell).nfc().collect()).collect();
        Row { line, cells, spans: spans(text, start, &record) }
    });
    rows.filter(|row| row.filled() > 0)
}

fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The reader accepts any quoting, and lets a quote that is never closed take in the rest of the file.
/// So each cell is written out again, and must be what the file has at that place.
fn spans(text: &str, mut start: usize, record: &csv::StringRecord) -> Vec<Range<usize>> {
    let span = |cell: &str| {
        let rest = text.get(start..)?;
        let quoted =
            |content: &str| format!("\"{}\"{}", content.replace('"', "\"\""), &cell[content.len()..]);
        let length = match rest.starts_with('"') {
            // Spaces may follow the closing quote.
            true => [cell, cell.trim_end_matches(' ')]
                .map(quoted)
                .iter()
                .find(|raw| rest.starts_with(*raw))?
                .len(),
            false => cell.len(),
        };
        let span = start..start + length;
        start = span.end + 1;
        Some(span)
    };
    record.iter().map_while(span).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sheet(text: &str) -> Result<Sheet> {
        Sheet::parse("s.csv".into(), text.as_bytes(), |row, _| row.column(&["id"]).is_some(), "")
    }

    #[test]
    fn formulas_and_control_codes_stay_text() {
        let cells = ["=1+1", " @x", "-2", "\t=1", "a\x1b[2J", "O'Neil"].map(cell);
        assert_eq!(cells, ["'=1+1", "' @x", "'-2", "'    =1", "a\\u{1b}[2J", "O'Neil"]);
    }

    #[test]
    fn marks_take_either_decimal_sign_and_nothing_doubtful() {
        let read = |text| points(text).map(Points::as_f64);
        assert_eq!(["7", "7.25", "7,5", ".5", "0"].map(read), [7.0, 7.25, 7.5, 0.5, 0.0].map(Some));
        assert_eq!(["1.5E+01", "7,250E+00", "7.5000"].map(read), [15.0, 7.25, 7.5].map(Some));
        assert_eq!(["1,000", "-1", "7.1234", "NaN", "70%", "7/10", ".", "", "1e99"].map(read), [None; 9]);
    }

    #[test]
    fn a_row_is_not_taken_for_the_header_of_another_delimiter() {
        assert_eq!(sheet("name\tid\nId;;\t7\n").unwrap().rows[0].cells, ["Id;;", "7"]);
    }

    #[test]
    fn rows_know_their_lines_below_titles_and_blanks() {
        for end in ["\n", "\r\n", "\r"] {
            let sheet =
                sheet(&"Class list, autumn\n\nID;Name\n;\n\n7;\"Lee; Kim\" \n".replace('\n', end)).unwrap();
            let rows: Vec<_> = sheet.rows.iter().map(|row| (row.line, row.get(0), row.get(1))).collect();
            assert_eq!(rows, [(6, "7", "Lee; Kim")]);
        }
    }

    #[test]
    fn filling_in_a_column_leaves_every_other_byte() {
        let sheet = sheet("title\r\nid,a,b\r\n\"1\"\"\",\"\",x\r\n\r\n2\r\n3,é,\"y\r\nz\"").unwrap();
        let filled = sheet.with_cells(1, sheet.rows.iter().map(|row| (row, "7".to_owned())));
        let expected = "title\r\nid,a,b\r\n\"1\"\"\",\"7\",x\r\n\r\n2,7\r\n3,7,\"y\r\nz\"";
        assert_eq!(String::from_utf8(filled).unwrap(), expected);
    }
}
