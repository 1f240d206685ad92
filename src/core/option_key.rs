//! Typed keys of a cart's options, which are checked at compile time.

use std::marker::PhantomData;

use crate::Info;

/// The key of a declared option whose value has type `T`: `i32`, `usize` for a choice, or `bool` for a switch.
///
/// ```
/// # use oxcade_core::prelude::*;
/// const INFO: Info = Info::new("quest", "Quest").options(&[Opt::switch("hard", "Hard")]);
/// const HARD: OptionKey<bool> = INFO.option("hard");
///
/// let mut ctx = Context::new(&INFO, 0);
/// ctx.set_option(HARD, true);
/// assert!(ctx.option(HARD));
/// ```
///
/// A key that is not declared does not compile:
///
/// ```compile_fail,E0080
/// # use oxcade_core::prelude::*;
/// const INFO: Info = Info::new("quest", "Quest").options(&[Opt::switch("hard", "Hard")]);
/// const HARD: OptionKey<bool> = INFO.option("herd");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct OptionKey<T> {
    key: &'static str,
    value_type: PhantomData<T>,
}

impl Info {
    /// Returns the typed key of option `key`. Assign it to a `const`.
    ///
    /// # Panics
    /// If no option has `key`, or its range does not fit `T`. In a `const`, that is a compile error.
    pub const fn option<T: OptionValue>(&self, key: &str) -> OptionKey<T> {
        let mut options = self.options;
        while let [option, rest @ ..] = options {
            if option.key.eq_ignore_ascii_case(key) {
                assert!(
                    T::MIN <= option.min && option.max <= T::MAX,
                    "the option's range does not fit the key's type: use OptionKey<i32>"
                );
                return OptionKey { key: option.key, value_type: PhantomData };
            }
            options = rest;
        }
        panic!("no option has this key: declare it with Info::options");
    }
}

/// A type as which an option can be read and set.
pub trait OptionValue: Copy {
    /// The minimum value that the type represents.
    const MIN: i32;
    /// The maximum value that the type represents.
    const MAX: i32;

    /// Converts an option's `value`, which is in `MIN..=MAX`.
    fn from_number(value: i32) -> Self;
    /// Converts to an option's value, saturating at `MAX`.
    fn to_number(self) -> i32;
}

impl OptionValue for i32 {
    const MIN: i32 = i32::MIN;
    const MAX: i32 = i32::MAX;

    fn from_number(value: i32) -> Self {
        value
    }

    fn to_number(self) -> i32 {
        self
    }
}

impl OptionValue for usize {
    const MIN: i32 = 0;
    const MAX: i32 = i32::MAX;

    fn from_number(value: i32) -> Self {
        value as usize
    }

    fn to_number(self) -> i32 {
        self.try_into().unwrap_or(i32::MAX)
    }
}

impl OptionValue for bool {
    const MIN: i32 = 0;
    const MAX: i32 = 1;

    fn from_number(value: i32) -> Self {
        value != 0
    }

    fn to_number(self) -> i32 {
        self.into()
    }
}

/// An argument that names an option: an [`OptionKey`], or the key as text.
pub trait AsOptionKey {
    /// The type of the option's value.
    type Value: OptionValue;

    /// Returns the key as text.
    fn as_key(&self) -> &str;
}

impl<T: OptionValue> AsOptionKey for OptionKey<T> {
    type Value = T;

    fn as_key(&self) -> &str {
        self.key
    }
}

impl<Text: AsRef<str>> AsOptionKey for Text {
    type Value = i32;

    fn as_key(&self) -> &str {
        self.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;

    const INFO: Info = Info::new("quest", "Quest")
        .options(&[Opt::number("gravity", "Gravity", -3, 3), Opt::choice("hero", "Hero", &["Fox", "Owl", "Elk"])]);

    #[test]
    fn typed_and_text_keys_name_the_same_value() {
        const HERO: OptionKey<usize> = INFO.option("hero");
        let mut ctx = Context::new(&INFO, 0);
        ctx.set_option(HERO, usize::MAX);
        assert_eq!((ctx.option(HERO), ctx.option("hero"), ctx.option(String::from("hero"))), (2, 2, 2));
        ctx.cycle_option(HERO, 2);
        assert_eq!(ctx.option_row(HERO), ui::Row::setting("Hero", "Owl"));
    }

    #[test]
    fn key_type_must_hold_the_whole_range() {
        assert!(std::panic::catch_unwind(|| INFO.option::<usize>("gravity")).is_err());
        assert!(std::panic::catch_unwind(|| INFO.option::<bool>("hero")).is_err());
        assert_eq!(Context::new(&INFO, 0).option(INFO.option::<i32>("gravity")), -3);
    }
}
