// The API's shapes, made from its schemas by `python -m scripts.make_types`. Do not edit.
// To add one, import it by its name in openapi.json and run that again.

/** @typedef {Record<string, any>} Data */
/** @typedef {[number, number]} Point */
/** @typedef {{id: number, name: string, hidden: boolean}} Actor */
/** @typedef {Data} Add */
/** @typedef {Data} AddArea */
/** @typedef {Data} AddProp */
/** @typedef {Data} AddWalls */
/** @typedef {Data} Adjust */
/** @typedef {Data} Amend */
/** @typedef {{version: number, action: Add | Edit | Remove | Move | Recall | Recover | Remind | Clear | Describe | Adjust | TakeDamage | Fall | Attack | Answer | Amend | MakeManoeuvre | MakeCheck | Initiative | NextTurn | Delay | Ready | StepIn | Grant | EndInitiative | AddWalls | EditWalls | RemoveWalls | AddArea | EditArea | RemoveArea | AddProp | EditProp | RemoveProp | EditMap | EditSettings | Undo | Redo}} Amendable */
/** @typedef {Data} Answer */
/** @typedef {{name: string | null, height_ft: number, kind: "ground" | "water", toughness: number | null, fall_modifier: number | null, points: Point[], ceiling_ft: number | null, id: number}} Area */
/** @typedef {{attacker: number, label: string, paths: ArrowPath[], blast: Blast | null}} Arrow */
/** @typedef {{target: number | null, start: Point | null, end: Point | null, distance: string, is_ordinary: boolean}} ArrowPath */
/** @typedef {{state: "broken" | "destroyed" | "whole", dents: number, anchored: boolean, is_wall: boolean}} AsProp */
/** @typedef {Data} Attack */
/** @typedef {{shape: "burst" | "cone" | "line", size_ft: number, origin: Point, outline: Point[], axis: [number, number, number] | null}} Blast */
/** @typedef {{target: number, steps: Step[], hit: boolean, travelled_ft: number, start: Point | null, end: Point | null, crashes: LoggedImpact[], choices: LoggedChoice[], direction: "away" | "down" | "up", fall: LoggedFall | null, splash: boolean}} Blow */
/** @typedef {{headline: string, steps: Step[], asks: string[]}} Card */
/** @typedef {{games: Record<string, GameEntry>, examples: SceneryEntry[], backdrops: SceneryEntry[], materials: string[], marks: Record<string, string>, wall: Description[], board: Description[], area: Description[], prop: Description[], props: Prop[]}} Catalogue */
/** @typedef {{label: string, p: string, share: number, percent: string}} Chance */
/** @typedef {{label: string, short: string, clear?: Data | null, secret?: boolean, until?: string, cause?: string}} Chip */
/** @typedef {Data} Clear */
/** @typedef {{field: string, label: string, value: number}} Counter */
/** @typedef {Data} Delay */
/** @typedef {Data} Describe */
/** @typedef {{name: string, label: string, help: string, role: "attacker" | "both" | "sheet" | "target", rare: boolean, short: string[], kind: "choice" | "choice_lists" | "choices" | "dice" | "flag" | "integer" | "number" | "other" | "spelled" | "text", default: any, nullable: boolean, low: number | null, high: number | null, choices: string[], labels: Record<string, string>, replaces: Replaces | null, counter: boolean, parts: Description[]}} Description */
/** @typedef {{connected: boolean, lines_waiting: number, problem: string | null, remark: string | null}} Discord */
/** @typedef {{words: string, warning: string | null, is_beyond: boolean, modifier: number}} Distance */
/** @typedef {Data} Edit */
/** @typedef {Data} EditArea */
/** @typedef {Data} EditMap */
/** @typedef {Data} EditProp */
/** @typedef {Data} EditSettings */
/** @typedef {Data} EditWalls */
/** @typedef {{cause: string, conditions: string[], by: number | null, name: string | null, until: Until | null, secret: boolean}} Effect */
/** @typedef {Data} EndInitiative */
/** @typedef {{headline: string, cast?: Actor[], steps?: Step[], warnings?: string[], blows?: Blow[], dice?: LoggedDie[], told?: ((string | number)[])[], blast?: Blast | null, backstage?: boolean}} Entry */
/** @typedef {Data} Fall */
/** @typedef {{label: string, cells: [string, string][]}} FigureRow */
/** @typedef {{label: string, travelled_ft: number, distance: string, why: string | null, alarming: boolean, start: Point | null, end: Point | null, crashes: LoggedImpact[], side: SideView | null}} ForeseenThrow */
/** @typedef {{name: string, title: string, features: string[], manoeuvres: Record<string, string>, ends_turn: string[], targets: Record<string, string>, rare_manoeuvres: string[], close_manoeuvres: string[], traits: string[], difficulty: string, check_terms: string[], hits_props: boolean, walls_break: string | null, rules: Record<string, Rule>, character: Description[], attack: Description[], choices: Description[], options: Description[], reroll: string | null, asked: string[], set_by_options: string[], quick: Quick, it_hit: ItHit, players_choose: string[], harm: string, catches: boolean}} GameEntry */
/** @typedef {Data} Grant */
/** @typedef {{title: string, subtitle: string, differences: string[], rules: Record<string, Rule>}} Handout */
/** @typedef {{who: number, name: string | null, taken: boolean}} HeroSeat */
/** @typedef {Data} Initiative */
/** @typedef {{wins: Record<string, Point>, draws: Point, mean_rounds: Point | null, median_rounds: Point | null, one_in_ten_rounds: Point | null, mean_dice: Point | null, mean_throws: Point | null, mean_actions_lost: Point | null}} Intervals */
/** @typedef {{part: string, values: Data}} ItHit */
/** @typedef {{url: string, short: string | null, qr: boolean[][]}} Link */
/** @typedef {{fight: string | null, heroes: HeroSeat[], awaited: number[], arrow: Arrow | null}} Lobby */
/** @typedef {{version: number, kind: string, status: "amended" | "done" | "dropped" | "history" | "undone", entry: Entry}} Logged */
/** @typedef {{key: string, chosen: string, options: Pick[]}} LoggedChoice */
/** @typedef {{key: string, target: number | null, combatant: number | null, label: string, face: number, reroll: number | null, dice: string, low: number, high: number, modifier: number, failed: boolean, counts_as: number | null}} LoggedDie */
/** @typedef {{height_ft: number, water: boolean}} LoggedFall */
/** @typedef {{at_ft: number, at: Point | null, label: string, broke: boolean, things: string[], gives_way: boolean, debris: number | string | null, rank: number | null}} LoggedImpact */
/** @typedef {Data} MakeCheck */
/** @typedef {Data} MakeManoeuvre */
/** @typedef {{grid_ft: number, snap: boolean, width_ft: number | null, height_ft: number | null, picture: Picture | null, walls: Wall[], areas: Area[], outside: Terrain | null, wall_height_ft: number | null}} MapView */
/** @typedef {Data} Move */
/** @typedef {Data} NextTurn */
/** @typedef {{wins: Record<string, boolean>, mean_rounds: boolean}} Noise */
/** @typedef {{hero: SeatView, proposed: boolean, trusted: boolean, changed: boolean}} OwnSeat */
/** @typedef {{key: string, prompt: string, combatant: number | null, target: number | null, dice: string | null, bonus: number | null, dc: number | null, low: number | null, high: number | null, modifier: number, options: Pick[], shown: number | null}} PendingQuestion */
/** @typedef {{id: number, kind: string, title: string, questions: PendingQuestion[], steps: Step[], problem: string | null}} PendingView */
/** @typedef {{value: string, label: string, instead: string}} Pick */
/** @typedef {{id: string, at: Point, width_ft: number, height_ft: number}} Picture */
/** @typedef {{lobby: Lobby, view: PlayersView | null, seat: OwnSeat | null}} PlayersScreen */
/** @typedef {{name: string, game: string, id: string, version: number, revision: number, units: "ft" | "m", combatants: Token[], status: Record<string, Status>, props: Prop[], turns: SeenTurns, map: SeenMap, log: SeenLogged[]}} PlayersView */
/** @typedef {{options: Way[], suggested: number, aim_cost: string | null, blast: Blast | null, attacker_at: Point | null, overreach: string | null}} Preview */
/** @typedef {{id: number, kind: string, name: string, at: Point, mass: number, toughness: number, anchored: boolean, state: "broken" | "destroyed" | "whole", dents: number, size_ft: number, width_ft: number, height_ft: number, turn_deg: number, held_by: number | null}} Prop */
/** @typedef {{id: number, action: Attack | MakeManoeuvre | MakeCheck | Describe}} ProposalView */
/** @typedef {{target: number | null, chances: Chance[], paths: ForeseenThrow[], warnings: string[], reminders: string[], distance: Distance | null}} Prospect */
/** @typedef {{up_front: Record<string, string[]>, opening: Record<string, Data>}} Quick */
/** @typedef {{options: Way[], suggested: number, aim_cost: string | null, blast: Blast | null, attacker_at: Point | null, overreach: string | null, cards: Card[], spread: Chance[], rules: Record<string, Rule>}} QuickRuling */
/** @typedef {Data} Ready */
/** @typedef {Data} Recall */
/** @typedef {Data} Recover */
/** @typedef {Data} Redo */
/** @typedef {Data} Remind */
/** @typedef {{text: string, shown: boolean, when_targeted: boolean, until: Until | null}} Reminder */
/** @typedef {Data} Remove */
/** @typedef {Data} RemoveArea */
/** @typedef {Data} RemoveProp */
/** @typedef {Data} RemoveWalls */
/** @typedef {{field: string, when: string}} Replaces */
/** @typedef {{step: number, steps: number}} Replay */
/** @typedef {{headline: string, caveats: string[], left_out: Record<string, string[]>, variants: VariantReport[], notes: string[], tactics: string[], asked: number, seed: number}} Report */
/** @typedef {{fights: string[], characters: string[], already_here: number, problems: string[]}} Restored */
/** @typedef {{title: string, marks: ("B" | "K" | "R" | "X")[], text: string, options: string[]}} Rule */
/** @typedef {{name: string, title: string, game: string | null, blurb: string, size_ft: Point, props: Prop[]}} SceneryEntry */
/** @typedef {{to: number, title: string, key: string, prompt: string, dice: string | null, bonus: number | null, dc: number | null, low: number | null, high: number | null, modifier: number, options: Pick[], shown: number | null, fails: boolean | null, can_reroll: boolean}} SeatQuestion */
/** @typedef {{id: number, name: string, who: number | null, connected: boolean, proposal: ProposalView | null}} SeatStatus */
/** @typedef {{who: number, may_act: boolean, may_attack: boolean, may_move: boolean, waits: boolean, waiting_id: number | null, units: "ft" | "m", attacks: any[], last_attack: number | null, special_attacks: SpecialAttack[], manoeuvres: string[], targeted: string[], counters: Counter[], move_ft: number, leap_ft: number, may_end_turn: boolean, may_delay: boolean, may_step_in: boolean, traits: Record<string, number>, other_traits: string[], questions: SeatQuestion[]}} SeatView */
/** @typedef {{id: number | null, name: string | null, kind: string, height_ft: number, ceiling_ft: number | null, points: Point[]}} SeenArea */
/** @typedef {{target: number, hit: boolean, start: Point | null, end: Point | null, crashes: SeenImpact[], direction: "away" | "down" | "up", fall: LoggedFall | null, splash: boolean}} SeenBlow */
/** @typedef {{headline: string, blows: SeenBlow[], blast: Blast | null, dice: string[]}} SeenEntry */
/** @typedef {{at: Point | null, broke: boolean}} SeenImpact */
/** @typedef {{version: number, kind: string, entry: SeenEntry}} SeenLogged */
/** @typedef {{grid_ft: number, snap: boolean, width_ft: number | null, height_ft: number | null, picture: Picture | null, walls: SeenWall[], areas: SeenArea[], outside: SeenArea | null}} SeenMap */
/** @typedef {{round: number, order: number[], current: number | null, up: number[], delaying: number[]}} SeenTurns */
/** @typedef {{id: number | null, from: Point, to: Point, kind: string, open: boolean, top_ft: number | null}} SeenWall */
/** @typedef {{url: string, players: Link | null, gm: Link | null, addresses: string[], lan: boolean, public_url: string | null}} Sharing */
/** @typedef {Data & {game: string, name: string, side: string | null, hidden: boolean, revealed: boolean, bystander: boolean, size_ft: number, initiative: number | null, altitude_ft: number, reminders: Reminder[], other_traits: string[], portrait: string | null, group: string | null, at: Point | null, id: number, as_prop: AsProp | null, conditions: string[], effects: Effect[], attacks: any[]}} Sheet */
/** @typedef {{height_ft: number, distance: string, harm: string}} SideFall */
/** @typedef {{from_ft: number, height_ft: number, kind: string, name: string | null}} SideGround */
/** @typedef {{at: Point, label: string, broke: boolean, rank: number | null}} SideImpact */
/** @typedef {{direction: "away" | "down" | "up", size_ft: number, start: Point, end: Point, ground: SideGround[], walls: SideWall[], ceiling_ft: number | null, impacts: SideImpact[], fall: SideFall | null}} SideView */
/** @typedef {{at_ft: number, bottom_ft: number | null, top_ft: number | null}} SideWall */
/** @typedef {{id: number, running: boolean, played: number, asked: number, problem: string | null, report: Report | null, rows: FigureRow[], small_print: string[]}} SimulationView */
/** @typedef {{label: string, target: number | null, one_off: Data | null, choices: Data, terms: Data, range_ft: number | null}} SpecialAttack */
/** @typedef {{camp: "foe" | "hero" | "neutral", health: string | null, tags: string[], out: boolean, off_map: string | null, last_attack: number | null, manoeuvres: string[], targeted: string[], everyday: string[], badge: number | null, chips: Chip[], counters: Counter[], special_attacks: SpecialAttack[], away: string | null, move_ft: number, fall_ft: number, rerolls_left: number, leap_ft: number}} Status */
/** @typedef {{rule: string, text: string, mark: "B" | "K" | "R" | "X"}} Step */
/** @typedef {Data} StepIn */
/** @typedef {Data} TakeDamage */
/** @typedef {{name: string | null, height_ft: number, kind: "ground" | "water", toughness: number | null, fall_modifier: number | null}} Terrain */
/** @typedef {{id: number, name: string | null, at: Point | null, size_ft: number, altitude_ft: number, group: string | null, portrait: string | null}} Token */
/** @typedef {{round: number, order: number[], totals: Record<string, number>, current: number | null, up: number[], acted: number[], delaying: number[], readied: number[], spent: Record<string, ("free" | "minor" | "move" | "standard")[]>, granted: Record<string, number>}} Turns */
/** @typedef {Data} Undo */
/** @typedef {{who: number, at: "end" | "start", turns: number}} Until */
/** @typedef {{name: string, fights: number, wins: Record<string, number>, draws: number, draw_reasons: Record<string, number>, mean_rounds: number | null, median_rounds: number | null, one_in_ten_rounds: number | null, mean_dice: number | null, mean_throws: number | null, mean_actions_lost: number | null, intervals: Intervals, within_noise: Noise | null, lengths: number[]}} VariantReport */
/** @typedef {{name: string, game: string, id: string, version: number, revision: number, options: Data, units: "ft" | "m", note: string, rules_name: string | null, combatants: Sheet[], status: Record<string, Status>, props: Prop[], turns: Turns, map: MapView, log: Logged[], pending: PendingView | null, amendable: Amendable[], can_undo: boolean, can_redo: boolean, replay: Replay | null}} View */
/** @typedef {{name: string | null, creature: boolean, gives_way: boolean, debris: number | string | null, toughness: number | null, material: string | null, thickness_in: number, from: Point, to: Point, kind: "door" | "object" | "wall" | "window", open: boolean, top_ft: number | null, bottom_ft: number | null, secret: boolean, id: number}} Wall */
/** @typedef {{label: string, short: string, bargain: string, choices: Data, prospects: Prospect[]}} Way */

export {};
