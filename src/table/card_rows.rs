//! Card tables as rows.

use super::{Columns, Format, Output, Request};
use crate::cards::listing::{self, Stretch};
use crate::cards::{Analyst, Answer, Keep, Position, Source, Store};
use crate::error::Result;
use crate::job::{Job, in_order};
use crate::value::Value;

/// The answer at the start of each of a source's totals.
pub(super) fn starts<'a>(source: &'a dyn Source, job: &'a Job) -> impl Iterator<Item = Result<(u64, Answer)>> + 'a {
    job.progress.each_total(source.totals()).map(move |total| {
        let store = source.store(total, Keep::Working)?;
        Ok((total, Analyst::of_store(&*store).answer(&Position::start(source.rules(), total)?)?))
    })
}

pub(super) fn write_starts(source: &dyn Source, request: &Request, output: &mut Output, job: &Job) -> Result<()> {
    let columns = Columns::new(request.format == Format::Json, ["total", "outcome"], &request.values);
    output.write(&columns.header())?;
    for start in starts(source, job) {
        let ((total, answer), mut text) = (start?, Vec::new());
        if request.keeps(answer.outcome()) {
            columns.number(&mut text, 0, total);
            columns.outcome(&mut text, 1, answer.outcome());
            columns.finish_row(&mut text, &answer.valuation, |text| columns.cards(text, answer.moves.iter().copied()));
            output.write(&text)?;
        }
    }
    Ok(())
}

pub(super) fn write_states(source: &dyn Source, request: &Request, output: &mut Output, job: &Job) -> Result<()> {
    let left = source.rules().deck.values().iter().map(|value| format!("left_{value}"));
    let fixed = ["total".into(), "sum".into()].into_iter().chain(left).chain(["outcome".into()]);
    let columns = Columns::new(request.format == Format::Json, fixed, &request.values);
    if request.only.is_none() {
        output.reserve(source.least_states().saturating_mul(columns.shortest_row()))?;
    }
    output.write(&columns.header())?;
    for total in job.progress.each_total(source.totals()) {
        let store = source.store(total, Keep::Everything)?;
        let task = job.progress.start("cells", store.cells()?);
        let format = |piece: Vec<Stretch>| {
            let cells: usize = piece.iter().map(Stretch::length).sum();
            let mut text = Vec::with_capacity(cells * (columns.shortest_row() as usize + 10));
            piece.iter().try_for_each(|stretch| format_stretch(&mut text, &*store, stretch, &columns, request))?;
            task.advance(cells as u64);
            Ok(text)
        };
        in_order(listing::pieces(&*store), format, |text| output.write(&text).map(|()| true))?;
    }
    Ok(())
}

fn format_stretch(
    text: &mut Vec<u8>,
    store: &dyn Store,
    stretch: &Stretch,
    columns: &Columns,
    request: &Request,
) -> Result<()> {
    let (layout, cells) = (store.layout(), stretch.read(store)?);
    let children = request.values.contains(&Value::Moves).then(|| stretch.children(store)).transpose()?;
    let (digits, low) = (&layout.digits, layout.steps.len());
    let mut played = stretch.all_played(layout);
    // A row is: what all rows share, the sum, the lowest card, what its run shares, the values.
    let (mut head, mut high, mut middle) = (Vec::new(), Vec::new(), Vec::new());
    columns.number(&mut head, 0, layout.total);
    columns.lead(&mut head, 1);
    (low.max(1)..digits.len())
        .for_each(|index| columns.number(&mut high, 2 + index, digits[index].copies - played[index]));
    let lowest_left = digits[0].copies - played[0];
    stretch.for_each_run(layout, |run| {
        middle.clear();
        (1..low).for_each(|index| columns.number(&mut middle, 2 + index, digits[index].copies - run.played[index]));
        middle.extend_from_slice(&high);
        for (count, sum, at) in run.states() {
            let valuation = cells.get(at);
            if request.keeps(valuation.outcome) {
                text.extend_from_slice(&head);
                columns.bare_number(text, sum);
                columns.number(text, 2, lowest_left - count);
                text.extend_from_slice(&middle);
                columns.outcome(text, 2 + digits.len(), valuation.outcome);
                columns.finish_row(text, &valuation, |text| {
                    run.copy_played(count, &mut played);
                    columns
                        .cards(text, children.iter().flat_map(|children| children.winning(layout, &played, (sum, at))));
                });
            }
        }
    });
    Ok(())
}
