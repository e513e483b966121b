//! Errors as a user of the command reads them. The library says what is wrong; only this module
//! knows which flag or command would put it right.

mod cluster;
mod export;
mod expr;
mod remedy;

use whowins::Error;
use whowins::error::{CardsError, JobError, Remedy, WythoffError};

/// The whole message for an error.
pub(super) fn message(error: &Error) -> String {
    if let Some(advice) = advice(error) {
        return format!("{error}; {advice}");
    }
    if let Some(message) = reworded(error) {
        return message.into();
    }
    match error {
        Error::AtLine { file, line, source } => format!("{file}, line {line}: {}", message(source)),
        Error::Cards(CardsError::AboveSum { card, sum }) => format!(
            "{card} is above the sum of {sum}, which --misere allows only with --ending reach"
        ),
        Error::Export(error) => export::message(error),
        Error::Expr(mistake) | Error::BadMeasure(mistake) => {
            expr::with_hint(error.to_string(), mistake)
        }
        Error::MissingValues { missing, .. } => {
            format!("{error}; make it again with --with {}", missing.join(","))
        }
        Error::Pieces {
            folder,
            faults,
            is_cut_short,
        } => cluster::message(folder, faults, *is_cut_short),
        _ => error.to_string(),
    }
}

/// Words that follow the library's message.
fn advice(error: &Error) -> Option<&'static str> {
    Some(match error {
        Error::Refused { remedy, .. } => remedy::in_flags((*remedy)?),
        Error::Cards(CardsError::WrongSum { .. }) => {
            "give the cards left with --left, or leave out the total"
        }
        Error::Cards(CardsError::SetNeedsTotal { .. }) => {
            "give a total where the command takes one, or list the values"
        }
        Error::Job(JobError::Memory { .. }) => {
            "ask for less, or raise --memory if the machine has more"
        }
        Error::Job(JobError::Scratch { .. }) => {
            "ask for less, raise --memory, or name a larger disk with --scratch"
        }
        Error::Wythoff(WythoffError::PairNotFound { .. }) => remedy::in_flags(Remedy::ListLosses),
        _ => return None,
    })
}

/// A message that takes the place of the library's, because it is about a flag.
fn reworded(error: &Error) -> Option<&'static str> {
    Some(match error {
        Error::Cards(CardsError::MisereGrundy) | Error::Wythoff(WythoffError::MisereGrundy) => {
            "grundy has no meaning with --misere: Sprague-Grundy values decide normal play only; \
             drop --misere, or ask for distance where it is offered"
        }
        Error::Wythoff(WythoffError::ZeroBand) => {
            "--band 0 has no meaning: amounts must differ by less than the band, so it starts at 1"
        }
        Error::Wythoff(WythoffError::ZeroRay) => {
            "--ray 0,0 has no meaning: a move must take something"
        }
        Error::Wythoff(WythoffError::ZeroLeap) => {
            "--leap 0,0 has no meaning: a move must take something"
        }
        Error::Wythoff(WythoffError::StandardUnused) => {
            "--rule replaces the moves, so --band, --ray and --leap have no effect unless it names \
             them: write --rule 'standard or ...'"
        }
        Error::NoSlurmTask => {
            "--shard slurm needs SLURM_ARRAY_TASK_ID; run it in a job array \
             (sbatch --array=0-7), or give --shard I/N"
        }
        _ => return None,
    })
}
