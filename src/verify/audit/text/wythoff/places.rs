//! Which Wythoff position each row of a table is about, and how far they reach.

use dashu_int::UBig;

use crate::error::Result;
use crate::export::Sequence;
use crate::math::number::at_most;
use crate::value::Value;
use crate::verify::audit::text::file::{Reach, TextFile};
use crate::verify::audit::text::layout::Shape;
use crate::verify::audit::text::record::Record;
use crate::verify::audit::text::shift::Shift;
use crate::verify::audit::wythoff::{ClosedForm, trusted_formula};
use crate::wythoff::{MAX_BOUND, Piles, Rules};

/// Where a closed form is known but is not the built-in formula, rows up to this one are derived
/// from the rules all the same.
const LAST_ROW_WORTH_DERIVING: u64 = 50_000;

/// How a row tells its position. A b-file has only an index, which is in the column of m.
#[derive(Clone, Copy)]
pub(super) enum Path {
    Stated {
        n_column: usize,
    },
    Row(u64),
    Column(u64),
    Diagonal,
    /// Ever longer runs of positions, one after another. The first position has the index `offset`.
    Runs {
        order: Order,
        offset: u64,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Order {
    Triangle,
    Antidiagonals,
    AntidiagonalsUp,
}

impl Order {
    /// The position that so many others come before. Run r has r + 1 positions.
    fn position(self, place: u64) -> Piles<UBig> {
        let run = ((8 * place + 1).isqrt() - 1) / 2;
        let along = place - run * (run + 1) / 2;
        match self {
            Self::Triangle => Piles::new(run, along),
            Self::Antidiagonals => Piles::new(along, run - along),
            Self::AntidiagonalsUp => Piles::new(run - along, along),
        }
    }
}

pub(super) enum Place {
    Near(Piles<u64>),
    /// Only a closed form reaches it.
    Far(Piles<UBig>, ClosedForm),
}

/// Tells which position each row is about.
pub(super) struct Places {
    pub path: Path,
    m_column: usize,
    /// `None` also if the table has values that no closed form gives.
    pub closed_form: Option<ClosedForm>,
    /// With a closed form, positions whose smaller pile is above this are far.
    last_near_row: u64,
}

impl Places {
    pub(super) fn of(file: &TextFile, rules: &Rules, values: &[Value]) -> Result<Self> {
        let m_column = file.required_column("m")?;
        let runs = |order| -> Result<Path> {
            let offset = file.offset(m_column)?;
            Ok(Path::Runs { order, offset })
        };
        let path = match file.layout().shape {
            Shape::Sequence(Sequence::Row(n)) => Path::Row(n),
            Shape::Sequence(Sequence::Column(m)) => Path::Column(m),
            Shape::Sequence(Sequence::Diagonal) => Path::Diagonal,
            Shape::Sequence(Sequence::Triangle) => runs(Order::Triangle)?,
            Shape::Sequence(Sequence::Antidiagonals) => runs(Order::Antidiagonals)?,
            Shape::Sequence(Sequence::AntidiagonalsUp) => runs(Order::AntidiagonalsUp)?,
            _ => Path::Stated {
                n_column: file.required_column("n")?,
            },
        };
        Ok(Self {
            path,
            m_column,
            closed_form: ClosedForm::of(rules).filter(|_| !values.iter().any(Value::is_plane)),
            last_near_row: match trusted_formula(rules) {
                Some(_) => MAX_BOUND,
                None => LAST_ROW_WORTH_DERIVING,
            },
        })
    }

    pub(super) fn read(&self, row: &Record, shift: Shift) -> Result<Place> {
        let pile = |column| shift.of(row.number(column)?);
        let position: Piles<UBig> = match self.path {
            Path::Stated { n_column } => Piles::new(pile(n_column)?, pile(self.m_column)?),
            Path::Row(n) => Piles::new(n, pile(self.m_column)?),
            Path::Column(m) => Piles::new(pile(self.m_column)?, m),
            Path::Diagonal => Piles::new(pile(self.m_column)?, pile(self.m_column)?),
            Path::Runs { order, offset } => order.position(row.place(self.m_column, offset)?),
        };
        if let Some(closed_form) = self.closed_form
            && (*position.smaller() > self.last_near_row.into()
                || *position.larger() > MAX_BOUND.into())
        {
            return Ok(Place::Far(position, closed_form));
        }
        Ok(Place::Near(Piles {
            n: at_most(&position.n, MAX_BOUND, "this number")?,
            m: at_most(&position.m, MAX_BOUND, "this number")?,
        }))
    }

    /// Of a row's position, if it is near.
    pub(super) fn bounds_of(&self, row: &Record) -> Result<Bounds> {
        Ok(match self.read(row, Shift::None)? {
            Place::Near(position) => Bounds::of(position),
            Place::Far(..) => Bounds::default(),
        })
    }
}

/// The greatest piles in a table: by column, and by which of a position's two is larger.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Bounds {
    pub n: u64,
    pub m: u64,
    pub larger: u64,
    pub smaller: u64,
}

impl Bounds {
    pub(super) fn hold(&self, Piles { n, m }: Piles<u64>) -> bool {
        n.max(m) <= self.larger && n.min(m) <= self.smaller
    }

    pub(super) fn of(Piles { n, m }: Piles<u64>) -> Self {
        Self {
            n,
            m,
            larger: n.max(m),
            smaller: n.min(m),
        }
    }
}

impl Reach for Bounds {
    fn join(self, other: Self) -> Self {
        Self {
            n: self.n.max(other.n),
            m: self.m.max(other.m),
            larger: self.larger.max(other.larger),
            smaller: self.smaller.max(other.smaller),
        }
    }

    fn positions(self) -> u128 {
        u128::from(self.larger + 1) * u128::from(self.smaller + 1)
    }
}
