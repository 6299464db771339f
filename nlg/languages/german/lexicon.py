"""German words and fixed sentences. `[a|b]` reads as `a` with du, and as `b` with Sie."""

from typing import Literal, NamedTuple

from nlg.content import Notice, Remark

Gender = Literal["masculine", "feminine", "neuter", "plural"]
Case = Literal["accusative", "dative"]


class Noun(NamedTuple):
    word: str
    gender: Gender


NOUNS = {
    "button": Noun("Knopf", "masculine"),
    "buttons": Noun("Knöpfe", "plural"),
    "trophy": Noun("Pokal", "masculine"),
    "safe": Noun("Tresor", "masculine"),
    "alarm": Noun("Alarmfelder", "plural"),
    "door": Noun("Tür", "feminine"),
    "room": Noun("Raum", "masculine"),
    "corridor": Noun("Gang", "masculine"),
    "chair": Noun("Stuhl", "masculine"),
    "couch": Noun("Sofa", "neuter"),
    "lamp": Noun("Lampe", "feminine"),
    "plant": Noun("Pflanze", "feminine"),
    "picture": Noun("Bild", "neuter"),
}
CORRIDORS = ("Gang", "Flur")
"""Both are masculine, and take -s in the genitive."""
DEFINITE: dict[Case, dict[Gender, str]] = {
    "accusative": {"masculine": "den", "feminine": "die", "neuter": "das", "plural": "die"},
    "dative": {"masculine": "dem", "feminine": "der", "neuter": "dem", "plural": "den"},
}
INDEFINITE = {"masculine": "einen", "feminine": "eine", "neuter": "ein"}
"""In the accusative."""
CONTRACTIONS = {
    "an dem": "am",
    "bei dem": "beim",
    "von dem": "vom",
    "zu dem": "zum",
    "zu der": "zur",
}

COLOURS = {
    "red": "rot", "green": "grün", "blue": "blau", "yellow": "gelb", "orange": "orangefarben",
    "purple": "violett", "pink": "rosafarben", "brown": "braun", "grey": "grau", "white": "weiß",
}  # fmt: skip
ORDINALS = (
    "erst", "zweit", "dritt", "viert", "fünft", "sechst", "siebt", "acht", "neunt", "zehnt",
    "elft", "zwölft",
)  # fmt: skip
FROM_THE_END = {-1: "letzt", -2: "vorletzt"}
DIRECTIONS = {"left": "links", "right": "rechts", "top": "oben", "bottom": "unten"}
PLACE_ADJECTIVES = {
    "left": "link",
    "right": "recht",
    "top": "ober",
    "bottom": "unter",
    "middle": "mittler",
    "nearest": "nächstgelegen",  # "Die nächste Tür" is the one that comes next.
    "farthest": "am weitesten entfernt",
    "other": "ander",
}
CUES = {
    "left": "links von [dir|Ihnen]",
    "right": "rechts von [dir|Ihnen]",
    "behind": "hinter [dir|Ihnen]",
}
PLACE_PHRASES = {
    "ahead": "vor [dir|Ihnen]",
    "on_left": CUES["left"],
    "on_right": CUES["right"],
    "corner": "in der Ecke",
    "opposite": "gegenüber",
    "far_wall": "in der hinteren Wand",
}
WALLS = {"left_wall": "auf der linken Seite", "right_wall": "auf der rechten Seite"}
RELATIONS = {
    "next": "{}",
    "left": "links {}",
    "right": "rechts {}",
    "above": "über",
    "below": "unter",
}
"""The blank is for a preposition of the wording. All take the dative."""
BESIDE_IT = {
    "left": "links daneben",
    "right": "rechts daneben",
    "above": "darüber",
    "below": "darunter",
}

IMPERATIVES = {
    "gehen": "[geh|gehen Sie]",
    "laufen": "[lauf|laufen Sie]",
    "machen": "[mach|machen Sie]",
    "drehen": "[dreh dich|drehen Sie sich]",
    "schauen": "[schau|schauen Sie]",
    "biegen": "[bieg|biegen Sie]",
    "kehren": "[kehre|kehren Sie]",
    "folgen": "[folge|folgen Sie]",
    "nehmen": "[nimm|nehmen Sie]",
    "holen": "[hol dir|holen Sie sich]",
    "betreten": "[betritt|betreten Sie]",
    "verlassen": "[verlass|verlassen Sie]",
    "drücken": "[drück|drücken Sie]",
    "klicken": "[klick|klicken Sie]",
}
"""With the pronouns that stand next to them. A separable verb's particle ends its complement."""
STEPS = ("einen Schritt", "zwei Schritte", "drei Schritte", "vier Schritte", "fünf Schritte")
AROUND = ("", "um das Alarmfeld herum", "um die Alarmfelder herum")
"""By `Step.around`."""
LATER = ("dann", "danach", "anschließend")
"""For the second, third and fourth step."""
REPAIRS = {
    "repeat": "Ich wiederhole:",
    "paraphrase": "[Versuch|Versuchen Sie] es so:",
    "switch": "[Versuch|Versuchen Sie] es so:",
}

NOTICES: dict[Notice | Remark, tuple[str, ...]] = {
    "confirm": ("Gut.", "Prima.", "Gut.", "Sehr gut."),
    "alarm": ("Stopp! Alarmfeld vor [dir|Ihnen].",),
    "caution": ("[Tritt|Treten Sie] nicht auf die Alarmfelder.",),
    "stray": ("Stopp!",),
    "wrong_button": ("Falscher Knopf.",),
    "wrong_room": ("Falscher Raum.",),
    "stray_room": ("Stopp! Falscher Raum.",),
    "greeting": ("[Hallo|Guten Tag]!",),
    "too_far": ("Zu weit weg, [geh|gehen Sie] näher heran.",),
    "unwinnable": ("Das Spiel ist leider nicht mehr zu gewinnen.",),
}
NEWS = {
    "opened": (
        "Eine Tür hat sich geöffnet.",
        "Zwei Türen haben sich geöffnet.",
        "Mehrere Türen haben sich geöffnet.",
    ),
    "closed": ("Eine Tür hat sich geschlossen.",),
    "disarmed": ("Ein Alarm ist jetzt aus.", "Mehrere Alarme sind jetzt aus."),
    "armed": ("Ein Alarm ist jetzt scharf.",),
    "all_disarmed": ("Alle Alarme sind jetzt aus.",),
    "moved": ("Ein Bild hat sich verschoben.",),
    "safe_opened": ("Der Tresor ist offen!",),
    "goal": ("Suchen wir den Pokal.",),
    "presses_left": (
        "Noch ein Knopf.",
        *(f"Noch {number} Knöpfe." for number in ("zwei", "drei", "vier", "fünf")),
    ),
}
"""By `News.number`; the last stands for all higher numbers."""
WARNINGS = {
    "caution": NOTICES["caution"][0],
    "threshold": "Vorsicht, Alarmfelder hinter der Tür!",
    "on_the_way": "[Achte|Achten Sie] auf die Alarmfelder.",
    "other_buttons": "Die anderen Knöpfe bitte nicht drücken.",
    "losing_button": "Nicht den {colour}en Knopf drücken!",
}
"""The last begins with its "nicht", so that a hasty reader cannot take it for an order to press."""
NO_OTHER = "[Drück|Drücken Sie] keinen anderen Knopf."
CORRECTION = "Nicht diesen."
