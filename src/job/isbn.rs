//! A book's ISBN.

use std::fmt::{self, Display};
use std::str::FromStr;

/// An ISBN of 10 or 13 digits whose check digit is right, made by parsing it with or without hyphens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Isbn(String);

impl FromStr for Isbn {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_uppercase().replace(['\u{2010}', '\u{2011}', '\u{2013}', ' '], "-");
        let number = ["ISBN-13", "ISBN-10", "ISBN"]
            .iter()
            .find_map(|label| text.strip_prefix(label))
            .unwrap_or(&text)
            .trim_start_matches([':', '-']);
        let parse_digit = |character: char| character.to_digit(10).or((character == 'X').then_some(10));
        let digits: Vec<u32> = number
            .chars()
            .filter(|&character| character != '-')
            .map(parse_digit)
            .collect::<Option<_>>()
            .unwrap_or_default();
        let expected = match digits[..] {
            [ref body @ .., _] if body.len() == 9 && !body.contains(&10) => {
                body.iter().zip(1..).map(|(digit, weight)| digit * weight).sum::<u32>() % 11
            }
            [9, 7, 8 | 9, ..] if digits.len() == 13 && !digits.contains(&10) => {
                digits[..12].iter().zip([9, 7].iter().cycle()).map(|(digit, weight)| digit * weight).sum::<u32>() % 10
            }
            _ => return Err("an ISBN has 13 digits that begin with 978 or 979, or else 10 digits".into()),
        };
        if digits.last() != Some(&expected) {
            let expected = char::from_digit(expected, 10).unwrap_or('X');
            return Err(format!(
                "the ISBN's check digit is wrong: its other digits give {expected}; look for a typing error"
            ));
        }
        Ok(Self(number.into()))
    }
}

impl Display for Isbn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
