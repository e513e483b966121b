//! The JSON in a table's header.
//!
//! Its names, and the order of its fields, are part of the digest. So every type in it is declared
//! here, and filled by a match with no wildcard: a new kind of move or of value does not compile
//! until someone has decided how to store it, and in which version of the format. A field that
//! a later version adds is left out of every table that an earlier one can hold.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::deck_text::DeckText;
use super::limits::{LARGEST_BOUND, LARGEST_SQUARE_BOUND, LARGEST_TOTAL};
use super::shape::TableShape;
use super::version::{VERSION_1, VERSION_2};
use crate::cards;
use crate::value::{Planes, Value};
use crate::wythoff::{self, Extent, Step};

#[derive(Serialize, Deserialize)]
#[serde(tag = "game", rename_all = "lowercase")]
pub(super) enum Description {
    Cards(CardTable),
    Wythoff(WythoffTable),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CardTable {
    rules: CardRules,
    totals: Span,
    values: Vec<ValueName>,
    layout: BlockLayout,
}

/// It has either a bound or pairs.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WythoffTable {
    rules: WythoffRules,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pairs: Option<Span>,
    values: Vec<ValueName>,
    layout: BlockLayout,
}

/// `[first, last]`.
pub(super) type Span = [u64; 2];
/// `[p, q]`.
type Amounts = [u64; 2];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CardRules {
    deck: String,
    ending: EndingName,
    misere: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum EndingName {
    Exact,
    Reach,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WythoffRules {
    band: u64,
    ray: Vec<Amounts>,
    leap: Vec<Amounts>,
    /// Since version 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<String>,
    misere: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ValueName {
    Moves,
    Distance,
    Grundy,
    Strength,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BlockLayout {
    /// Only for a deck of finite cards.
    #[serde(skip_serializing_if = "Option::is_none")]
    low: Option<usize>,
    block_cells: usize,
    widths: Widths,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Widths {
    distance: usize,
    grundy: usize,
    strength: usize,
}

impl Description {
    pub(super) fn new(
        game: &TableShape,
        values: &[Value],
        planes: Planes,
        block_cells: usize,
    ) -> Self {
        let values = values.iter().map(ValueName::of).collect();
        let layout = |low| BlockLayout {
            low,
            block_cells,
            widths: Widths {
                distance: planes.distance,
                grundy: planes.grundy,
                strength: planes.strength,
            },
        };
        match game {
            TableShape::Cards { rules, totals, low } => Self::Cards(CardTable {
                rules: CardRules::of(rules),
                totals: span_of(totals),
                values,
                layout: layout(Some(*low)),
            }),
            TableShape::Sums { rules, totals } => Self::Cards(CardTable {
                rules: CardRules::of(rules),
                totals: span_of(totals),
                values,
                layout: layout(None),
            }),
            TableShape::Wythoff { rules, extent } => {
                let mut table = WythoffTable {
                    rules: WythoffRules::of(rules),
                    bound: None,
                    pairs: None,
                    values,
                    layout: layout(None),
                };
                match extent {
                    Extent::Bound(bound) => table.bound = Some(*bound),
                    Extent::Pairs(numbers) => table.pairs = Some(span_of(numbers)),
                }
                Self::Wythoff(table)
            }
        }
    }

    /// The least version of the format that has these rules.
    pub(super) fn version(&self) -> u32 {
        match self {
            Self::Cards(table) => table.version(),
            Self::Wythoff(table) => table.rules.version(),
        }
    }

    /// `None` unless the rules, the extent and the values make sense together.
    pub(super) fn game(&self) -> Option<TableShape> {
        let values = self.values();
        match self {
            Self::Cards(table) => table.game(&values),
            Self::Wythoff(table) => table.game(&values),
        }
    }

    pub(super) fn values(&self) -> Vec<Value> {
        let names = match self {
            Self::Cards(table) => &table.values,
            Self::Wythoff(table) => &table.values,
        };
        names.iter().map(ValueName::value).collect()
    }

    pub(super) fn planes(&self) -> Planes {
        let widths = &self.layout().widths;
        Planes {
            distance: widths.distance,
            grundy: widths.grundy,
            strength: widths.strength,
        }
    }

    pub(super) fn block_cells(&self) -> usize {
        self.layout().block_cells
    }

    fn layout(&self) -> &BlockLayout {
        match self {
            Self::Cards(table) => &table.layout,
            Self::Wythoff(table) => &table.layout,
        }
    }
}

impl CardTable {
    fn game(&self, values: &[Value]) -> Option<TableShape> {
        let rules = self.rules.rules()?;
        rules.check_values(values).ok()?;
        let totals = range_of(self.totals, LARGEST_TOTAL)?;
        match (self.layout.low, rules.deck().has_unlimited()) {
            (Some(low), false) => Some(TableShape::Cards { rules, totals, low }),
            (None, true) => Some(TableShape::Sums { rules, totals }),
            (Some(_), true) | (None, false) => None,
        }
    }

    fn version(&self) -> u32 {
        match self.layout.low {
            Some(_) => VERSION_1,
            None => VERSION_2,
        }
    }
}

impl WythoffTable {
    fn game(&self, values: &[Value]) -> Option<TableShape> {
        let rules = self.rules.rules()?;
        rules.check_values(values).ok()?;
        let largest_bound = if values.iter().any(Value::is_plane) || rules.rule().is_some() {
            LARGEST_SQUARE_BOUND
        } else {
            LARGEST_BOUND
        };
        let extent = match (self.bound, self.pairs) {
            (Some(bound), None) if bound <= largest_bound => Extent::Bound(bound),
            (None, Some(span)) if values.is_empty() && rules.check_pairs().is_ok() => {
                Extent::Pairs(range_of(span, LARGEST_BOUND)?)
            }
            _ => return None,
        };
        Some(TableShape::Wythoff { rules, extent })
    }
}

impl CardRules {
    pub(super) fn of(rules: &cards::Rules) -> Self {
        let mut deck = DeckText::default();
        let mut ending = EndingName::Exact;
        for family in rules.families() {
            match family {
                cards::Family::Subtract { value, copies } => deck.add_card(value, copies),
                cards::Family::Unlimited(supply) => deck.add_unlimited(supply),
                cards::Family::Overshoot => ending = EndingName::Reach,
            }
        }
        Self {
            deck: deck.finish(),
            ending,
            misere: rules.is_misere(),
        }
    }

    pub(super) fn rules(&self) -> Option<cards::Rules> {
        let deck = self.deck.parse().ok()?;
        let ending = match self.ending {
            EndingName::Exact => cards::Ending::Exact,
            EndingName::Reach => cards::Ending::Reach,
        };
        Some(cards::Rules::new(deck).ending(ending).misere(self.misere))
    }
}

impl WythoffRules {
    pub(super) fn of(rules: &wythoff::Rules) -> Self {
        let mut described = Self {
            band: 1,
            ray: Vec::new(),
            leap: Vec::new(),
            rule: None,
            misere: rules.is_misere(),
        };
        for &family in rules.families() {
            match family {
                wythoff::Family::Band(width) => described.band = width,
                wythoff::Family::Ray(Step { p, q }) => described.ray.push([p, q]),
                wythoff::Family::Leap(Step { p, q }) => described.leap.push([p, q]),
                wythoff::Family::Custom => described.rule = rules.rule().map(String::from),
            }
        }
        described
    }

    fn version(&self) -> u32 {
        match self.rule {
            Some(_) => VERSION_2,
            None => VERSION_1,
        }
    }

    pub(super) fn rules(&self) -> Option<wythoff::Rules> {
        let rays = steps_of(&self.ray);
        let leaps = steps_of(&self.leap);
        let standard = wythoff::Rules::new(self.band, &rays, &leaps, self.misere).ok()?;
        match &self.rule {
            Some(rule) => standard.with_rule(rule).ok(),
            None => Some(standard),
        }
    }
}

impl ValueName {
    fn of(value: &Value) -> Self {
        match value {
            Value::Moves => Self::Moves,
            Value::Distance => Self::Distance,
            Value::Grundy => Self::Grundy,
            Value::Strength => Self::Strength,
        }
    }

    fn value(&self) -> Value {
        match self {
            Self::Moves => Value::Moves,
            Self::Distance => Value::Distance,
            Self::Grundy => Value::Grundy,
            Self::Strength => Value::Strength,
        }
    }
}

pub(super) fn span_of(range: &RangeInclusive<u64>) -> Span {
    [*range.start(), *range.end()]
}

/// `None` if the span descends, or passes `limit`.
pub(super) fn range_of(span: Span, limit: u64) -> Option<RangeInclusive<u64>> {
    let [first, last] = span;
    if first > last || last > limit {
        return None;
    }
    Some(first..=last)
}

fn steps_of(amounts: &[Amounts]) -> Vec<Step> {
    amounts.iter().map(|&[p, q]| Step { p, q }).collect()
}
