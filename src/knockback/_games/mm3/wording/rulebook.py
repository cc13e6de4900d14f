"""Each Mutants & Masterminds rule in our own words. docs/rules.md is made from this."""

from knockback._engine.narration import Rule

# fmt: off
RULEBOOK = {
    "M1": Rule("Checks", ("B",),
        "Roll a d20 and add the bonus. Reaching the DC is one degree of success, and every 5 "
        "whole points beyond it is another."),
    "M2": Rule("Degrees of failure", ("B", "R"),
        "Falling short by 1-5 is one degree, by 6-10 two, and so on, as the book's table has it. "
        "Its prose, which the house rule's author follows, starts each degree a point sooner "
        "(1-4, 5-9). We default to the table; set degree_bands to prose for the other.",
        options=("degree_bands",)),
    "M3": Rule("Natural 20", ("B", "R"),
        "On any check but an attack, a natural 20 improves the result by a degree, so a bare "
        "failure turns into a success. The cap of four degrees of failure applies afterwards. "
        "A natural 1 is just a low number."),
    "M4": Rule("Damage rank", ("B",),
        "Add the attack's own rank, Strength for a Strength-based attack, and any damage "
        "modifier, such as Power Attack."),
    "M5": Rule("Which attacks knock back", ("K", "R"),
        "Strength-based ones do, and others that have the one-point Causes Knockback modifier. "
        "Lethal ones do not. The attacker is free to decline; we assume knockback unless told.",
        options=("knockback",)),
    "M6": Rule("The free rank and the trade", ("K",),
        "Every such attack has Knockback {free_ranks}. Each rank of Damage given up buys one "
        "more, up to half of Strength (rounded up, at least 1)."),
    "M7": Rule("Trading without Strength", ("R",),
        "An attack that does not use Strength keeps the free rank, and its cap is half its own "
        "Damage. Damage traded down to 0 or less is still resisted. A critical or a damage "
        "modifier moves neither the cap nor the Knockback rank."),
    "M8": Rule("Direction and aiming", ("K",),
        "The target goes directly away from the attacker. Picking a direction, or a thing to hit, "
        "is -{aim_penalty} to attack. If the table rolls the attack itself, the ruling reminds "
        "it."),
    "M9": Rule("The attack check", ("B",),
        "The DC is 10 plus Parry for a close attack, or plus Dodge for a ranged one. A prone "
        "target is +5 to hit up close and -5 at range. Attacking in close from prone is -5."),
    "M10": Rule("Vulnerable and defenseless", ("B", "R"),
        "The vulnerable have half their Parry and Dodge, rounded up; the defenseless have none. "
        "A negative defense stays as it is. Both lose Defensive Roll from Toughness. Anyone "
        "incapacitated counts as defenseless and prone."),
    "M11": Rule("Criticals", ("B",),
        "A natural 1 always misses, and a natural 20 always hits. It is a critical if the total "
        "reaches the DC on a natural 20, or one less for each rank of Improved Critical. Every "
        "rolled hit on the defenseless is one. Minions score them only on other minions."),
    "M12": Rule("Routine attacks", ("B",),
        "The attacker may take 10, with no chance of a critical, against the defenseless, or "
        "against a minion if not a minion too."),
    "M13": Rule("Defend", ("B", "R"),
        "Someone who is Defending rolls a d20 in place of the DC's 10, adding 10 to a die of 10 "
        "or less. It follows the attack die, routine attacks face it too, and the defenseless do "
        "not get it."),
    "M14": Rule("The Toughness check", ("B", "R"),
        "Toughness, less bruises, faces DC 15 plus the Damage left after the trade. A critical "
        "adds 5, and a DC modifier such as Multiattack adds itself. We add 2 for lethal damage, "
        "after the same author's lethal house rule, and leave the rest of that rule to the GM."),
    "M15": Rule("Bruised, dazed, staggered, incapacitated", ("B",),
        "Failing by one degree leaves a bruise. Two also dazes, through the target's next turn. "
        "Three bruises and staggers, and a second stagger incapacitates. Four incapacitates "
        "outright, without a bruise. Only the worst of the three conditions is kept."),
    "M16": Rule("Minions", ("B",),
        "A minion that fails at all is incapacitated. So is one that takes a critical, unrolled."),
    "M17": Rule("Impervious and Penetrating", ("B", "R"),
        "Damage no higher than half the Impervious rank (rounded up) needs no check, even on a "
        "critical or for a minion. A Penetrating attack must still be resisted, at the lower of "
        "its Penetrating and Damage ranks. An impact has no Penetrating."),
    "M18": Rule("Hitting the incapacitated", ("R",),
        "They roll no Toughness and take no further harm here, minion or Impervious or not. The "
        "ruling points out the extra damage, and dying is for the GM to decide."),
    "M19": Rule("Knockdown", ("K",),
        "When the target fails by exactly two degrees, the attacker can choose prone in place of "
        "dazed."),
    "M20": Rule("Knockdown in detail", ("R",),
        "The attacker chooses after seeing the check, with any attack, lethal included. The "
        "target keeps the bruise, and any daze from before. Impacts offer no knockdown."),
    "M21": Rule("The difference", ("K", "R"),
        "Subtract the target's Mass rank, 2 for most people, from the Knockback rank. Unless the "
        "table asks more of it (M49), we let any hit move the target, even one that is resisted "
        "or stopped by Impervious.",
        options=("knockback_on",)),
    "M22": Rule("Wall-Crawling and Immunity", ("K", "R"),
        "While clinging, each rank of Wall-Crawling cancels 2 ranks of Knockback; the GM marks a "
        "climber vulnerable if need be. Immunity to Knockback, a 5-rank Immunity, cancels it all. "
        "It is no help against knockdown or to others, and the trade is not refunded. A flight "
        "or a fall ends clinging."),
    "M23": Rule("Stumble and flight", ("K",),
        "Below -1 the target stays put. At -1 or 0 it stumbles {stumble_ft} ft, unharmed. Above "
        "that it flies {feet_per_point} ft per point of difference."),
    "M24": Rule("Extreme Knockback", ("K",),
        "This advantage, taken for Strength or for a single Causes Knockback attack, looks the "
        "difference up as a distance rank. Even -1 and 0 are then flights, with impacts and a "
        "landing. Impacts hurt no more than usual."),
    "M25": Rule("Stumbling into things", ("R",),
        "Anything within its {stumble_ft} ft, however flimsy, ends a stumble. Nobody rolls, and "
        "nothing is hurt or broken."),
    "M26": Rule("Impacts", ("K",),
        "A flight stops at an obstacle. The Damage is the difference or the obstacle's "
        "Toughness, whichever is lower."),
    "M27": Rule("Obstacles in detail", ("R",),
        "One at the very end of the flight is struck. Creatures count, at their own Toughness. "
        "An impact below rank 1 is harmless. Whatever the GM marks as giving way still hurts, "
        "but does not slow the flight, with or without breakthrough."),
    "M28": Rule("Tumbling", ("K", "B"),
        "A trained acrobat who is not incapacitated checks against DC 5, and lowers the impact "
        "by a rank for each degree of success."),
    "M29": Rule("Resisting an impact", ("R",),
        "Any rank that remains calls for an ordinary Toughness check, with no critical, lethal "
        "or DC modifier. Bruises and conditions from the blow itself already count."),
    "M30": Rule("Breakthrough", ("X",),
        "With the breakthrough option, a difference above a lifeless obstacle's Toughness "
        "smashes it. The difference then loses that Toughness, and the target flies on as far "
        "as the new difference allows, never past the end of the first flight.",
        options=("breakthrough",)),
    "M31": Rule("Bystander damage", ("X",),
        "With the bystander_damage option, a creature that is struck faces the impact's full "
        "rank. One ruling only reports it. A fight rolls it, against the Toughness on the sheet; "
        "the bystander neither tumbles nor is thrown.",
        options=("bystander_damage",)),
    "M32": Rule("Landing and hovering", ("K",),
        "A flight ends with Acrobatics against DC {landing_dc} to stay upright. A flyer needs "
        "DC {hover_dc}, and ends in a hover. Failure is prone."),
    "M33": Rule("When there is no landing check", ("R",),
        "In this order: anyone incapacitated or already prone ends prone; so does anyone whose "
        "tumble left some impact at rank 1 or more, Impervious or not; anyone stopped by an "
        "impact that the tumble erased stays upright. This mirrors tumbling out of a fall, and "
        "can make a weak wall safer than open ground. Only an upright flyer ends airborne."),
    "M34": Rule("Untrained landing", ("R",),
        "Without Acrobatics the landing is rolled on Agility. The book allows no untrained "
        "Acrobatics: turn untrained_landing off, and such a target always lands prone.",
        options=("untrained_landing",)),
    "M35": Rule("Bracing", ("K",),
        "Bracing is a move action that finishes the turn and lasts until the next begins. It is "
        "not open to the vulnerable, the defenseless, or anyone who Defends that turn."),
    "M36": Rule("The three ways to brace", ("K",),
        "Every brace adds half of Strength to Mass against knockback. Going vulnerable as well "
        "gives +2 Toughness. With Withstand Damage, going defenseless gives +5 instead."),
    "M37": Rule("Bracing in detail", ("R",),
        "Turning vulnerable later does not undo a brace, and nor does being moved. Its Toughness "
        "helps against impacts. It ends when the character is incapacitated, after that hit's "
        "knockback, and does nothing for someone who already was."),
    "M38": Rule("Turns", ("B",),
        "Initiative is a d20 plus the bonus, with Dodge and then Agility breaking ties. Each "
        "turn has a standard action (attack, Defend) and a move, or two moves; the dazed and "
        "staggered get one action. Standing takes a move, unless Instant Up or Acrobatics "
        "against DC 20 makes it free; failing that check costs nothing, and leaves one prone. "
        "Defend holds until the next turn begins."),
    "M39": Rule("Hero points", ("B",),
        "A hero may reroll one of their dice, add 10 if it shows 10 or less, and keep the higher "
        "number; a tie keeps the natural one. A boosted die is only a number, never a natural 20 "
        "or a critical."),
    "M40": Rule("Distance, mass and materials", ("B", "R"),
        "Distance ranks run 15 ft at -1, then 30, 60, 120, 250, 500, 900 and 1,800 ft, half a "
        "mile at 7, and about double from there. Mass rank 0 is 50 lb, 2 is 200 lb, and a weight "
        "between ranks rounds up; Growth adds its rank. An inch of paper or soil has Toughness "
        "0; glass, ice or rope 1; wood 3; stone (and, we say, brick) 5; iron 7; reinforced "
        "concrete 8; steel 9; titanium 15; super-alloy 20. Twice as thick is +1, and half is -1."),
    "M41": Rule("Level throws and higher ground", ("R",),
        "A throw keeps the height at which the feet started. It clears a wall or ground that "
        "rises no more than 3 ft above them. Anything higher, even a ramp, is an obstacle that "
        "never breaks, and it is met after others at the same distance."),
    "M42": Rule("Stumbling at an edge", ("R",),
        "A drop is ground more than 6 ft below the feet. Anyone who is neither airborne nor "
        "clinging stops a stumble 1 ft before one, so a stumble alone brings no fall."),
    "M43": Rule("Up and down", ("K", "R"),
        "Both are aimed, and move the target only vertically; a stumble goes nowhere. Upward, "
        "whatever is overhead is in the way. Downward from 6 ft or less, the ground is an "
        "unbreakable obstacle. From higher, the target falls its whole altitude unless something "
        "stops it, and may hover only if the throw ends above the ground. A throw that reaches "
        "the ground hurts at least as an impact would."),
    "M44": Rule("Being upset over a drop", ("R",),
        "Whoever is thrown, or newly prone or stunned, and ends over a drop, hovers or falls "
        "instead of landing. Afterwards only the airborne, the clinging and those whom the hit "
        "did not upset keep an altitude."),
    "M45": Rule("Hovering over a drop", ("K", "R"),
        "A flyer who is not stunned gets the hover check, however badly hit. Success is upright "
        "and airborne, and turns a knockdown into dazed. Everyone else falls."),
    "M46": Rule("Falling", ("B", "R"),
        "The Damage is 2 up to 15 ft, 4 up to 30 ft, and 2 more for each further distance rank, "
        "up to 16. After a throw upward it is held to the difference, or to the fall from the "
        "starting altitude if that is more; full_uppercut_falls lifts this. We take 4 off for "
        "water. Safe Fall cancels it, except for the stunned.",
        options=("full_uppercut_falls",)),
    "M47": Rule("Catching", ("B",),
        "A catcher who is not stunned rolls Dexterity against DC 5. Success takes their Strength "
        "off the fall, and both resist the rest. One ruling reports the catcher's share, and a "
        "fight rolls it."),
    "M48": Rule("The end of a fall", ("B", "R"),
        "The faller tumbles and resists as for an impact. They end prone if any Damage was left, "
        "if they were down or stunned already, or after a hard impact; otherwise upright, with no "
        "landing check. Swimming is for the GM."),
    "M49": Rule("House rules", ("X",),
        "A table may turn knockback off, which keeps knockdown, or ask more of a hit before it "
        "moves anyone: damage, a daze or a critical. Knockback here comes on: {knockback_on}. "
        "Traded ranks stay lost either way. The rank may come straight from the Damage, with no "
        "trade, and every attack may throw as Extreme Knockback does. "
        "The free rank, the distances, the aiming penalty and "
        "the landing DCs are options too.",
        options=("rank_from", "extreme_for_all")),
    "M50": Rule("Further conditions", ("B", "R"),
        "The asleep, paralyzed and incapacitated are defenseless and stunned; the bound are "
        "defenseless, immobile and impaired. Restrained and blind mean vulnerable and hindered, "
        "surprised vulnerable and stunned, entranced stunned, and exhausted impaired and "
        "hindered. The fatigued, staggered and prone are hindered, which costs a speed rank. The "
        "stunned take no actions, cannot tumble and land prone. The compelled have one action. "
        "Impaired is -2 and disabled -5, on attacks and other checks; as we read it, not on "
        "resistance. The blind and unaware attack at a further -5. A hit wakes the asleep and "
        "entranced, once it is over. The GM plays the turn of the controlled and transformed. A "
        "condition with several causes lasts until the last of them ends."),
    "M51": Rule("Other resistances", ("B",),
        "Damage may be resisted with Fortitude, Will or Dodge instead, less bruises. Impervious, "
        "Defensive Roll and a brace help only Toughness. Being vulnerable or defenseless cuts "
        "Dodge here too."),
    "M52": Rule("Afflictions", ("B", "R"),
        "The target resists DC 10 plus the rank, with no penalty for bruises, and gains the "
        "conditions of the degree reached. An Affliction alone cannot knock back, and takes the "
        "criticals and modifiers that would go to Damage. In a fight, the same attack again "
        "replaces a lower degree, or adds to it if cumulative. A check at the end of each of the "
        "target's turns shakes off a first or second degree; failing it adds a degree if the "
        "Affliction is progressive. A third degree passes after 10 rounds. We let Strength "
        "overcome a Snare."),
    "M53": Rule("Areas", ("B", "R"),
        "There is no attack check, and so no aiming. Anyone not defenseless rolls Dodge, +2 or +5 "
        "with Evasion, against DC 10 plus the rank, to halve it before Impervious. Knockback is "
        "not halved, and goes outward from the origin, where nobody is moved. A burst is a 30 ft "
        "radius, a cone 60 ft long and wide, and a line 30 by 5 ft, unless sized. A wall that "
        "does not give way shields. A cone or a line tilts toward the figure that it is pointed "
        "at, and from the air toward the ground."),
    "M54": Rule("Multiattack", ("B",),
        "Beating the attack's DC by 5 adds 2 to the resistance DC, and by 10 adds 5. Spread over "
        "several targets it adds nothing, and each check is at -1 a target."),
    "M55": Rule("Power Attack and All-out Attack", ("B",),
        "Power Attack moves up to 5 points from the attack check to Damage. All-out Attack moves "
        "up to 5 from Dodge and Parry, until the attacker's next turn, to the attack check. Below "
        "0 they are Accurate and Defensive Attack. More than 2 points takes the advantage, and "
        "no number may drop below 0 or more than double. A fight holds a seat to that, and "
        "warns the GM."),
    "M56": Rule("Three defensive traits", ("B",),
        "Prone Fighting ends the -5 for attacking from prone, and the +5 that close attacks get "
        "against it. Improved Defense is +2 while Defending. Immunity to criticals stops rolled "
        "ones, but not the GM's word."),
    "M57": Rule("Grabs", ("B", "R"),
        "After an attack check, the target rolls the better of Strength and Dodge against 10 plus "
        "the attacker's Strength, 5 more on a critical: one degree restrains, and more bind. The "
        "held cannot move, and the holder is hindered and vulnerable. Grabbing again adds "
        "degrees, or frees one who resists. Escaping is a move action, on the better of Athletics "
        "and Acrobatics. A hold ends when the holder is stunned or lets go; we also end it when "
        "either is knocked back, falls or is put out of reach, and have the holder's move take "
        "both. Throwing a held foe needs no roll and does no Damage itself: it is a flight, any "
        "way, of up to the distance rank of Strength less Mass, which must be 0 or more."),
    "M58": Rule("Recovering", ("B",),
        "Once a fight, a whole turn removes staggered, or else dazed, or else a bruise; or a "
        "level of fatigue; or it buys one more check against an Affliction. It also gives +2 "
        "Dodge and Parry until the next turn. Regeneration heals its rank in steps every ten "
        "rounds, spread evenly: bruises, then incapacitated down to staggered, then staggered and "
        "dazed. A hero starts with one hero point, which can also end dazed, stunned or fatigued."),
    "M59": Rule("Speed, reach and range", ("B", "R"),
        "A move covers the distance of the speed rank. A close attack needs a gap smaller than "
        "the reach. A ranged one is -2 past 25 ft a rank, -5 past 50 and spent at 100. A charge "
        "is a move and a close attack at -2. A fight applies the range penalty unless the GM "
        "waives it, and only warns the GM of an attack from too far."),
    "M60": Rule("Delaying and readying", ("B",),
        "Each has one turn a round, whatever happens to the order. One who has not acted yet may "
        "wait, and step in later, until their old place comes round; the new place is theirs to "
        "keep. Whatever was helping them to the end of that turn ends at once, while harm waits "
        "for it. Readying costs a standard action, and lets them step in for a single action."),
    "M61": Rule("Other checks", ("B", "R"),
        "Any trait can be rolled against a DC, or against someone's roll; a tie favours the "
        "larger bonus, and then, we say, the defender. Four are standard actions. A feint "
        "(Deception against Deception or Insight) opens the foe to the feinter's next attack. "
        "Demoralizing (Intimidation against Insight or Will) impairs, or at four degrees "
        "disables. Both last through the actor's next turn. A trip is a close attack at -2, and "
        "then Acrobatics or Athletics on each side; we leave a counter-trip to the GM. Aid is an "
        "attack roll against 10, and gives an ally +2, or +5 at three degrees, through their "
        "next turn."),
    "M62": Rule("Extra effort, Takedown and Selective", ("B",),
        "Once a turn, and for free, extra effort buys a standard action, +2 on a check, or a rank "
        "of Strength or of one attack, which the trade's cap follows. The next turn starts one "
        "step more tired: fatigued, exhausted, incapacitated. With Takedown, each minion dropped "
        "earns the same attack on one beside it, or at rank 2 on one within a move. A Selective "
        "area leaves out friends and bystanders."),
    "M63": Rule("Leaping", ("B", "R"),
        "A move may be a jump, of the distance rank two below the Leaping rank and at most 7. We "
        "let it clear drops, figures and any wall with a top. It is no help when thrown or "
        "falling."),
    "M64": Rule("Hitting props and walls", ("B", "R"),
        "They are defenseless, so the attack is routine unless a roll is asked for. Failing the "
        "Toughness check by one degree dents, for -1; by two breaks; and by more destroys. We "
        "give a broken wall a 5 ft hole. Breaking tears an anchored prop loose, and wreckage is "
        "in nobody's way."),
    "M65": Rule("Flying props", ("R",),
        "A loose prop is knocked back and falls as a person does, with no tumble or landing. "
        "Anyone in its way resists the difference or its Toughness, whichever is lower."),
    "M66": Rule("Lifting and throwing props", ("B", "R"),
        "A move action lifts a loose prop in reach, given Strength to match its Mass. Being "
        "stunned, prone or knocked back drops it. Thrown, it is a ranged Strength attack out to "
        "the distance rank of Strength less Mass, with no range penalty, and it lands where the "
        "target stood. Swung, it is a close attack."),
}
# fmt: on
