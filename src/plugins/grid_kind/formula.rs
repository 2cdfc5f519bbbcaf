//! A formula on two whole numbers `a` and `b`, such as `abs(a - b) >= 2 and a % 2 == 0`.

use crate::Error;
use crate::read::excerpt;

const LONGEST: usize = 1000;
const DEEPEST: usize = 32;

/// `None` is the result of dividing by 0, or one that is too large.
type Operation = fn(i64, i64) -> Option<i64>;

/// Each sign with how tightly it binds. One that starts another comes after it.
const OPERATORS: [(&str, u8, Operation); 13] = [
    ("or", 1, |a, b| Some((a != 0 || b != 0).into())),
    ("and", 2, |a, b| Some((a != 0 && b != 0).into())),
    ("==", COMPARING, |a, b| Some((a == b).into())),
    ("!=", COMPARING, |a, b| Some((a != b).into())),
    ("<=", COMPARING, |a, b| Some((a <= b).into())),
    (">=", COMPARING, |a, b| Some((a >= b).into())),
    ("<", COMPARING, |a, b| Some((a < b).into())),
    (">", COMPARING, |a, b| Some((a > b).into())),
    ("+", 4, i64::checked_add),
    ("-", 4, i64::checked_sub),
    ("*", 5, i64::checked_mul),
    ("/", 5, i64::checked_div_euclid),
    ("%", 5, i64::checked_rem_euclid),
];
const COMPARING: u8 = 3;
const TIGHTEST: u8 = 6;

pub(super) enum Formula {
    Number(i64),
    A,
    B,
    Applied(Operation, Box<[Formula; 2]>),
}

impl Formula {
    pub(super) fn parse(text: &str) -> Result<Self, Error> {
        if text.len() > LONGEST {
            return Err(Error::limit(format!("a formula has at most {LONGEST} characters")));
        }
        let mut parser = Parser { rest: text.trim(), depth: 0 };
        let (formula, is_test) = parser.formula(0)?;
        match parser.rest {
            "" if is_test => Ok(formula),
            "" => Err(Error::input("a formula compares two things, as in \"a + b == 10\"")),
            _ => Err(parser.expected("a sign such as +, == or `and`")),
        }
    }

    /// A pair for which the formula divides by 0 does not pass.
    pub(super) fn holds(&self, a: u32, b: u32) -> bool {
        self.value(a.into(), b.into()).is_some_and(|value| value != 0)
    }

    fn value(&self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::A => Some(a),
            Self::B => Some(b),
            Self::Applied(operation, operands) => operation(operands[0].value(a, b)?, operands[1].value(a, b)?),
        }
    }

    fn applied(operation: Operation, left: Self, right: Self) -> Self {
        Self::Applied(operation, Box::new([left, right]))
    }
}

/// Precedence climbing. Each part comes with whether it is a test rather than a number.
struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl Parser<'_> {
    fn formula(&mut self, loosest: u8) -> Result<(Formula, bool), Error> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(Error::limit(format!("a formula nests at most {DEEPEST} deep")));
        }
        let (mut left, mut is_test) = self.operand()?;
        let mut last = 0;
        while let Some(&(_, binding, operation)) =
            OPERATORS.iter().find(|&&(sign, binding, _)| binding >= loosest && self.take(sign))
        {
            if binding == COMPARING && last == COMPARING {
                return Err(Error::input("join two comparisons with `and`, as in \"1 < a and a < b\""));
            }
            let right = self.formula(binding + 1)?;
            if binding < COMPARING && !(is_test && right.1) {
                return Err(Error::input("`and` and `or` join two comparisons, as in \"a == 5 or a == 7\""));
            }
            left = Formula::applied(operation, left, right.0);
            is_test = binding <= COMPARING;
            last = binding;
        }
        self.depth -= 1;
        Ok((left, is_test))
    }

    fn operand(&mut self) -> Result<(Formula, bool), Error> {
        let zero = Formula::Number(0);
        let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let number = if let Ok(number) = self.rest[..digits].parse() {
            self.rest = self.rest[digits..].trim_start();
            Formula::Number(number)
        } else if self.take("not") {
            let (denied, is_test) = self.formula(COMPARING)?;
            return Ok((Formula::applied(|a, b| Some((a == b).into()), denied, zero), is_test));
        } else if self.take("(") {
            return self.up_to(")");
        } else if self.take("-") {
            Formula::applied(i64::checked_sub, zero, self.formula(TIGHTEST)?.0)
        } else if self.take("abs(") {
            Formula::applied(|a, _| a.checked_abs(), self.up_to(")")?.0, zero)
        } else if self.take("min(") {
            Formula::applied(|a, b| Some(a.min(b)), self.up_to(",")?.0, self.up_to(")")?.0)
        } else if self.take("max(") {
            Formula::applied(|a, b| Some(a.max(b)), self.up_to(",")?.0, self.up_to(")")?.0)
        } else if self.take("a") {
            Formula::A
        } else if self.take("b") {
            Formula::B
        } else {
            return Err(self.expected("a, b, a number, abs(), min() or max()"));
        };
        Ok((number, false))
    }

    fn up_to(&mut self, sign: &str) -> Result<(Formula, bool), Error> {
        let inner = self.formula(0)?;
        if self.take(sign) { Ok(inner) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    /// Takes a sign, or a whole word.
    fn take(&mut self, sign: &str) -> bool {
        let is_whole = |rest: &&str| !(sign.ends_with(char::is_alphabetic) && rest.starts_with(char::is_alphanumeric));
        self.rest.strip_prefix(sign).filter(is_whole).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expected(&self, what: &str) -> Error {
        let place = if self.rest.is_empty() { "its end".to_owned() } else { format!("`{}`", excerpt(self.rest)) };
        Error::input(format!("the formula needs {what} at {place}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_means_what_it_does_in_arithmetic() {
        let agrees = |text: &str, plain: fn(i64, i64) -> bool| {
            let formula = Formula::parse(text).unwrap();
            let pairs = (0..10).flat_map(|a| (0..10).map(move |b| (a, b)));
            for (a, b) in pairs {
                assert_eq!(formula.holds(a, b), plain(a.into(), b.into()), "{text}: {a} {b}");
            }
        };
        agrees("abs(a-b)>=2 and a%2==0 or b==9", |a, b| (a - b).abs() >= 2 && a % 2 == 0 || b == 9);
        agrees("a - b - 1 < 2 * (b + -a) / 3", |a, b| a - b - 1 < (2 * (b - a)).div_euclid(3));
        agrees("not max(a, b) == 2 * min(a, b) and a != 1", |a, b| a.max(b) != 2 * a.min(b) && a != 1);
        agrees("(a % b == 0)", |a, b| b != 0 && a % b == 0);
        agrees("(a < 5) != (b < 5)", |a, b| (a < 5) != (b < 5));
    }

    #[test]
    fn a_slip_is_pointed_at() {
        let message = |text: &str| Formula::parse(text).err().unwrap().message().to_owned();
        assert!(message("a = b").ends_with("at `= b`"));
        assert!(message("ab > 2").ends_with("at `ab > 2`"));
        assert!(message("(a > b").ends_with("`)` at its end"));
        assert!(message("a + b").contains("compares"));
        assert!(message("a + b == 5 or 7").contains("two comparisons"));
        assert!(message("1 < a < b").contains("`and`"));
        assert!(message(&"(".repeat(900)).contains("nests"));
        assert!(message("a > 99999999999999999999").contains("a number"));
    }
}
