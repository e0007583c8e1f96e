//! Finds the role of each column of an event list, from its header or else from its cells.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use strum::EnumString;

use crate::calendar::events::date_parser::{DateParser, is_time};
use crate::table::row::Row;

/// A line for each role: its name, then the headers that mean it, in lower case and without spaces.
const HEADERS: &str = include_str!("headers.txt");
/// Rows that are examined to find the header and the kinds of the columns.
pub const SAMPLE_ROWS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
pub enum Role {
    Title,
    Name,
    FirstName,
    MiddleName,
    LastName,
    Description,
    Start,
    End,
    Birthday,
    Anniversary,
    Year,
    Month,
    Day,
    EndTime,
    Private,
    /// Never printed.
    Ignored,
}

pub struct Columns {
    roles: Vec<Option<Role>>,
    /// The header's index among the rows.
    pub header_index: Option<usize>,
    /// No word of the header is known, so it may have been meant as an event.
    pub is_header_guessed: bool,
}

fn find_role(header: &str) -> Option<Role> {
    static ROLES: LazyLock<HashMap<&str, Role>> = LazyLock::new(|| {
        let lists = HEADERS
            .lines()
            .filter_map(|line| line.split_once(": "))
            .filter_map(|(role, words)| Some((role.parse().ok()?, words)));
        lists.flat_map(|(role, words)| words.split(' ').map(move |word| (word, role))).collect()
    });
    // A remark in brackets, as in "Date (dd/mm)", is no part of the name.
    let header = header.split('(').next().unwrap_or_default().to_lowercase();
    let exact = ROLES.get(header.replace(|c: char| !c.is_alphabetic(), "").as_str()).copied();
    exact.or_else(|| {
        let roles: Vec<Role> = header
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| word.len() > 2)
            .filter_map(|word| ROLES.get(word).copied())
            .collect();
        [Role::Ignored, Role::End, Role::Birthday].into_iter().find(|role| roles.contains(role))
    })
}

/// Mostly digits, as a phone number or an amount is, or an address for mail.
pub fn is_contact_detail(text: &str) -> bool {
    let digit_count = text.chars().filter(char::is_ascii_digit).count();
    (digit_count >= 5 && digit_count > text.chars().filter(|c| c.is_alphabetic()).count())
        || (text.contains('@') && !text.contains(' '))
}

impl Columns {
    pub fn find(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&other| other == Some(role))
    }

    pub fn has_split_date(&self) -> bool {
        self.find(Role::Month).and(self.find(Role::Day)).is_some()
    }

    /// The columns whose cells make the title, in order.
    pub fn list_title_columns(&self) -> Vec<usize> {
        let given = self.find(Role::FirstName).or(self.find(Role::LastName).and(self.find(Role::Name)));
        // Beside a first name, "Name" or "Nom" is the family name.
        let family = self.find(Role::LastName).or(self.find(Role::Name).filter(|&column| Some(column) != given));
        let person: Vec<usize> =
            [given, given.and(self.find(Role::MiddleName)), family].into_iter().flatten().collect();
        // In a list of contacts, "Title" is Mr or Dr.
        let is_contacts = given.is_some() && self.find(Role::Birthday).is_some();
        match self.find(Role::Title).filter(|_| !is_contacts) {
            Some(title) => vec![title],
            None if person.is_empty() => self.find(Role::Description).into_iter().collect(),
            None => person,
        }
    }

    /// None if no column holds dates.
    pub fn detect(rows: &[Row], parser: &DateParser) -> Option<Self> {
        let rows = &rows[..rows.len().min(SAMPLE_ROWS)];
        let has_date = |row: &Row| row.cells.iter().any(|cell| parser.parse_range(cell.trim()).is_some());
        let list_roles = |row: &Row| row.cells.iter().map(|cell| find_role(cell)).collect::<Vec<_>>();
        let names_date = |row: &Row| {
            list_roles(row)
                .into_iter()
                .flatten()
                .any(|role| matches!(role, Role::Start | Role::Birthday | Role::Anniversary | Role::Day))
        };
        let first_event = rows.iter().position(|row| row.count_filled() > 1 && has_date(row)).unwrap_or(rows.len());
        let is_wordy = |row: &Row| {
            row.count_filled() > 1 && !row.cells.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit()))
        };
        let header_index = rows
            .iter()
            .position(|row| {
                row.count_filled() > 1
                    && names_date(row)
                    && !has_date(row)
                    && list_roles(row).iter().flatten().count() > 1
            })
            .filter(|&index| index < first_event + 3);
        let header_index = header_index
            .or_else(|| rows[..first_event].iter().position(|row| is_wordy(row) && names_date(row)))
            .or_else(|| rows[..first_event].iter().position(is_wordy));
        let roles = header_index.map_or_else(Vec::new, |index| list_roles(&rows[index]));
        let mut columns = Self {
            is_header_guessed: header_index.is_some() && roles.iter().all(Option::is_none),
            roles,
            header_index,
        };
        columns.infer_roles(&rows[header_index.map_or(0, |index| index + 1)..], parser);
        let has_dates =
            [Role::Start, Role::Birthday, Role::Anniversary].into_iter().any(|role| columns.find(role).is_some());
        (has_dates || columns.has_split_date()).then_some(columns)
    }

    /// Corrects the roles by what the cells hold, and fills in those that the header lacks.
    fn infer_roles(&mut self, rows: &[Row], parser: &DateParser) {
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0).min(100);
        self.roles.resize(self.roles.len().max(width), None);
        let count =
            |column: usize, test: &dyn Fn(&str) -> bool| rows.iter().filter(|row| test(row.get_cell(column))).count();
        let is_mostly = |column: usize, test: &dyn Fn(&str) -> bool| {
            2 * count(column, test) > count(column, &|cell| !cell.is_empty())
        };
        let is_date = |cell: &str| parser.parse_range(cell).is_some();
        let is_clock = |cell: &str| is_time(cell) || cell.starts_with("PT");
        for (column, role) in self
            .roles
            .iter_mut()
            .enumerate()
            .filter(|(_, role)| matches!(role, None | Some(Role::Start | Role::End | Role::Day)))
        {
            *role = match *role {
                Some(Role::End) if is_mostly(column, &is_clock) => Some(Role::EndTime),
                _ if is_mostly(column, &is_clock) => Some(Role::Ignored),
                Some(Role::Day) if is_mostly(column, &is_date) => Some(Role::Start),
                Some(Role::Day) if !is_mostly(column, &|cell| cell.starts_with(|c: char| c.is_ascii_digit())) => {
                    Some(Role::Ignored)
                }
                other => other,
            };
        }
        // "Date" beside "Month" is the day's number.
        if let Some(column) = self.find(Role::Start).filter(|&column| {
            self.find(Role::Month).is_some() && is_mostly(column, &|cell| cell.len() <= 2 && !cell.is_empty())
        }) {
            self.roles[column] = Some(Role::Day);
        }
        let list_unnamed =
            |columns: &Self| (0..width).filter(|&column| columns.roles[column].is_none()).collect::<Vec<_>>();
        if !self.has_split_date()
            && [Role::Start, Role::Birthday, Role::Anniversary].into_iter().all(|role| self.find(role).is_none())
        {
            let best = list_unnamed(self).into_iter().map(|column| (count(column, &is_date), Reverse(column))).max();
            best.filter(|best| best.0 > 0)
                .into_iter()
                .for_each(|(_, Reverse(column))| self.roles[column] = Some(Role::Start));
        }
        let after_start = self
            .find(Role::Start)
            .map(|column| column + 1)
            .filter(|column| list_unnamed(self).contains(column) && self.find(Role::End).is_none());
        if let Some(column) = after_start
            .filter(|&column| (self.header_index.is_none() || self.is_header_guessed) && is_mostly(column, &is_date))
        {
            self.roles[column] = Some(Role::End);
        }
        if self.list_title_columns().into_iter().all(|column| Some(column) == self.find(Role::Description)) {
            let is_words = |cell: &str| {
                cell.contains(|c: char| c.is_alphabetic() || !c.is_ascii())
                    && !is_contact_detail(cell)
                    && !is_date(cell)
                    && !parser.is_weekday(cell)
            };
            let unnamed = list_unnamed(self);
            let title = unnamed
                .iter()
                .find(|&&column| is_mostly(column, &is_words))
                .or(unnamed.iter().find(|&&column| self.header_index.is_none() && width == 2 && column < 2));
            title
                .filter(|&&column| self.find(Role::Description).is_none_or(|description| column < description))
                .into_iter()
                .for_each(|&column| self.roles[column] = Some(Role::Title));
        }
    }

    /// The columns that hold dates and are not read.
    pub fn list_unused_date_columns(&self, rows: &[Row], parser: &DateParser) -> Vec<usize> {
        let is_unused = |&column: &usize| {
            self.roles[column].is_none_or(|role| role == Role::Start && self.find(role) != Some(column))
        };
        let has_dates = |&column: &usize| {
            rows.iter()
                .take(SAMPLE_ROWS)
                .any(|row| row.get_cell(column).len() > 5 && parser.parse_range(row.get_cell(column)).is_some())
        };
        (0..self.roles.len()).filter(is_unused).filter(has_dates).collect()
    }
}
