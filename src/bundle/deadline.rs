//! When a submission to Gradescope was made, and when it was due.

use jiff::Timestamp;
use serde_json::Value;

/// The two times that decide how late a submission is.
pub struct Dates {
    pub handed_in: Timestamp,
    /// The deadline with any extension. For a group, it is the latest of its members'.
    pub due: Option<Timestamp>,
}

/// Reads `submission_metadata.json`. A date that is there but cannot be read is an error, since
/// passing over it could charge a student who has an extension.
pub fn dates(metadata: &[u8]) -> Result<Dates, String> {
    let metadata: Value = serde_json::from_slice(metadata).map_err(|error| error.to_string())?;
    let date = |value: &Value| match value {
        Value::Null => Ok(None),
        _ => match value.as_str().map(str::parse::<Timestamp>) {
            Some(Ok(date)) => Ok(Some(date)),
            _ => Err(format!("{value} is not a date")),
        },
    };
    let usual = date(&metadata["assignment"]["due_date"])?;
    let users = metadata["users"].as_array().into_iter().flatten();
    let own = users.map(|user| Ok(date(&user["assignment"]["due_date"])?.or(usual)));
    Ok(Dates {
        handed_in: date(&metadata["created_at"])?.ok_or("it has no `created_at`")?,
        due: own.collect::<Result<Vec<_>, String>>()?.into_iter().max().unwrap_or(usual),
    })
}
