//! The roster to and from a spreadsheet. A row is matched by number, and a column that the file lacks changes nothing.

use std::collections::HashMap;

use async_graphql::SimpleObject;
use canteen_entities::{
    Json, RestaurantId,
    member::{self, Entity, Model},
};
use canteen_files::sheet::{Cell, Column, Row, Value};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder};

use super::{MayManage, MemberFilter, Roster, groups, matching, number_key};
use crate::{
    App, Error, Language, Refusal, Result, UserErrorCode,
    check::{self, Checked},
    downloads::File,
    limits,
    sheets::{self, Fault, Import, ImportOutcome, SheetFormat, Upload, column},
    text, words,
};

pub(crate) const NUMBER_COLUMN: Column = column(
    "Number",
    "编号",
    &[
        "Member number",
        "Member no",
        "Staff number",
        "Employee ID",
        "Student ID",
        "Badge",
        "工号",
        "学号",
        "会员号",
        "员工编号",
        "卡号",
    ],
    true,
);
pub(crate) const NAME_COLUMN: Column = column("Name", "姓名", &["Full name", "名字"], true);
pub(super) const DEPARTMENT_COLUMN: Column =
    column("Department", "部门", &["Dept", "Class", "院系", "班级", "科室"], false);

const NUMBER: usize = 0;
const NAME: usize = 1;
const PHONE: usize = 2;
const DEPARTMENT: usize = 3;
const GROUP: usize = 4;
const ALLERGENS: usize = 5;
const COLUMNS: &[Column] = &[
    NUMBER_COLUMN,
    NAME_COLUMN,
    column("Phone", "手机号", &["Mobile", "Phone number", "电话", "手机", "手机号码", "联系电话"], false),
    DEPARTMENT_COLUMN,
    column("Group", "分组", &["Member group", "会员组", "人员类别"], false),
    column("Allergens", "过敏原", &["Allergies", "过敏"], false),
];

/// What an import did or, in a dry run, would do.
#[derive(Clone, SimpleObject)]
#[graphql(complex)]
pub struct MemberImport {
    /// One for each person in the file.
    pub rows: Vec<MemberImportRow>,
    /// The headers that it does not know, whose columns it passes over.
    pub ignored_columns: Vec<String>,
}

#[async_graphql::ComplexObject]
impl MemberImport {
    /// How many rows have one outcome.
    async fn count(&self, #[graphql(desc = "The outcome.")] outcome: ImportOutcome) -> usize {
        self.rows.iter().filter(|row| row.outcome == outcome).count()
    }
}

/// One person of an import.
#[derive(Clone, SimpleObject)]
pub struct MemberImportRow {
    /// Counted from 1, as the spreadsheet shows it.
    pub row: usize,
    /// Their number, as it was read.
    pub member_number: String,
    /// Their name.
    pub name: String,
    /// What becomes of them.
    pub outcome: ImportOutcome,
}

/// Finds the member that each row of a file names, and lets none be named twice.
pub(crate) struct Numbers {
    members: HashMap<String, Model>,
    /// Numbers that begin with zeros, by what a spreadsheet program makes of them.
    padded: HashMap<String, String>,
    first_rows: HashMap<String, usize>,
}

impl Numbers {
    pub async fn of(db: &impl ConnectionTrait, restaurant_id: RestaurantId) -> Result<Self> {
        let members = Entity::find().filter(member::Column::RestaurantId.eq(restaurant_id)).all(db).await?;
        let padded = members.iter().filter(|member| member.number_key.starts_with('0'));
        Ok(Self {
            padded: padded
                .map(|member| (member.number_key.trim_start_matches('0').into(), member.number.clone()))
                .collect(),
            members: members.into_iter().map(|member| (member.number_key.clone(), member)).collect(),
            first_rows: HashMap::new(),
        })
    }

    pub fn find(&mut self, row: &Row, number: &str) -> Checked<Option<&Model>> {
        let key = number_key(number);
        let first = *self.first_rows.entry(key.clone()).or_insert(row.number);
        if first != row.number {
            let message = text!("Row {first} has this number too.", "与第 {first} 行编号相同。");
            return Err(UserErrorCode::Duplicate.because(message).at("memberNumber"));
        }
        match (self.members.get(&key), self.padded.get(&key)) {
            (None, Some(whole)) => Err(check::invalid(
                "memberNumber",
                text!(
                    "The roster has {whole}. If the zeros were lost, format the column as text and type them again.",
                    "名册中有编号 {whole}。如果前导零丢失了，请将该列设为文本格式后重新输入。"
                ),
            )),
            (found, _) => Ok(found),
        }
    }
}

/// Every row, or with any fault none.
pub async fn import(app: &App, grant: MayManage, upload: Upload, dry_run: bool) -> Result<MemberImport> {
    sheets::take_turn(app, grant.by()).await?;
    let (file, rows) = Import::read(app, upload, COLUMNS, limits::MEMBERS_AT_ONCE).await?;
    let read = move |mut file: Import| {
        (rows.into_iter().map(|row| (Cells::of(&mut file, &row), row)).collect::<Vec<_>>(), file)
    };
    let (people, mut file) = app.file_work.run(move || read(file)).await;

    let mut roster = Roster::lock(app, grant.author()).await?;
    let (mut numbers, mut done) = (Numbers::of(&roster.office.tx, grant.at()).await?, Vec::new());
    for (cells, row) in people {
        match cells.map(|cells| cells.apply(&mut roster, &mut numbers, &row)).transpose() {
            Ok(applied) => done.extend(applied),
            Err(Error::Refused(refusal)) => file.fault(&row, column_of(&refusal), *refusal),
            Err(fault) => return Err(fault),
        }
    }
    file.verdict()?;
    if !dry_run {
        roster.commit().await?;
    }
    Ok(MemberImport { rows: done, ignored_columns: file.ignored_columns })
}

/// One row. An outer None stands for a column that the file lacks.
struct Cells {
    number: String,
    name: String,
    phone: Option<Option<String>>,
    department: Option<Option<String>>,
    group: Option<Option<String>>,
    allergens: Option<Vec<canteen_entities::Allergen>>,
}

impl Cells {
    fn of(file: &mut Import, row: &Row) -> Option<Self> {
        let (number, name) = (file.required(row, NUMBER, digits_as_text), file.required(row, NAME, short_text));
        let phone = file.cell(row, PHONE, digits_as_text);
        let [department, group] = [DEPARTMENT, GROUP].map(|column| file.cell(row, column, short_text));
        let listed = |cell: &Cell| -> Result<_, Fault> {
            cell.text()?.as_deref().map_or(Ok(Vec::new()), sheets::read_allergens)
        };
        let allergens = file.cell(row, ALLERGENS, listed);
        Some(Self { number: number?, name: name?, phone, department, group, allergens })
    }

    fn apply(self, roster: &mut Roster, numbers: &mut Numbers, row: &Row) -> Result<MemberImportRow> {
        let before = numbers.find(row, &self.number)?;
        let member =
            before.cloned().map_or_else(|| roster.new_member().map(|new| Model { number: self.number, ..new }), Ok)?;
        let group_named = |name: String| {
            let group = roster.groups.iter().find(|group| words::fold(&group.name) == words::fold(&name));
            let unknown = || text!("There is no group {name}. Create it first.", "没有“{name}”分组，请先创建。");
            group.map(|group| group.id).ok_or_else(|| UserErrorCode::NotFound.because(unknown()).at("groupId"))
        };
        let member = Model {
            name: self.name,
            phone: self.phone.unwrap_or(member.phone),
            department: self.department.unwrap_or(member.department),
            group_id: self.group.map_or(Ok(member.group_id), |name| name.map(group_named).transpose())?,
            allergens: self.allergens.map_or(member.allergens, Json::new),
            ..member
        };
        let member = roster.put(before, member)?;
        let outcome = ImportOutcome::of(before, &member);
        Ok(MemberImportRow { row: row.number, member_number: member.number, name: member.name, outcome })
    }
}

/// Cut where it is too long for any field already, so that no long text is worked on under the lock.
pub(crate) fn short_text(cell: &Cell) -> Result<Option<String>, canteen_files::sheet::CellError> {
    Ok(cell.text()?.map(|text| text.chars().take(2 * limits::NAME_CHARS).collect()))
}

/// As `short_text`, without the ".0" that some programs put after a whole number.
pub(crate) fn digits_as_text(cell: &Cell) -> Result<Option<String>, canteen_files::sheet::CellError> {
    let whole = |text: &str| {
        text.strip_suffix(".0")
            .or(text.strip_suffix(".00"))
            .filter(|digits| digits.parse::<u64>().is_ok())
            .map(str::to_owned)
    };
    Ok(short_text(cell)?.map(|text| whole(&text).unwrap_or(text)))
}

fn column_of(refusal: &Refusal) -> Option<usize> {
    ["memberNumber", "name", "phone", "department", "groupId"].iter().position(|field| refusal.field == [*field])
}

/// With no members it is the header alone, which serves as a template.
pub(crate) async fn export(
    app: &App,
    grant: MayManage,
    filter: MemberFilter,
    format: SheetFormat,
    language: Language,
) -> Result<File> {
    let members = matching(grant.at(), &filter)?.order_by_asc(member::Column::NumberKey).all(app.db.reader()).await?;
    let groups = groups::of_restaurant(app.db.reader(), grant.at()).await?;
    let row = move |member: Model| {
        let group = groups.iter().find(|group| Some(group.id) == member.group_id).map(|group| group.name.clone());
        let allergens = (!member.allergens.is_empty()).then(|| sheets::write_allergens(&member.allergens, language));
        [Some(member.number), Some(member.name), member.phone, member.department, group, allergens]
            .map(|text| text.map_or(Value::Blank, Value::Text))
            .into()
    };
    sheets::write(app, "members", format, language, COLUMNS, members.into_iter().map(row)).await
}
