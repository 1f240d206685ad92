//! The text of every conversation, as a graph of topics.

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

use crate::art::{BELL, ITEMS, NPCS, item};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Topic {
    Elder,
    ElderAdvice,
    Tadpole,
    Sign,
    Snail,
    SnailWrong,
    SnailReward,
    SnailAfterReward,
    Carving,
    Tablet,
    Locked,
    KeyFound,
    MothChallenge,
    MothDefeated,
    MothScolded,
    MothSheltered,
    Bell,
    BellRung,
}

pub struct Speech {
    speaker: &'static str,
    portrait: &'static Sprite,
    text: &'static str,
    /// Each choice's label, and the topic that follows it.
    pub choices: &'static [(&'static str, Option<Topic>)],
}

impl Speech {
    pub fn create_dialogue(&self) -> ui::Dialogue {
        let labels = self.choices.iter().map(|&(label, _)| label);
        ui::Dialogue::new(self.text).speaker(self.speaker).portrait(self.portrait).choices(labels)
    }
}

pub fn get_speech(topic: Topic) -> Speech {
    use Topic::*;
    let elder = ("Old Bufo", &NPCS[0]);
    let snail = ("Madam Whorl", &NPCS[2]);
    let tadpole = ("Dib", &NPCS[4]);
    let sign = ("Signpost", &NPCS[6]);
    let tablet = ("Old stone", &NPCS[8]);
    let moth = ("Sun Moth", &NPCS[10]);
    let gate = ("Gate", &ITEMS[item::PADLOCK]);
    let key = ("Mountain key", &ITEMS[item::KEY]);
    let bell = ("The Rainbell", &BELL);
    let create = |(speaker, portrait), text, choices| Speech { speaker, portrait, text, choices };
    match topic {
        Elder => create(
            elder,
            "Forty days without rain! The Rainbell has fallen silent. Will you climb the mountain and ring it?",
            &[("Leave it to me!", None), ("Any advice?", Some(ElderAdvice))],
        ),
        ElderAdvice => create(
            elder,
            "Swing your leaf at whatever bites, and hop over whatever is wet. The road starts east of here.",
            &[],
        ),
        Tadpole => create(tadpole, "I have lived in this bucket since Tuesday. Bring me back a dewdrop!", &[]),
        Sign => create(sign, "North: the mountain. The gate's key is in the grotto, east past the marsh.", &[]),
        Snail => create(
            snail,
            "A riddle, dear. I fall all day and am never hurt. What am I?",
            &[("A leaf", Some(SnailWrong)), ("The rain", Some(SnailReward)), ("Old Bufo", Some(SnailWrong))],
        ),
        SnailWrong => create(snail, "No, no. Take your time. I always do.", &[]),
        SnailReward => create(snail, "How I miss it! Have this heart. I was not using it for anything.", &[]),
        SnailAfterReward => create(snail, "Hop from pad to pad, dear. Mind the embers.", &[]),
        Carving => create(tablet, "Two stones, two beds. If a stone is stuck, step outside and try again.", &[]),
        Tablet => create(tablet, "Rain wakes the leaf. The leaf feeds the berry. The berry waits for the sun.", &[]),
        Locked => create(gate, "It is locked.", &[]),
        KeyFound => create(key, "It fits the gate in Fernwood. It is slightly damp.", &[]),
        MothChallenge => create(moth, "Ring that bell? Never! Not one more drop shall fall!", &[]),
        MothDefeated => create(
            moth,
            "Enough! I only stopped the bell because the rain ruins my wings.",
            &[("Shelter under my leaf", Some(MothSheltered)), ("We are all drying up!", Some(MothScolded))],
        ),
        MothScolded => create(
            moth,
            "All of you? I did not think. But where am I to go?",
            &[("Shelter under my leaf", Some(MothSheltered))],
        ),
        MothSheltered => create(moth, "For me? Oh. It is a very good leaf. Go on, then: ring it.", &[]),
        Bell => create(bell, "The bronze is warm, and hums.", &[("Ring it", Some(BellRung)), ("Wait", None)]),
        BellRung => create(bell, "DONG… DONG… Far below, something taps on a leaf.", &[]),
    }
}
