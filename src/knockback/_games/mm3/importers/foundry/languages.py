"""The game's terms in the system's other languages: French, Spanish, Italian and Portuguese."""

import re
import unicodedata

from knockback._games.mm3.importers.wording import phrase

_KNOCKBACK = (
    r"(?:reculs?|projections?|repoussements?|retroceso|empujon|empuje|contraccolpo|respinta|recuo"
    r"|empurrao)"
)
# Without accents. Where one term begins another, the longer comes first.
_TERMS = {
    "Flight": r"vol|vuelo|volar|volo|voo",
    "Speed": r"vitesse|velocidade?|velocita",
    "Leaping": r"sauts?|saltos?|saltare?",
    "Selective": r"selecti(?:f|v[ao])|sele(?:t|tt)iv[ao]",
    "Progressive": r"progressif|progress?iv[ao]",
    "Growth": r"croissance|agrandissement|crecimiento|crescita|crescimento",
    "Shrinking": r"retrecissement|encogimiento|rimpicciolimento|encolhimento",
    "Movement": r"mouvement|deplacement|movimi?ento",
    "Wall-crawling": (
        r"adherence(?: aux murs)?|(?:marche|grimpe|rampe)r? (?:sur les|aux) murs|trepamuros"
        r"|(?:trepar|escalar|andar)(?: por| pelas| nas)?(?: las)? (?:paredes|muros)|aderenza"
        r"|(?:arrampicarsi|camminare) (?:sui muri|sulle pareti)"
    ),
    "Safe Fall": r"chute (?:controlee|amortie|sans danger)|(?:caida|queda) segura|caduta sicura",
    "Immunity": r"immunites?|inmunidad|immunita|imunidade",
    "Critical Hits": r"coups critiques|(?:golpes|impactos|acertos) criticos|colpi critici",
    "Causes Knockback": rf"(?:caus[ae]|provoque|provoca) (?:une? |d[ue] |la )?{_KNOCKBACK}",
    "Extreme Knockback": rf"{_KNOCKBACK} e[xs]trem[eao]",
    "Knockback": _KNOCKBACK,
    "Impervious": r"impenetra(?:ble|bile|vel)|impermea(?:ble|bile|vel)|impervio",
    "Toughness": r"robustesse|dureza|robustezza",
    "Protection": r"proteccion|protezione|protecao",
    "Force Field": r"champ de force|campo d[ei] (?:fuerza|forza|forca)",
    "Enhanced": r"amelioree?s?|augmentee?s?|(?:mejor|aument)ad[ao]s?|potenziat[aeio]",
    "Defensive Roll": (
        r"(?:roulade|jet|roule|rodar|voltereta|tirada|rolamento|capriola|tiro)"
        r" d[ei]fensi(?:v[aeo]|f)"
    ),
    "Instant Up": (
        r"retablissement|(?:releve|redressement) (?:instantan|eclair)\w{0,2}|de pe|en pie"
        r"|(?:levantarse|rialzarsi) (?:al instante|instantaneamente|subito)"
    ),
    "Withstand Damage": (
        r"(?:encaisser|resister aux)(?: les)? degats|(?:soportar|suportar|aguantar) (?:el )?dano"
        r"|sopportare (?:i )?danni"
    ),
    "Improved Critical": r"critique amelioree?|critico (?:mejorado|aprimorado|migliorato)",
    "Improved Defense": r"d[ei]fe(?:ns[ae]|sa) (?:amelioree|mejorada|aprimorada|migliorata)",
    "Prone Fighting": r"combat au sol|(?:lucha|luchar|combate) en el suelo|lutar? no chao"
    r"|combattere (?:a terra|da prono)",
    "Evasion": r"evasao|evasione",
    "Regeneration": r"regeneracion|regeneracao|rigenerazione",
    "Insubstantial": r"intangibl?e|intangibilite|insustancial|intangibilidade|incorporeo",
    "Deflect": r"deviation|desviar|deflexao|deviare",
    "Strength-based": r"base?ad[ao] [en][nma] (?:la )?(?:fuerza|forca)|basee?s? sur la force"
    r"|basat[ao] sulla forza",
    "Damage": r"degats?|dommages?|danos?|dann[io]",
    "Affliction": r"afliccion|afflizione|aflicao",
    "Penetrating": r"penetrante?s?|perforante?s?",
    "Multiattack": r"multi-?(?:attaque|ataque|attacco)|attaques? multiples?|ataque multiple",
    "Cumulative": r"cumulatif|a?cumulativ[ao]",
    "Ranged": r"a distan(?:ce|cia|za)",
    "Burst Area": r"(?:zone|area)[ :(-]{1,3}(?:de |d')?(?:explosion|estallido|esplosione|explosao)",
    "Cone Area": r"(?:zone|area)[ :(-]{1,3}(?:de |en )?cono|zone[ :(-]{1,3}(?:de |en )?cone",
    "Line Area": r"(?:zone|area)[ :(-]{1,3}(?:de |en )?(?:ligne|linea|linha)",
    "Vehicle": r"vehicule|vehiculo|veicolo|veiculo",
    "Unarmed": r"(?:a )?mains? nues?|sans armes?|sin armas|d[ei]sarma[dt]o|senz'armi"
    r"|(?:a )?mani nude",
}
_ENGLISH = list(_TERMS)
_TERM = phrase(rf"\b(?:{'|'.join(f'({terms})' for terms in _TERMS.values())})\b")
_ACCENT = re.compile("[\u0300-\u036f]")


def in_english(text: str) -> str:
    """Text on one line and without accents, with the terms that matter translated."""
    plain = _ACCENT.sub("", unicodedata.normalize("NFD", " ".join(text.split())))
    return _TERM.sub(lambda term: _ENGLISH[(term.lastindex or 1) - 1], plain)
