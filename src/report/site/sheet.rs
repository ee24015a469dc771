//! A report's table of pages.

use super::SitePlan;
use super::sentences::weight_title;
use super::survey::Survey;
use crate::graph::{NONE, flags};
use crate::named::Figure;
use crate::named::words::origin_of;
use crate::report::description::Description;
use crate::report::tree;
use crate::write::Sheet;

pub fn of(plan: SitePlan<'_>, most: usize) -> Sheet {
    let site = &plan.linking.site;
    let pages = site.links.page_count();
    let survey = Survey::of(&plan);
    let inlinks = plan.inlinks();
    let broken = plan.broken_targets();
    let outcome = plan.outcome();
    let link_to = tree::places_in_plan(plan.plan, pages);
    let number = |number: u32| (number != NONE).then(|| Figure::from(number as usize));
    let page_name = |page: Option<u32>| page.map_or(String::new(), |page| plan.page(page));

    let mut first = plan.plan.to_vec();
    let mut others = plan.pages_where(|page| {
        let is_faulty = survey.is_deep_today(page) || broken.contains_key(&page);
        is_faulty && !survey.is_target[page as usize]
    });
    others.sort_by_key(|&page| (!survey.stays_deep(page), !broken.contains_key(&page)));
    first.extend(others);
    let mut sheet = Sheet::new("Every page", &first, 0..pages as u32, most);
    sheet.texts("page", |page| plan.page(page));
    sheet.texts("with this plan", |page| standing(&plan, &survey, page));
    sheet.texts("link it from", |page| {
        let source = plan.advice.sources.get(link_to[page as usize] as usize);
        page_name(source.copied())
    });
    tree::add_plan_columns(&mut sheet, outcome, pages);
    sheet.texts("mended by the link to", |page| {
        let target = plan.advice.brought_in_by[page as usize];
        page_name(Some(target).filter(|&target| target != NONE && target != page))
    });
    sheet.figures("clicks today", |page| number(survey.before[page as usize]));
    sheet.figures("clicks after", |page| number(survey.after[page as usize]));
    sheet.figures("links to it", |page| number(inlinks[page as usize]));
    if let Some(weights) = &site.weights {
        sheet.figures(&weight_title(plan.linking), |page| {
            Some(Figure::Exact(weights.get(page as usize)))
        });
    }
    sheet.texts("broken links", |page| {
        broken.get(&page).map_or(String::new(), |it| it.join(" "))
    });
    if let Some(home) = site.url(site.home) {
        let start = site.base.as_deref().unwrap_or(origin_of(&home));
        sheet.addresses(start, |page| site.url(page));
    }

    sheet.view("the plan", |page| survey.is_target[page as usize]);
    if let Some(gate) = &plan.linking.gate {
        let faulty = Vec::from_iter(gate.faults.iter().map(|fault| fault.page));
        let is_faulty = flags(pages, &faulty);
        sheet.view("pages that fail the gate", |page| is_faulty[page as usize]);
    }
    if let Some(archive) = &plan.advice.archive {
        let is_entry = flags(pages, &archive.entries);
        sheet.view("entries of the archive page", |page| {
            is_entry[page as usize]
        });
    }
    sheet.view("too deep today", |page| survey.is_deep_today(page));
    sheet.view("too deep after", |page| survey.stays_deep(page));
    let is_orphan = flags(pages, &plan.orphans());
    sheet.view("orphans", |page| is_orphan[page as usize]);
    if site.broken.is_some() {
        sheet.view("pages with broken links", |page| broken.contains_key(&page));
    }
    sheet
}

fn standing(plan: &SitePlan<'_>, survey: &Survey, page: u32) -> String {
    let is_unreachable = survey.before[page as usize] == NONE;
    let status = match page as usize {
        page if survey.is_target[page] => plan.noun(),
        page if !survey.is_required[page] => "not required",
        page if survey.after[page] == NONE => return "stays unreachable".into(),
        _ if survey.stays_deep(page) => "stays too deep",
        _ if survey.is_deep_today(page) => "brought in",
        _ => "near enough",
    };
    let today = if is_unreachable {
        "unreachable today"
    } else {
        ""
    };
    tree::note([status.into(), today.into()])
}
