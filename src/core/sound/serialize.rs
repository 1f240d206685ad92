//! The serialized forms of sounds, samples and the music that is playing.

use std::fmt::Write;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::score::Score;
use super::{Sample, Sequencer, Sound, SoundSource};
use crate::snapshot::assets::{Reference, find_asset, find_name, intern, serialize_asset};

#[derive(Serialize, Deserialize)]
struct SampleData {
    rate: u32,
    /// Two hexadecimal digits for each byte.
    pcm: String,
}

impl Serialize for Sample {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut pcm = String::new();
        self.pcm().iter().try_for_each(|byte| write!(pcm, "{byte:02x}")).map_err(serde::ser::Error::custom)?;
        SampleData { rate: self.rate(), pcm }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Sample {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SampleData { rate, pcm } = SampleData::deserialize(deserializer)?;
        let parse_byte = |digits: &[u8]| u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok();
        let is_valid = (1000..=384_000).contains(&rate) && pcm.len() % 4 == 0 && pcm.len() / 4 / rate as usize <= 3600;
        let bytes: Option<Vec<u8>> = pcm.as_bytes().chunks(2).map(parse_byte).collect();
        let bytes = bytes.filter(|_| is_valid).ok_or_else(|| D::Error::custom("invalid sample data"))?;
        Ok(Sample::new(rate, intern(bytes, Ok::<_, D::Error>)?))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SoundData {
    Notes(String, Vec<Sample>),
    Sample(Sample),
}

impl SoundData {
    fn into_sound<E: Error>(self) -> Result<Sound, E> {
        match self {
            Self::Sample(sample) => Ok(Sound::sample(sample)),
            Self::Notes(text, samples) => {
                let score = Score::parse(&text, &samples).map_err(|error| E::custom(error.into_problem().message))?;
                Ok(Sound { source: SoundSource::Notes(text.leak(), samples.leak()), score: score.into() })
            }
        }
    }
}

impl Serialize for Sound {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let copy = || match self.source {
            SoundSource::Notes(text, samples) => SoundData::Notes(text.into(), samples.into()),
            SoundSource::Sample(sample) => SoundData::Sample(sample),
        };
        serialize_asset(serializer, || Reference::new(self, copy))
    }
}

impl<'de> Deserialize<'de> for &'static Sound {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Reference::deserialize(deserializer)?.into_sound()
    }
}

impl Reference<SoundData> {
    fn into_sound<E: Error>(self) -> Result<&'static Sound, E> {
        match self {
            Self::Asset(name) => find_asset(&name),
            Self::Copy(data) => intern(data, SoundData::into_sound),
        }
    }
}

/// The music that is playing, with its start tick. Music alone never makes a snapshot fail: a recording that is not
/// listed is omitted for its size, and a name that is no longer listed decodes as silence.
pub(crate) struct Music(Option<(&'static Sound, u32)>);

impl Serialize for Music {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_small = |sound: &Sound| matches!(sound.source, SoundSource::Notes(_, [])) || find_name(sound).is_some();
        self.0.filter(|(sound, _)| is_small(sound)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Music {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let music = Option::<(Reference<SoundData>, u32)>::deserialize(deserializer)?;
        Ok(Self(music.and_then(|(reference, start)| Some((reference.into_sound::<D::Error>().ok()?, start)))))
    }
}

impl Sequencer {
    pub(crate) fn get_music(&self) -> Music {
        Music(self.music)
    }

    /// Creates a sequencer that plays `music` and no effect on the tick `now`.
    pub(crate) fn with_music(music: Music, now: u32) -> Self {
        Self { music: music.0.map(|(sound, start)| (sound, start.min(now))), ..Self::default() }
    }
}
