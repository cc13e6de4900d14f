// The API's shapes, as far as the pages use them. /api/v1/openapi.json has them in full.

/** @typedef {[number, number]} Point */
/** @typedef {Record<string, any>} Data */
/** @typedef {{rule: string, text: string, mark: string}} Step */
/** @typedef {"ft" | "m"} Units */

/**
 * A die, or with `options` a choice. `low` and `high` count the `modifier` in.
 * @typedef {object} Question
 * @property {string} key
 * @property {string} prompt
 * @property {string | null} dice
 * @property {number} low
 * @property {number} high
 * @property {number} [modifier]
 * @property {{value: string, label: string}[]} [options]
 * @property {number | null} [combatant] whose it is
 * @property {number | null} [shown] a player's die that is not yet final
 */

/** @typedef {{id: number, title: string, problem: string | null, steps: Step[], questions: Question[]}} Pending */

/**
 * A die that was rolled. `combatant` owns it, and `target` is whose share of the hit it is in.
 * @typedef {object} Die
 * @property {string} key
 * @property {number} target
 * @property {number | null} combatant
 * @property {string} label
 * @property {number} face
 * @property {number | null} reroll
 * @property {string} dice
 * @property {number} low
 * @property {number} high
 * @property {number} modifier
 * @property {boolean} failed
 */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {"attacker" | "target" | "both" | "sheet"} role
 * @property {boolean} rare
 * @property {"integer" | "number" | "flag" | "text" | "dice" | "choice" | "choices" | "choice_lists" | "spelled"} kind
 * @property {any} default
 * @property {boolean} nullable
 * @property {number | null} low
 * @property {number | null} high
 * @property {string[]} choices
 * @property {Record<string, string>} [labels] for choices that are not shown as they are
 * @property {{field: string, when: string} | null} [replaces] while that flag of the attack is on
 * @property {Field[]} [parts] of a value that is "spelled"
 * @property {boolean} [required]
 * @property {number} [factor] what is shown, for each unit that is sent
 */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string[]} features
 * @property {Record<string, string>} manoeuvres
 * @property {Record<string, {title: string, text: string}>} rules
 * @property {Field[]} character
 * @property {Field[]} attack
 * @property {Field[]} choices
 * @property {Field[]} options
 * @property {string | null} reroll what the game calls a reroll, if it has them
 * @property {string[]} asked the choices that the table is asked for, with real dice
 * @property {string[]} set_by_options
 * @property {string[]} players_choose the choices that a seat may make
 * @property {{up_front: Record<string, string[]>, opening: Record<string, Data>}} quick
 * @property {{part: "choices" | "tweaks", values: Data}} it_hit
 * @property {string} harm what it calls an amount of damage
 * @property {boolean} catches whether someone who falls can be caught
 */

/**
 * @typedef {object} Catalogue
 * @property {Record<string, Game>} games
 * @property {{name: string, title: string, game: string, blurb: string}[]} examples
 * @property {string[]} materials
 * @property {Record<string, string>} marks
 * @property {Field[]} wall
 * @property {Field[]} board
 * @property {Field[]} area
 */

/** @typedef {Data & {id: number, name: string, at: Point | null, size_ft: number, altitude_ft: number, group: string | null}} Combatant */
/** @typedef {Data & {id: number, from: Point, to: Point, kind: string, open: boolean}} Wall */
/** @typedef {Data & {name: string | null, height_ft: number, kind: "ground" | "water"}} Terrain */
/** @typedef {Terrain & {id: number, points: Point[], ceiling_ft: number | null}} Area */
/** @typedef {"away" | "up" | "down"} Direction */

/**
 * Where an area attack lies. A burst is a circle of radius `size_ft`; the others have an outline.
 * @typedef {{shape: "burst" | "cone" | "line", size_ft: number, origin: Point, outline: Point[]}} Blast
 */

/** @typedef {{label: string, short: string, clear?: Data, secret?: boolean, until?: string}} Chip */
/** @typedef {{field: string, label: string, value: number}} Counter */
/** @typedef {{label: string, target: number, one_off: Data, choices: Data}} SpecialAttack */

/**
 * @typedef {object} Status
 * @property {"hero" | "foe" | "neutral"} camp
 * @property {string | null} health
 * @property {number | null} badge
 * @property {Chip[]} chips
 * @property {boolean} out
 * @property {string | null} off_map
 * @property {number | null} last_attack
 * @property {string[]} manoeuvres
 * @property {string[]} everyday
 * @property {string[]} targeted the manoeuvres that need a target
 * @property {Counter[]} counters
 * @property {SpecialAttack[]} special_attacks
 * @property {string | null} away how far a thrown figure is from the fight
 * @property {number} move_ft
 * @property {number} fall_ft the fall that is at hand
 * @property {number} rerolls_left
 */

/**
 * @typedef {object} Crash
 * @property {Point | null} at
 * @property {string} label
 * @property {boolean} broke
 * @property {string[]} things
 * @property {boolean} gives_way
 * @property {number | string | null} debris
 * @property {number | null} rank
 */

/**
 * @typedef {object} Blow
 * @property {number} target
 * @property {string} headline
 * @property {Step[]} steps
 * @property {boolean} hit
 * @property {Point | null} start
 * @property {Point | null} end
 * @property {Crash[]} crashes
 * @property {{key: string, chosen: string, options: {value: string, instead: string}[]}[]} [choices]
 * @property {Direction} [direction]
 * @property {{height_ft: number, water: boolean} | null} [fall]
 * @property {boolean} [splash]
 */

/** @typedef {{headline: string, steps?: Step[], warnings?: string[], blows?: Blow[], dice?: Die[], blast?: Blast | null}} Entry */
/** @typedef {{version: number, kind: string, entry: Entry}} Logged */
/** @typedef {{id: string, at: Point, width_ft: number, height_ft: number}} Picture */

/**
 * @typedef {object} Board
 * @property {number} grid_ft
 * @property {boolean} snap
 * @property {number | null} width_ft
 * @property {number | null} height_ft
 * @property {Picture | null} picture
 * @property {Wall[]} walls
 * @property {Area[]} areas
 * @property {Terrain | null} outside the ground beyond the edge
 * @property {number | null} wall_height_ft
 */

/**
 * The GM's view. The players' has the same shape with much left out.
 * @typedef {object} View
 * @property {string} name
 * @property {string} game
 * @property {string} id differs for a fight that was made again under its name
 * @property {number} version
 * @property {number} revision also grows when only `pending` changes
 * @property {Pending | null} pending
 * @property {{version: number, action: Data}[]} amendable
 * @property {Data} options
 * @property {Units} units
 * @property {string} note
 * @property {Combatant[]} combatants
 * @property {Record<number, Status>} status
 * @property {{round: number, order: number[], current: number | null, totals?: Data}} turns
 * @property {Board} map
 * @property {Logged[]} log
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {{step: number, steps: number} | null} replay of a simulated fight
 */

/** @typedef {{label: string, p: string, share: number, percent: string}} Chance */

/**
 * A throw seen from the side. A point is [feet along the line, height of the feet].
 * @typedef {object} SideView
 * @property {Direction} direction
 * @property {number} size_ft
 * @property {Point} start
 * @property {Point} end
 * @property {{from_ft: number, height_ft: number, kind: string, name: string | null}[]} ground
 * @property {{at_ft: number, bottom_ft: number | null, top_ft: number | null}[]} walls
 * @property {number | null} ceiling_ft
 * @property {{at: Point, label: string, broke: boolean, rank: number | null}[]} impacts
 * @property {{height_ft: number, distance: string, harm: string} | null} fall after the `end`
 */

/**
 * @typedef {object} Path
 * @property {string} label
 * @property {number} travelled_ft
 * @property {string} distance
 * @property {string | null} why
 * @property {boolean} alarming
 * @property {Point | null} start
 * @property {Point | null} end
 * @property {Crash[]} crashes
 * @property {SideView | null} side
 */

/** @typedef {{words: string, warning: string | null, is_beyond: boolean, modifier: number}} Distance */

/**
 * @typedef {object} Prospect
 * @property {number} target
 * @property {Chance[]} chances
 * @property {Path[]} paths
 * @property {string[]} warnings
 * @property {string[]} reminders
 * @property {Distance | null} distance
 */

/** @typedef {{label: string, short: string, bargain: string, choices: Data, prospects: Prospect[]}} Option */
/** @typedef {{options: Option[], suggested: number, aim_cost: string | null, blast: Blast | null, attacker_at: Point | null}} Preview */
/** @typedef {{headline: string, steps: Step[]}} Card */

/**
 * A fight as whoever sets up a hit holds it.
 * @typedef {object} Fight
 * @property {View} view
 * @property {Game} game
 * @property {(id: number | null) => Combatant | undefined} combatant
 */

/** @typedef {{id: number, action: Data}} Proposal */
/** @typedef {{id: number, name: string, who: number | null, connected: boolean, proposal: Proposal | null}} Seat */

/**
 * The hit that is being set up, as every player sees it.
 * @typedef {object} Arrow
 * @property {number} attacker
 * @property {string} label
 * @property {{target: number | null, start: Point | null, end: Point | null, distance: string, is_ordinary: boolean}[]} paths
 * @property {Blast | null} blast
 */

/**
 * @typedef {object} Lobby
 * @property {string | null} fight the one that is on the table
 * @property {{who: number, name: string, taken: boolean}[]} heroes while seats are offered
 * @property {number[]} awaited
 * @property {Arrow | null} arrow
 */

/** @typedef {Question & {to: number, title: string, shown: number | null, fails: boolean | null, can_reroll: boolean}} SeatQuestion */

/**
 * What a seat is told of its own hero.
 * @typedef {object} Hero
 * @property {number} who
 * @property {boolean} may_act
 * @property {boolean} may_attack
 * @property {boolean} may_move
 * @property {boolean} waits something on their turn is waiting for dice
 * @property {Data[]} attacks
 * @property {number | null} last_attack
 * @property {SpecialAttack[]} special_attacks
 * @property {string[]} manoeuvres
 * @property {string[]} targeted
 * @property {Counter[]} counters
 * @property {number} move_ft
 * @property {SeatQuestion[]} questions
 */

/** @typedef {{hero: Hero, proposed: boolean, trusted: boolean}} OwnSeat */
/** @typedef {{view: View | null, lobby: Lobby, seat: OwnSeat | null}} PlayersScreen */

/**
 * The GM's page, as its screens and dialogs know it.
 * @typedef {object} App
 * @property {Catalogue} catalogue
 * @property {import("./server/live-fight.js").LiveFight | null} fight the one that is open
 * @property {(name: string | null) => Promise<void>} open a fight, or the home screen
 */

/** @typedef {{draw: () => import("./ui/dom.js").Child, close?: () => void}} Screen */

export {};
