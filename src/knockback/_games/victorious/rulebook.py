"""Each Victorious rule in our own words. docs/rules.md is made from this."""

from knockback._engine.narration import Rule

_UNCONFIRMED = " Taken from other SIEGE engine games, and not confirmed for Victorious."

# fmt: off
RULEBOOK = {
    "V1": Rule("The attack", ("B",),
        "A d20 plus the bonus and any modifier must reach the armor class. No die is special, on "
        "this or any other roll." + _UNCONFIRMED),
    "V2": Rule("Damage taken", ("K", "R"),
        "Only what gets through the defenses counts, which we take to be damage less damage "
        "reduction. It is lost from hit points. If nothing gets through, nobody moves."),
    "V3": Rule("Invulnerability to Knockback", ("K", "R"),
        "Take it off the damage taken to get the knockback number. If nothing is left, the "
        "target holds its ground without a save. As we read it, it eases the save and shortens "
        "the throw, but saves no hit points."),
    "V4": Rule("The Constitution save and the throw", ("K",),
        "The knockback number is the Challenge Level of a Constitution save. Failing means a "
        "flight of {feet_per_point} ft per point, directly away from the attacker."),
    "V5": Rule("Saves and checks", ("B",),
        "A d20 plus the attribute's modifier and the level must reach 12 for a prime, or 18 for "
        "any other, plus the Challenge Level. The ruling says when that is out of reach."
        + _UNCONFIRMED + " The totals on a sheet can be typed as save_bonus and landing_bonus."),
    "V6": Rule("Things in the way", ("K",),
        "The GM decides what a thrown character hits, and what debris damage that does."),
    "V7": Rule("Obstacles and debris", ("R",),
        "We name what is struck and make up no damage. The flight ends at the first obstacle, "
        "even one at its very end, that the GM has not marked as giving way. Debris damage that "
        "the GM sets is rolled for the obstacle; in a fight, a struck combatant loses those hit "
        "points as in V2 and is not thrown."),
    "V8": Rule("Landing with Acrobatics or Flight", ("K",),
        "The thrown end up prone. An acrobat can roll to land upright, and a flyer makes the "
        "same roll to swing round toward the foe."),
    "V9": Rule("The landing roll", ("R",),
        "We use a Dexterity check at Challenge Level {landing_cl}, impact or no "
        "impact; this is not confirmed for Victorious. A flyer who passes is airborne at the "
        "flight's end, and the GM says how far the arc returns. Anyone at 0 hit points or below "
        "is unconscious and prone. The prone save and are thrown, but cannot land upright."),
    "V10": Rule("Playing without it", ("K", "R"),
        "A table can switch the rule off with the knockback option. When on, it covers everyone, "
        "though a single hit, such as poison or a mental attack, can be excused.",
        options=("knockback",)),
    "V11": Rule("Turns", ("B", "R"),
        "Initiative is a d10 plus the bonus, with the Dexterity modifier breaking ties, and may "
        "be rolled afresh each round. We do not count actions." + _UNCONFIRMED),
    "V12": Rule("Height", ("R",),
        "Throws are level, and higher ground stops them. Anyone thrown or newly prone who ends "
        "over a drop falls, except a flyer who has just made the landing roll. We report the "
        "height and make up no damage. With the fall_damage option, that amount counts for each "
        "full 10 ft, up to 20 times, and any of it that is taken leaves the faller prone.",
        options=("fall_damage",)),
    "V13": Rule("Breakthrough", ("X",),
        "With the breakthrough option, a lifeless obstacle with a Toughness breaks if more than "
        "{feet_per_point} ft of flight is left for each point of it, and the flight is that much "
        "shorter.",
        options=("breakthrough",)),
    "V14": Rule("Debris hurts the thrown", ("X",),
        "With the debris_hurts_thrown option, each amount of debris damage also comes off the "
        "thrown character, before the landing. It throws them no further.",
        options=("debris_hurts_thrown",)),
    "V15": Rule("Feet per point", ("X",),
        "A table may set how far each point of knockback throws. Here it is {feet_per_point} ft."),
    "V16": Rule("Healing, turns and props", ("R",),
        "Healing above 0 hit points wakes a character, who is still prone. Each has one turn a "
        "round, and may delay it; a seat gets one attack and one move. A prop is one more thing "
        "in the way, and the GM moves, lifts or wrecks it without a roll."),
}
# fmt: on
