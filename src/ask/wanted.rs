//! Which columns of text must be read for a question.

use super::columns::{DATES, DECIMAL_DATES, part_of_date};
use super::conditions;
use crate::message::Result;
use crate::options::{DATE_COLUMN, QuestionOptions};

/// Their titles. Refuses a column of dates that nothing would use.
pub fn titles(options: &QuestionOptions) -> Result<Vec<String>> {
    require_use_of_dates(options)?;
    let mut titles = of_groups_and_conditions(options);
    match &options.date_column {
        Some(title) => titles.push(title.clone()),
        None if has_dates(&titles) => {
            titles.extend(DATES.into_iter().chain([DECIMAL_DATES]).map(String::from))
        }
        None => {}
    }
    titles.extend(options.prefer.clone());
    Ok(titles)
}

/// Refuses a column of dates that nothing would use.
pub fn require_use_of_dates(options: &QuestionOptions) -> Result<()> {
    if options.date_column.is_some() && !has_dates(&of_groups_and_conditions(options)) {
        return Err(DATE_COLUMN.error("it is for groups or conditions by year or month"));
    }
    Ok(())
}

fn of_groups_and_conditions(options: &QuestionOptions) -> Vec<String> {
    let mut titles = options.group_by.clone().unwrap_or_default();
    titles.extend(of_conditions(options));
    titles
}

/// The titles of the columns that conditions test.
pub fn of_conditions(options: &QuestionOptions) -> Vec<String> {
    let mut titles = Vec::new();
    let lists = [
        &options.given,
        &options.keep,
        &options.exclude,
        &options.candidates,
        &options.near,
    ];
    for selection in lists.into_iter().flatten() {
        for text in selection.conditions() {
            titles.extend(conditions::titles(text).into_iter().map(String::from));
        }
    }
    titles
}

fn has_dates(titles: &[String]) -> bool {
    titles.iter().any(|title| part_of_date(title).is_some())
}
