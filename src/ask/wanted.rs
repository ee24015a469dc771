//! Which columns of text must be read for a question.

use super::columns::{DATES, DECIMAL_DATES, part_of_date};
use super::conditions;
use crate::message::Result;
use crate::options::{DATE_COLUMN, QuestionOptions};

/// Their titles. Refuses a column of dates that nothing would use.
pub fn titles(options: &QuestionOptions) -> Result<Vec<String>> {
    let mut titles = options.group_by.clone().unwrap_or_default();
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
    let has_dates = titles.iter().any(|title| part_of_date(title).is_some());
    match &options.date_column {
        Some(title) if has_dates => titles.push(title.clone()),
        Some(_) => {
            let why = "it is for groups or conditions by year or month";
            return Err(DATE_COLUMN.error(why));
        }
        None if has_dates => {
            titles.extend(DATES.into_iter().chain([DECIMAL_DATES]).map(String::from))
        }
        None => {}
    }
    titles.extend(options.prefer.clone());
    Ok(titles)
}
