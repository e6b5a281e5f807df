//! Dates and times in their usual spellings, as days since 1970.

use jiff::{
    SignedDuration,
    civil::{Date, DateTime, Time},
};

use crate::DateOrder;

const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
pub(crate) const SECONDS_A_DAY: f64 = 86_400.0;
const CLOCKS: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S%.f %p", "%I:%M %p"];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// A moment under each order of day and month. At least one reading is valid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Readings {
    day_first: Option<f64>,
    month_first: Option<f64>,
}

impl Readings {
    pub(crate) fn under(self, order: DateOrder) -> Option<f64> {
        match order {
            DateOrder::DayFirst => self.day_first,
            DateOrder::MonthFirst => self.month_first,
        }
    }

    /// The moment, if the order makes no difference.
    pub(crate) fn certain(self) -> Option<f64> {
        self.day_first.filter(|_| self.day_first == self.month_first)
    }

    /// The order, if only one gives a date.
    pub(crate) fn shown_order(self) -> Option<DateOrder> {
        match (self.day_first, self.month_first) {
            (Some(_), None) => Some(DateOrder::DayFirst),
            (None, Some(_)) => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }
}

/// Reads a date, a time of day, or both.
pub(crate) fn parse(text: &str) -> Option<Readings> {
    if !(4..=64).contains(&text.len()) {
        return None;
    }
    let (dates, (time, offset)) = match text.find(':') {
        None => (calendar(text)?, (Time::midnight(), 0)),
        Some(colon) => {
            let before = text[..colon].trim_end_matches(|letter: char| letter.is_ascii_digit());
            let dates = match before.trim_end_matches(['T', ' ', ',']) {
                // `09:00-12:00` is a span, not a time with an offset.
                "" if text.contains('-') => return None,
                "" => [Some(EPOCH.date()); 2],
                date => calendar(date)?,
            };
            (dates, clock(&text[before.len()..])?)
        }
    };
    let [day_first, month_first] = dates.map(|date| Some(days(date?.to_datetime(time), offset)));
    day_first.or(month_first).map(|_| Readings { day_first, month_first })
}

/// Days since 1970 of a local time that is `offset` seconds ahead of UTC.
pub(crate) fn days(moment: DateTime, offset: i64) -> f64 {
    (moment.duration_since(EPOCH) - SignedDuration::from_secs(offset)).as_secs_f64() / SECONDS_A_DAY
}

/// Writes `days` since 1970 as ISO 8601, to the millisecond.
pub fn spell(days: f64) -> String {
    let since = SignedDuration::from_millis((days * SECONDS_A_DAY * 1e3).round() as i64);
    match EPOCH.checked_add(since) {
        Ok(moment) if moment.time() == Time::midnight() => moment.date().to_string(),
        Ok(moment) if moment.date() == EPOCH.date() => moment.time().to_string(),
        Ok(moment) => format!("{} {}", moment.date(), moment.time()),
        Err(_) => days.to_string(),
    }
}

/// The date with the day first, and with the month first.
fn calendar(text: &str) -> Option<[Option<Date>; 2]> {
    let parts: Vec<&str> = text.split(['-', '/', '.', ' ', ',']).filter(|part| !part.is_empty()).collect();
    let is_year = |part: &str| part.len() == 4 && digits(part).is_some();
    let is_name = |part: &str| month_by_name(part).is_some();
    let only = match parts[..] {
        [year, month] if is_year(year) && (is_name(month) || text.contains('-') && month.len() == 2) => {
            date(year, month, "1")
        }
        [month, year] if is_year(year) && is_name(month) => date(year, month, "1"),
        [year, month, day] if is_year(year) => date(year, month, day),
        [month, day, year] if is_name(month) => date(year, month, day),
        [day, month, year] if is_name(month) => date(year, month, day),
        _ if text.contains([' ', ',']) && !text.contains(". ") => None,
        // No country writes the month first with points, and `1.2.10` is a version.
        [day, month, year] if text.contains('.') => {
            date(year, month, day).filter(|_| is_year(year) || text.len() == 8)
        }
        [first, second, year] => return Some([date(year, second, first), date(year, first, second)]),
        _ => None,
    };
    only.map(|date| [Some(date); 2])
}

fn date(year: &str, month: &str, day: &str) -> Option<Date> {
    let year = match (year.len(), digits(year)?) {
        (4, year) => year,
        // The turn of the century as POSIX has it.
        (2, year) => year + if year < 69 { 2000 } else { 1900 },
        _ => return None,
    };
    let month = month_by_name(month).or_else(|| digits(month))?;
    Date::new(year, month.try_into().ok()?, digits(day)?.try_into().ok()?).ok()
}

fn digits(part: &str) -> Option<i16> {
    part.bytes().all(|byte| byte.is_ascii_digit()).then(|| part.parse().ok())?
}

fn month_by_name(part: &str) -> Option<i16> {
    let starts = |name: &str| name.get(..part.len()).is_some_and(|start| start.eq_ignore_ascii_case(part));
    (1..).zip(MONTHS).find(|(_, name)| part.len() >= 3 && starts(name)).map(|(month, _)| month)
}

/// The time of day, and its offset from UTC in seconds.
fn clock(text: &str) -> Option<(Time, i64)> {
    let text = text.trim_end_matches('Z').trim_end_matches("UTC").trim_end_matches("GMT");
    let (time, zone) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let time = CLOCKS.iter().find_map(|pattern| Time::strptime(pattern, time.trim_end()).ok())?;
    let Some(size) = zone.get(1..) else { return Some((time, 0)) };
    let size = size.replace(':', "");
    let (hours, minutes) = match (size.len(), i64::from(digits(&size)?)) {
        (2, hours) => (hours, 0),
        (4, both) => (both / 100, both % 100),
        _ => return None,
    };
    let sign = if zone.starts_with('-') { -1 } else { 1 };
    (hours <= 14 && minutes < 60).then_some((time, sign * (hours * 3600 + minutes * 60)))
}
