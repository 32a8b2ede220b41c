//! Values with a syntax of their own. They are read by hand, because serde's `untagged` would
//! lose both the position of a mistake and what is wrong.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Deref, Range};
use std::str::FromStr;

use crate::model::Points;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer};

/// A value, and where it stands in its file.
#[derive(Clone, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(transparent)]
pub struct At<T>(toml::Spanned<T>);

impl<T: Default> Default for At<T> {
    fn default() -> Self {
        Self::new(0..0, T::default())
    }
}

impl<T> At<T> {
    pub fn new(span: Range<usize>, value: T) -> Self {
        Self(toml::Spanned::new(span, value))
    }

    /// Where it stands, in bytes.
    pub fn span(&self) -> Range<usize> {
        self.0.span()
    }
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.get_ref()
    }
}

/// A number with a unit, in quotes.
#[derive(Clone, Copy)]
pub struct Measure<T>(pub T);

impl<'de, T: FromStr<Err = String>> Deserialize<'de> for Measure<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A bare number has no unit, and gets the same advice as any other text without one.
        let value = toml::Value::deserialize(deserializer)?;
        value.as_str().unwrap_or_default().parse().map(Self).map_err(de::Error::custom)
    }
}

/// The value of `exit`. `None` accepts any status.
#[derive(Clone, Copy)]
pub struct ExitStatus(pub Option<u8>);

impl<'de> Deserialize<'de> for ExitStatus {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) if text == "any" => Ok(Self(None)),
            toml::Value::Integer(status @ 0..=255) => Ok(Self(Some(status as u8))),
            _ => Err(de::Error::custom("an exit status is a number from 0 to 255, or \"any\"")),
        }
    }
}

/// A whole number or a phrase, as text.
pub struct Seed(pub String);

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => Ok(Self(text)),
            toml::Value::Integer(number) => Ok(Self(number.to_string())),
            _ => Err(de::Error::custom("a seed is a whole number, or a phrase in quotes")),
        }
    }
}

/// The value of `env`.
pub type Variables = At<BTreeMap<String, String>>;

/// A string, or a list of strings.
#[derive(Clone)]
pub enum OneOrMany {
    One(String),
    Many(Vec<String>),
}

impl<'de> Deserialize<'de> for OneOrMany {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = OneOrMany;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string or a list of strings")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<OneOrMany, E> {
                Ok(OneOrMany::One(text.to_owned()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<OneOrMany, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(items)).map(OneOrMany::Many)
            }
        }
        deserializer.deserialize_any(Either)
    }
}

macro_rules! inline_schema {
    ($(impl$(<$parameter:ident $(: $bound:ident)?>)? for $type:ty, |$generator:pat_param| $schema:expr;)*) => {$(
        impl$(<$parameter $(: $bound)?>)? JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )*};
}

inline_schema! {
    impl<T: JsonSchema> for At<T>, |generator| generator.subschema_for::<T>();
    impl<T> for Measure<T>, |_| json_schema!({ "type": "string", "pattern": "^ *[0-9.]+ *[A-Za-z]+ *$" });
    impl for ExitStatus, |_| json_schema!({ "anyOf": [{ "type": "integer", "minimum": 0, "maximum": 255 }, { "const": "any" }] });
    impl for Points, |generator| generator.subschema_for::<f64>();
    impl for Seed, |_| json_schema!({ "type": ["integer", "string"] });
    impl for OneOrMany, |_| json_schema!({ "type": ["string", "array"], "items": { "type": "string" } });
}
