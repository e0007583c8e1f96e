//! Deserializes a TOML value as the command line would read it: `size = 30` and `year = "2027"`
//! both work, and a single value stands for a list of one.

use serde::de::value::{Error as ValueError, SeqDeserializer};
use serde::de::{Error as _, IntoDeserializer, Visitor};
use toml::Value;

use crate::job::values::parse_share;

pub struct LenientValue(pub Value);

impl LenientValue {
    fn into_text(self) -> Result<String, ValueError> {
        match self.0 {
            Value::String(text) => Ok(text),
            Value::Array(mut values) if values.len() == 1 => Self(values.remove(0)).into_text(),
            Value::Array(_) | Value::Table(_) => {
                Err(ValueError::custom("give one value: text, a number, true or false"))
            }
            other => Ok(other.to_string()),
        }
    }
}

macro_rules! parse_scalars {
    ($($method:ident $visit:ident $expected:literal),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
            let text = self.into_text()?.trim().to_lowercase();
            visitor.$visit(text.parse().map_err(|_| ValueError::custom(format!("`{text}` is not {}", $expected)))?)
        }
    )*};
}

impl<'de> serde::Deserializer<'de> for LenientValue {
    type Error = ValueError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        visitor.visit_string(self.into_text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        if self.0.as_array().is_some_and(Vec::is_empty) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        visitor.visit_f64(parse_share(&self.into_text()?).map_err(ValueError::custom)?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        let values = if let Value::Array(values) = self.0 { values } else { vec![self.0] };
        visitor.visit_seq(SeqDeserializer::new(values.into_iter().map(Self)))
    }

    parse_scalars! {
        deserialize_bool visit_bool "true or false",
        deserialize_u16 visit_u16 "a whole number up to 65535",
        deserialize_u32 visit_u32 "a whole number",
        deserialize_u64 visit_u64 "a whole number",
        deserialize_i32 visit_i32 "a whole number"
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 u8 f32 char str string bytes byte_buf unit unit_struct newtype_struct tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl IntoDeserializer<'_, ValueError> for LenientValue {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
