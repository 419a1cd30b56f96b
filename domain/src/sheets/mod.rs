//! What every import and export shares: reading an upload, wording its faults by row and column, and writing a file.

mod allergens;

use std::io::{BufWriter, Seek};

use async_graphql::Enum;
use bytes::Bytes;
use canteen_entities::EmployeeId;
use canteen_files::sheet::{self, CellError, Column, Limits, ReadError, Row, Table, Value};
use tokio_util::io::ReaderStream;

pub(crate) use self::allergens::{read_allergens, write_allergens};
use crate::{App, Cell, Error, Language, Refusal, Result, Text, check, downloads::File, limits, text};

/// A kind of spreadsheet file.
#[derive(Clone, Copy, PartialEq, Eq, Enum, serde::Serialize, serde::Deserialize)]
pub enum SheetFormat {
    Xlsx,
    /// UTF-8, with a byte order mark so that Excel reads Chinese right.
    Csv,
}

/// How the text of a CSV file is stored. A byte order mark overrides it.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "sheet::Encoding")]
pub enum TextEncoding {
    #[graphql(name = "UTF_8")]
    Utf8,
    /// Which includes GBK: what Chinese Excel and WPS save as plain "CSV".
    #[graphql(name = "GB18030")]
    Gb18030,
}

pub(crate) const fn column(
    english: &'static str,
    chinese: &'static str,
    aliases: &'static [&'static str],
    required: bool,
) -> Column {
    Column { english, chinese, aliases, required }
}

/// What an import does with a row.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
pub enum ImportOutcome {
    Created,
    Updated,
    Unchanged,
}

impl ImportOutcome {
    pub(crate) fn of<R: PartialEq>(before: Option<&R>, after: &R) -> Self {
        before.map_or(Self::Created, |before| if before == after { Self::Unchanged } else { Self::Updated })
    }
}

pub struct Upload {
    pub bytes: Bytes,
    pub encoding: TextEncoding,
}

pub(crate) async fn take_turn(app: &App, employee: EmployeeId) -> Result<()> {
    app.take_turn(&format!("files:{employee}"), limits::FILES_PER_EMPLOYEE).await
}

/// An upload's rows, and the faults found in them so far.
#[derive(Clone)]
pub(crate) struct Import {
    columns: &'static [Column],
    positions: Vec<Option<usize>>,
    pub ignored_columns: Vec<String>,
    faults: Vec<Refusal>,
}

impl Import {
    /// Call it before taking any lock.
    pub async fn read(
        app: &App,
        upload: Upload,
        columns: &'static [Column],
        most_rows: usize,
    ) -> Result<(Self, Vec<Row>)> {
        let limits = Limits { rows: most_rows, unpacked_bytes: limits::UNPACKED_BYTES };
        let read = app.file_work.run(move || sheet::read(&upload.bytes, upload.encoding.into(), columns, limits)).await;
        let Table { rows, positions, ignored } = read.map_err(|error| unreadable(&error, columns, most_rows))?;
        Ok((Self { columns, positions, ignored_columns: ignored, faults: Vec::new() }, rows))
    }

    /// None if the file lacks the column, or the cell is at fault.
    pub fn cell<T, F: Into<Fault>>(
        &mut self,
        row: &Row,
        column: usize,
        read: impl FnOnce(&sheet::Cell) -> Result<T, F>,
    ) -> Option<T> {
        self.positions[column]?;
        read(&row.cells[column])
            .map_err(|fault| self.fault(row, Some(column), check::invalid("file", fault.into().0)))
            .ok()
    }

    /// As `cell`, for one that must not be blank.
    pub fn required<T>(
        &mut self,
        row: &Row,
        column: usize,
        read: impl FnOnce(&sheet::Cell) -> Result<Option<T>, CellError>,
    ) -> Option<T> {
        self.cell(row, column, |cell| read(cell)?.ok_or_else(|| Fault(text!("It must not be empty.", "不能为空。"))))
    }

    pub fn fault(&mut self, row: &Row, column: Option<usize>, refusal: Refusal) {
        let (number, Text { english, chinese }) = (row.number, &refusal.message);
        let letters = column.and_then(|column| self.positions[column]).map(sheet::column_letters);
        let message = match (column.map(|column| self.columns[column]), &letters) {
            (Some(Column { english: header, chinese: title, .. }), Some(letters)) => {
                text!(
                    "Row {number}, column {letters} ({header}): {english}",
                    "第 {number} 行 {letters} 列（{title}）：{chinese}"
                )
            }
            _ => text!("Row {number}: {english}", "第 {number} 行：{chinese}"),
        };
        let cell = Some(Box::new(Cell { row: number, column: letters }));
        self.faults.push(Refusal { cell, ..refusal.code.because(message).at("file") });
    }

    pub fn fault_count(&self) -> usize {
        self.faults.len()
    }

    /// Refuses if there was any fault.
    pub fn verdict(&mut self) -> Result<()> {
        self.faults.sort_by_key(|fault| fault.cell.as_ref().map(|cell| cell.row));
        let mut faults = self.faults.drain(..).take(limits::FILE_FAULTS);
        faults.next().map_or(Ok(()), |first| Err(Refusal { more: faults.collect(), ..first }.into()))
    }
}

/// What is wrong with a cell.
pub(crate) struct Fault(pub Text);

impl From<CellError> for Fault {
    fn from(error: CellError) -> Self {
        Self(match error {
            CellError::NotANumber => text!("It must be a number.", "必须是数字。"),
            CellError::Ambiguous => text!(
                "It can be read in two ways. Write numbers like 1234.50, and dates like 2027-03-01.",
                "有多种理解方式。请将数字写成 1234.50，日期写成 2027-03-01。"
            ),
            CellError::TooPrecise => text!("It has too many decimal places.", "小数位数过多。"),
            CellError::TooLarge => text!(
                "The number is too long. If it is a code, format the column as text and type it again.",
                "数字过长。如果是编号，请将该列设为文本格式后重新输入。"
            ),
            CellError::NotAFlag => text!("It must be yes or no.", "必须填“是”或“否”。"),
            CellError::NotADate => text!("It must be a date, such as 2027-03-01.", "必须是日期，例如 2027-03-01。"),
            CellError::SpreadsheetError => text!("Its formula has no result.", "该单元格的公式没有计算结果。"),
        })
    }
}

fn unreadable(error: &ReadError, columns: &[Column], most_rows: usize) -> Refusal {
    let message = match error {
        ReadError::NotASpreadsheet => {
            text!("This is not an xlsx or CSV file, or it is damaged.", "不是 xlsx 或 CSV 文件，或文件已损坏。")
        }
        ReadError::OldOrEncrypted => {
            text!("Save the file as xlsx, without a password.", "请将文件另存为不带密码的 xlsx。")
        }
        ReadError::NotInEncoding => text!(
            "The text is in another encoding. Save the file as xlsx or \"CSV UTF-8\", or choose the encoding GB18030 for a Chinese CSV.",
            "文件编码不符。请另存为 xlsx 或“CSV UTF-8”，或将编码选为 GB18030。"
        ),
        ReadError::NoHeader { missing } => {
            let list =
                |name: fn(&Column) -> &str| missing.iter().map(|i| name(&columns[*i])).collect::<Vec<_>>().join(", ");
            let (english, chinese) = (list(|column| column.english), list(|column| column.chinese));
            text!(
                "The header row lacks these columns, or has them in another unit: {english}.",
                "表头缺少以下列，或其单位不符：{chinese}。"
            )
        }
        ReadError::RepeatedColumn { column } => {
            let Column { english, chinese, .. } = columns[*column];
            text!("Two columns are headed {english}.", "有两列的表头都是“{chinese}”。")
        }
        ReadError::SeveralSheets { names } => {
            let names = names.join(", ");
            text!("Several sheets have such a table: {names}. Keep one.", "多个工作表都有数据：{names}。请只保留一个。")
        }
        ReadError::RaggedRow { row } => {
            let message = text!(
                "Row {row} has more cells than the header, or a quotation mark that is never closed.",
                "第 {row} 行的单元格多于表头，或有未闭合的引号。"
            );
            return Refusal {
                cell: Some(Box::new(Cell { row: *row, column: None })),
                ..check::invalid("file", message)
            };
        }
        ReadError::WrongTotal { row } => text!(
            "Row {row} is labelled as a total, but is not the sum of the rows above it. Correct it or delete it.",
            "第 {row} 行标为合计，但与上方各行之和不符。请更正或删除该行。"
        ),
        ReadError::TooManyRows => text!("The file has more than {most_rows} rows.", "文件超过 {most_rows} 行。"),
        ReadError::TooLargeUnpacked => text!("The file is too large once it is unpacked.", "文件解压后过大。"),
    };
    check::invalid("file", message)
}

/// `name` is the file's and the sheet's. It goes by way of a temporary file, so that a failure is an error and not half a
/// spreadsheet, and a slow download keeps nobody else waiting.
pub(crate) async fn write(
    app: &App,
    name: &'static str,
    format: SheetFormat,
    language: Language,
    columns: &'static [Column],
    rows: impl Iterator<Item = Vec<Value>> + Send + 'static,
) -> Result<File> {
    let (format, extension, media_type) = match format {
        SheetFormat::Xlsx => {
            (sheet::Format::Xlsx, "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
        }
        SheetFormat::Csv => (sheet::Format::Csv, "csv", "text/csv; charset=utf-8"),
    };
    let write = move || {
        let headers: Vec<_> = columns.iter().map(|column| language.pick(column.english, column.chinese)).collect();
        let mut file = tempfile::tempfile()?;
        sheet::write(format, name, &headers, rows, BufWriter::new(&mut file))?;
        let length = file.stream_position()?;
        file.rewind()?;
        Ok::<_, sheet::WriteError>((file, length))
    };
    let (file, length) = app.file_work.run(write).await.map_err(Error::internal)?;
    let bytes = Box::pin(ReaderStream::with_capacity(tokio::fs::File::from_std(file), 64 << 10));
    Ok(File { name: format!("{name}.{extension}"), media_type, length, bytes })
}
