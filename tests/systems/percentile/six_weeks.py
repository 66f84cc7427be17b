"""Six weeks in the city: a party of five, three teachers, and the keys that lay their days out."""

from tests.helpers import add, begin

_SKILLS = (
    "Sword (physical 7)",
    "Archery (physical 6)",
    "Climbing (physical 9)",
    "Riding (physical 7)",
    "Herb Lore (mental)",
)
_STATS = ("INT", "DRV", "PEX", "MEX", "XPM", "LVF")
_PARTY = {
    "Mira Voss": ((14, 12, 60, 80, 5, 47), (2.8, 5.3, 1.7, 4.4, 0.4), {"Teaching (physical)": 4}),
    "Tobin Reed": ((11, 15, 90, 55, 3, 52), (4.6, 3.3, 7.2, 2.2, 5.5), {"Learning (physical)": 2}),
    "Zoë Ashgrove": ((17, 10, 45, 100, 8, 40), (6.6, 1.4, "", 3.9, 0.6), {"Learning (mental)": 1}),
    "Old Harl": ((12, 16, 70, 70, 0, 65), (0.6, 7.2, 3.6, 7.0, ""), {"Teaching (physical)": 6}),
    "Kestrel": ((13, 13, 75, 65, 6, 35), ("", 3.0, 8.5, 4.5, 4.3), {"Learning (physical)": 1}),
}
_TEACHERS = {
    "Oro": {"Sword (physical)": 9, "Teaching (physical)": 4},
    "Sefa": {"Herb Lore (mental)": 8.5, "Teaching (mental)": 3},
    "Wen": {"Archery (physical)": 8, "Teaching (physical)": 2},
}

STEPS = (
    # Mira and Zoë spar with each other in Oro's Sword class, to day 14.
    "L n s w ⏎ o r ⇥ ⇥ 1 4 ⇥ ↓ ↓ ␣ ⇥ ⇥ → ^s",
    # Mira goes on to Herb Lore with Sefa.
    "⇥ n h e ⏎ s ⇥ ⇥ 4 2 ^s",
    # Zoë takes Archery with Wen until 2.5, then joins Mira's class.
    "↓ ↓ n a r ⏎ w ⇥ ⇥ 4 2 ⇥ ⇥ 2 . 5 ^s",
    "n h e ⏎ s → ⇥ ⇥ 4 2 ^s",
    # Oro leaves.
    "↓ ↓ ↓ w ^s",
    # Kestrel climbs alone from day 22.
    "↑ ⇟ n c l ⏎ ⇥ ⇥ 4 2 ^s",
    # Old Harl rests from then on, and teaches Kestrel Riding until then.
    "↑ w ⇥ r ^s",
    "↓ ⇱ n r i ⏎ o l ⇥ ⇥ 2 1 ^s",
    # Tobin takes Archery with Wen, but is away on days 10 to 19.
    "↑ ↑ ↑ n a r ⏎ w ⇥ ⇥ 4 2 ^s",
    "⇟ → → w 1 9 ^s",
)
_NAMES = {"^s": "ctrl+s"}
_NAMES |= {"⏎": "enter", "⇥": "tab", "␣": "space", "↑": "up", "↓": "down", "→": "right", "⇟": "pagedown", "⇱": "home"}
KEYS = [_NAMES.get(key, key) for step in STEPS for key in step.split()]


def city():
    gm = begin("percentile")
    for name, (stats, ranks, more) in _PARTY.items():
        skills = {skill: rank for skill, rank in zip(_SKILLS, ranks, strict=True) if rank}
        add(gm, name, percentile=dict(zip(_STATS, stats, strict=True)) | skills | more)
    for name, sheet in _TEACHERS.items():
        add(gm, name, npc=True, percentile=sheet)
    return gm
