//! Whether a claim plainly stays the same when its variables change places.
//!
//! The claim is spelled out both ways in a form that forgets the order of whatever commutes. Equal
//! spellings prove the symmetry, wherever neither way fails; unequal ones prove nothing.

use dashu_ratio::RBig;

use super::claim::Claim;
use super::syntax::{Chain, Connective, Expr, Function, Operator, Relation};

impl Claim {
    /// Whether its truth is evidently unchanged when each variable `v` becomes `images[v]`.
    pub(crate) fn is_evidently_unchanged_by(&self, images: &[usize]) -> bool {
        let unchanged: Vec<usize> = (0..images.len()).collect();
        let expr = &self.formula.expr;
        Normaliser { images }.truth(expr) == Normaliser { images: &unchanged }.truth(expr)
    }
}

struct Normaliser<'a> {
    images: &'a [usize],
}

/// A term of a sum.
struct Term {
    is_added: bool,
    spelling: String,
}

fn in_order(head: &str, parts: &[String]) -> String {
    format!("{head}({})", parts.join(","))
}

fn in_any_order(head: &str, mut parts: Vec<String>) -> String {
    parts.sort_unstable();
    in_order(head, &parts)
}

/// The sum of the terms, or its negative.
fn sum(terms: &[Term], is_negated: bool) -> String {
    let signed = |term: &Term| {
        let sign = if term.is_added == is_negated {
            '-'
        } else {
            '+'
        };
        format!("{sign}{}", term.spelling)
    };
    in_any_order("sum", terms.iter().map(signed).collect())
}

/// The same for a sum and for its negative.
fn sum_of_either_sign(terms: &[Term]) -> String {
    sum(terms, false).min(sum(terms, true))
}

fn operands<T>(chain: &Chain<T>) -> impl Iterator<Item = &Expr> {
    let rest = chain.links.iter().map(|link| &link.operand);
    std::iter::once(&*chain.first).chain(rest)
}

fn is_sum(chain: &Chain<Operator>) -> bool {
    let mut operators = chain.links.iter().map(|link| link.operator);
    operators.all(|operator| matches!(operator, Operator::Add | Operator::Subtract))
}

/// The connective of a chain, which has only one kind.
fn connective(chain: &Chain<Connective>) -> String {
    let first = chain.links.first();
    format!("{:?}", first.map(|link| link.operator))
}

/// The variables of the first operand like `i == j`, in a chain of `and`.
fn equated_variables(chain: &Chain<Connective>) -> Option<[usize; 2]> {
    if !matches!(chain.links.first()?.operator, Connective::And) {
        return None;
    }
    operands(chain).find_map(|operand| {
        if let Expr::Comparison(comparison) = operand
            && let [link] = &comparison.links[..]
            && matches!(link.operator, Relation::Equal)
            && let Expr::Variable(one) = *comparison.first
            && let Expr::Variable(other) = link.operand
        {
            return Some([one, other]);
        }
        None
    })
}

impl Normaliser<'_> {
    /// Where only its truth matters. Elsewhere `and` and `or` give an operand, and do not commute.
    fn truth(&self, expr: &Expr) -> String {
        let Expr::Logic(chain) = expr else {
            return self.value(expr);
        };
        let mut parts = Vec::new();
        match equated_variables(chain) {
            // Wherever the other operands matter, either variable may stand for both.
            Some([one, other]) => {
                let least = self.images[one].min(self.images[other]);
                let greatest = self.images[one].max(self.images[other]);
                let mut images = self.images.to_vec();
                images[one] = least;
                images[other] = least;
                parts.push(format!("v{least}=v{greatest}"));
                Normaliser { images: &images }.gather_logic(chain, &mut parts);
            }
            None => self.gather_logic(chain, &mut parts),
        }
        in_any_order(&connective(chain), parts)
    }

    fn gather_logic(&self, chain: &Chain<Connective>, parts: &mut Vec<String>) {
        for operand in operands(chain) {
            match operand {
                Expr::Logic(inner) if connective(inner) == connective(chain) => {
                    self.gather_logic(inner, parts);
                }
                _ => parts.push(self.truth(operand)),
            }
        }
    }

    fn value(&self, expr: &Expr) -> String {
        match expr {
            Expr::Constant(number) => format!("{:?}", number.over_one_denominator()),
            Expr::Variable(index) => format!("v{}", self.images[*index]),
            Expr::Negate(_) => sum(&self.terms(expr), false),
            Expr::Not(inner) => in_order("not", &[self.truth(inner)]),
            Expr::Arithmetic(chain) if is_sum(chain) => sum(&self.terms(expr), false),
            Expr::Arithmetic(chain) => self.product(chain),
            Expr::Power { base, exponent } => self.power(base, exponent),
            Expr::Comparison(chain) => self.comparison(chain),
            Expr::Logic(chain) => {
                let parts: Vec<String> = operands(chain).map(|part| self.value(part)).collect();
                in_order(&format!("first{}", connective(chain)), &parts)
            }
            Expr::Implies {
                premise,
                conclusion,
            } => in_order("implies", &[self.truth(premise), self.truth(conclusion)]),
            Expr::Conditional { condition, yes, no } => {
                let parts = [self.truth(condition), self.value(yes), self.value(no)];
                in_order("if", &parts)
            }
            Expr::Among { item, members } => self.among(item, members),
            Expr::Call {
                function,
                arguments,
            } => self.call(*function, arguments),
        }
    }

    fn terms(&self, expr: &Expr) -> Vec<Term> {
        let mut terms = Vec::new();
        self.gather_terms(expr, true, &mut terms);
        terms
    }

    fn gather_terms(&self, expr: &Expr, is_added: bool, terms: &mut Vec<Term>) {
        match expr {
            Expr::Negate(inner) => self.gather_terms(inner, !is_added, terms),
            Expr::Arithmetic(chain) if is_sum(chain) => {
                self.gather_terms(&chain.first, is_added, terms);
                for link in &chain.links {
                    let adds = matches!(link.operator, Operator::Add);
                    self.gather_terms(&link.operand, is_added == adds, terms);
                }
            }
            Expr::Constant(number) if number.is_zero() => {}
            Expr::Constant(number) if number.rational < RBig::ZERO => {
                self.gather_terms(&Expr::Constant(number.negated()), !is_added, terms);
            }
            _ => terms.push(Term {
                is_added,
                spelling: self.value(expr),
            }),
        }
    }

    fn product(&self, chain: &Chain<Operator>) -> String {
        let mut factors = vec![self.value(&chain.first)];
        for link in &chain.links {
            let operand = self.value(&link.operand);
            if matches!(link.operator, Operator::Multiply) {
                factors.push(operand);
            } else {
                let left = in_any_order("product", factors);
                factors = vec![in_order(&format!("{:?}", link.operator), &[left, operand])];
            }
        }
        in_any_order("product", factors)
    }

    fn power(&self, base: &Expr, exponent: &Expr) -> String {
        let mut is_even = false;
        if let Expr::Constant(number) = exponent
            && let Some(whole) = number.as_integer()
        {
            is_even = whole % 2i8 == 0;
        }
        let base = if is_even {
            sum_of_either_sign(&self.terms(base))
        } else {
            self.value(base)
        };
        in_order("power", &[base, self.value(exponent)])
    }

    /// Each comparison is spelled as one of the difference of its sides with 0.
    fn comparison(&self, chain: &Chain<Relation>) -> String {
        let sides: Vec<Vec<Term>> = operands(chain).map(|side| self.terms(side)).collect();
        let mut parts = Vec::new();
        for (link, sides) in chain.links.iter().zip(sides.windows(2)) {
            let mut difference = Vec::new();
            for (side, is_left) in sides.iter().zip([true, false]) {
                difference.extend(side.iter().map(|term| Term {
                    is_added: term.is_added == is_left,
                    spelling: term.spelling.clone(),
                }));
            }
            parts.push(match link.operator {
                Relation::Less => format!("<{}", sum(&difference, false)),
                Relation::Greater => format!("<{}", sum(&difference, true)),
                Relation::AtMost => format!("<={}", sum(&difference, false)),
                Relation::AtLeast => format!("<={}", sum(&difference, true)),
                Relation::Equal => format!("=={}", sum_of_either_sign(&difference)),
                Relation::Unequal => format!("!={}", sum_of_either_sign(&difference)),
            });
        }
        // The middle of a chain is spelled twice, so nested chains would double at each level.
        let spelling = in_any_order("all", parts);
        blake3::hash(spelling.as_bytes()).to_string()
    }

    /// `x in {y, z}` says the same as `-x in {-y, -z}`.
    fn among(&self, item: &Expr, members: &[Expr]) -> String {
        let item = self.terms(item);
        let members: Vec<Vec<Term>> = members.iter().map(|member| self.terms(member)).collect();
        let spelling = |is_negated: bool| {
            let set = members.iter().map(|member| sum(member, is_negated));
            let set = in_any_order("set", set.collect());
            in_order("in", &[sum(&item, is_negated), set])
        };
        spelling(false).min(spelling(true))
    }

    fn call(&self, function: Function, arguments: &[Expr]) -> String {
        let name = format!("{function:?}");
        let values = || -> Vec<String> { arguments.iter().map(|part| self.value(part)).collect() };
        match function {
            Function::Abs => in_order(&name, &[sum_of_either_sign(&self.terms(&arguments[0]))]),
            Function::Min | Function::Max | Function::Gcd | Function::Xor => {
                in_any_order(&name, values())
            }
            Function::Floor
            | Function::Ceil
            | Function::Int
            | Function::Unary(_)
            | Function::Lookup(_) => in_order(&name, &values()),
        }
    }
}
