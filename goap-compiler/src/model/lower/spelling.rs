//! Numbers and truth values as people and spreadsheets write them. Each error completes a sentence about the cell.

/// What spreadsheets save in their languages, and what people type, with `true` first.
const TRUTHS: [[&str; 2]; 23] = [
    ["true", "false"],
    ["yes", "no"],
    ["y", "n"],
    ["wahr", "falsch"],
    ["ja", "nein"],
    ["vrai", "faux"],
    ["oui", "non"],
    ["verdadero", "falso"],
    ["sí", "no"],
    ["verdadeiro", "falso"],
    ["sim", "não"],
    ["vero", "falso"],
    ["waar", "onwaar"],
    ["sant", "falskt"],
    ["sand", "falsk"],
    ["sann", "usann"],
    ["tosi", "epätosi"],
    ["prawda", "fałsz"],
    ["pravda", "nepravda"],
    ["igaz", "hamis"],
    ["doğru", "yanliş"],
    ["истина", "ложь"],
    ["да", "нет"],
];

/// Marks that only ever set thousands apart.
const THOUSANDS_MARKS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

const NOT_A_NUMBER: &str = "is not a whole number; write one in the digits 0 to 9";

pub fn truth(text: &str) -> Result<i64, &'static str> {
    let word = text.to_lowercase();
    let said = TRUTHS.iter().find_map(|[yes, no]| (word == *yes || word == *no).then(|| i64::from(word == *yes)));
    let number = || whole_number(text).ok().filter(|number| matches!(number, 0 | 1));
    said.or_else(number).ok_or("is not a `bool`; write `true` or `false`")
}

/// `12`, or where it can mean nothing else, `12.0`, `12,00`, `1 200`, `1,200.00` and `1.2E+01`.
pub fn whole_number(text: &str) -> Result<i64, &'static str> {
    if let Ok(number) = text.parse() {
        return Ok(number);
    }
    let (sign, unsigned) = match text.strip_prefix(['-', '−']) {
        Some(unsigned) => (-1, unsigned),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    let (digits, exponent) = match unsigned.split_once(['e', 'E']) {
        Some((digits, exponent)) => (digits, Some(exponent.parse::<i16>().map_err(|_| NOT_A_NUMBER)?)),
        None => (unsigned, None),
    };
    let (whole, fraction) = split_at_decimal_mark(digits);
    let whole = ungrouped(whole).filter(|_| is_digits(fraction)).ok_or(NOT_A_NUMBER)?;
    let digits = whole.clone() + fraction;
    if digits.is_empty() {
        return Err(NOT_A_NUMBER);
    }
    let is_zero = digits.bytes().all(|digit| digit == b'0');
    if exponent.is_none() && fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0') {
        return Err("may have a thousands separator or a fraction; write a whole number in digits alone");
    }
    let point = whole.len().saturating_add_signed(exponent.unwrap_or(0).into());
    let Some((whole, fraction)) = digits.split_at_checked(point) else {
        return Err(
            "has been rounded, since its last digits are missing; show the column as plain numbers, and save it again",
        );
    };
    if fraction.bytes().any(|digit| digit != b'0') {
        return Err("is not a whole number; count in a smaller unit, such as tenths");
    }
    if is_zero {
        Ok(0)
    } else {
        whole.parse::<i64>().map(|size| sign * size).map_err(|_| "is too large; scale the column down")
    }
}

/// The last `.` or `,` is the decimal mark, unless the same mark comes before it.
fn split_at_decimal_mark(digits: &str) -> (&str, &str) {
    let mark = digits.rfind(['.', ',']).filter(|&mark| !digits[..mark].contains(&digits[mark..=mark]));
    mark.map_or((digits, ""), |mark| (&digits[..mark], &digits[mark + 1..]))
}

/// The digits alone, if any marks between them are alike and set off thousands.
fn ungrouped(whole: &str) -> Option<String> {
    let Some(mark) = whole.chars().find(|letter| !letter.is_ascii_digit()) else { return Some(whole.to_owned()) };
    let groups: Vec<_> = whole.split(mark).collect();
    let is_regular =
        (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3 && is_digits(group));
    let is_a_mark = THOUSANDS_MARKS.contains(&mark) || matches!(mark, '.' | ',');
    (is_a_mark && is_regular).then(|| groups.concat())
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|digit| digit.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::whole_number;

    #[test]
    fn a_number_is_read_only_where_its_digits_determine_it() {
        let read = [
            ("4,00", 4),
            ("−4.0", -4),
            ("0.000", 0),
            ("1 200", 1_200),
            ("1'200", 1_200),
            ("1.200,00", 1_200),
            ("1,200.00", 1_200),
            ("1,200,000", 1_200_000),
            ("1200.000", 1_200),
            ("4.5678E+04", 45_678),
            ("1,20E+01", 12),
            ("0.00E+00", 0),
            ("120e-1", 12),
        ];
        for (text, number) in read {
            assert_eq!(whole_number(text), Ok(number), "{text}");
        }
        for (texts, problem) in [
            (&["4.57E+04", "1E+06", "1,2E+02"][..], "rounded"),
            (&["1,200", "1.000"], "thousands"),
            (&["4,5", "1.0000000000000000001", "1E-3", "0.500"], "smaller unit"),
            (&["99999999999999999999"], "too large"),
            (&["1.2.2024", "12 34", "1 2,3,4", "50%", "$5", "-", ".", "e", "1e", "--1", "NaN", "inf"], "digits 0 to 9"),
        ] {
            texts.iter().for_each(|text| assert!(whole_number(text).is_err_and(|it| it.contains(problem)), "{text}"));
        }
    }
}
