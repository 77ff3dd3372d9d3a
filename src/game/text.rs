//! Words for people, in both languages of the web page.

use serde::Serialize;

use super::Player;

/// Words for people, in English and optionally in Japanese.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "api", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Text {
    /// English.
    pub en: String,
    /// Japanese. Where there is none, English is shown.
    pub ja: Option<String>,
}

impl Text {
    /// Some words with a player's name in place of `{player}`.
    ///
    /// ```
    /// use retrograde::{Player, game::Text};
    ///
    /// assert_eq!(Text::about(Player::First, "The {player} cannot move.").en, "The first player cannot move.");
    /// ```
    pub fn about(player: Player, words: impl Into<Self>) -> Self {
        let Self { en, ja } = words.into();
        Self {
            en: en.replace("{player}", &player.to_string()),
            ja: ja.map(|ja| ja.replace("{player}", ["先手", "後手"][player.index()])),
        }
    }

    /// These sentences, and then one more.
    pub(crate) fn followed_by(self, (english, japanese): (&str, &str)) -> Self {
        Self { en: format!("{} {english}", self.en), ja: self.ja.map(|ja| ja + japanese) }
    }
}

impl From<&str> for Text {
    fn from(english: &str) -> Self {
        Self { en: english.into(), ja: None }
    }
}

impl From<(&str, &str)> for Text {
    fn from((english, japanese): (&str, &str)) -> Self {
        Self { en: english.into(), ja: Some(japanese.into()) }
    }
}
