// What a game's folder may bring to the pages. Every member is optional, and its comment ends with what happens
// without it. `Game` is the game's own view in Views. Only the type checker reads this file.

/** @import { Children } from "../lib/preact.js" */

/**
 * The default export of games/NAME/game.js. Each page loads only its own part.
 * @template Game
 * @typedef {object} GameFolder
 * @property {GameWording} [wording] Joined into the catalogue as `say.games.NAME`.
 * @property {(game: Game) => Side[]} [sides] Who scores together. Default: each player alone.
 * @property {(game: Game, seat: number) => number} [sideOf] A player's place in `sides`. Default: their seat.
 * @property {() => Promise<{ default: ScreenPart<Game> }>} [screen]
 * @property {() => Promise<{ default: PhonePart<Game> }>} [phone]
 * @property {() => Promise<{ default: AdminPart<Game> }>} [admin]
 */

/**
 * The entries that the pages look for in a game's wording. The rest of it is the game's own.
 * @typedef {object} GameWording
 * @property {Record<string, { title: string, about: string }>} [modes] By mode id, for the lobby and the host's
 *   form. Default: one mode, under the box's title for it.
 * @property {Record<string, { title: string, about: string }>} [soloModes] Those for someone alone in the lobby.
 * @property {(length: number) => string} [length] A length in the lobby's menu. Default: "20 cards".
 * @property {string} [story] The button in History that opens a game's story. Default: "Details".
 */

/**
 * The default export of games/NAME/screen.js. The lobby, the pause sheet and the podium are not the game's to draw.
 * @template Game
 * @typedef {object} ScreenPart
 * @property {URL[]} [styles] Style sheets. All games' sheets are loaded together, so use class names of your own.
 * @property {Component<{ game: Game, stage: string, invitation?: Views.Invitation | null }>} [Stage] The middle of
 *   the screen. `stage` changes with each race. Default: the phase, or who was first.
 * @property {Component<{ game: Game }>} [Seats] The foot of the screen, also during a pause. Default: the scores.
 * @property {(game: Game) => string | null} [pauseText] Under "Paused". Default, and for null: how to carry on.
 * @property {(game: Game) => string} [progress] The line at the top. Default: none.
 * @property {(game: Game) => PodiumStyle} [podium]
 * @property {Component<{}>[]} [examples] Slides that teach the game while a kiosk waits. Default: none.
 */

/**
 * @typedef {object} PodiumStyle
 * @property {string} [cheer] Comes before "Ann wins!". Default: nothing.
 * @property {boolean} [unranked] Everyone cheers, with no places or scores. Default: they are ranked.
 * @property {number[]} [listed] The only sides that it names. Default: all.
 * @property {string} [how] A line under it, such as that there was a tie-break. Default: none.
 * @property {string} [heading] In place of who won. Default: who won.
 * @property {(score: number) => string} [score] Default: the bare number.
 */

/**
 * The default export of games/NAME/phone.js. It is used while this phone has a seat in a game that is not over.
 * @template Game
 * @typedef {object} PhonePart
 * @property {URL[]} [styles]
 * @property {(game: Game, seat: number, privateView: any) => PadLook | null} [pad] The big button, unless the game is
 *   paused; null hides it. Default: when to slap, or who was first.
 * @property {Component<PhoneProps<Game>>} [Controls] Above the big button. Default: nothing.
 * @property {(game: Game, seat: number) => string | null} [score] Beside the player's name. Default, and for null:
 *   their side's score.
 */

/**
 * The big button must look the same before and after a reveal, which all see at one time on the shared screen.
 * @typedef {object} PadLook
 * @property {string} label
 * @property {import("../lib/art.js").Picture} picture
 * @property {boolean} live Whether it is lit. It sends presses either way.
 */

/**
 * @template Game
 * @template [Private=any]
 * @typedef {object} PhoneProps
 * @property {Game} game
 * @property {number} seat
 * @property {string} stage
 * @property {Private | null} privateView What the game tells this phone alone.
 * @property {Act} act
 */

/**
 * Sends what the player did, timed by its event, and says whether it went.
 * @typedef {(event: Event, message: { type: string, [field: string]: unknown }) => boolean} Act
 */

/**
 * The default export of games/NAME/admin.js. Pause, Undo, Put aside, End, Report and the last race are always there.
 * @template Game
 * @typedef {object} AdminPart
 * @property {URL[]} [styles]
 * @property {(game: Game) => string | null} [status] The line at the top. Default, and for null: the phase.
 * @property {Component<HostProps<Game>>} [Judging] Under that line, until the game is over. It chooses the keys and
 *   the clicker's meaning, with `Rulings` or `useHostKeys`. Default: nothing, and no keys.
 * @property {Component<HostProps<Game>>} [Actions] More buttons before Pause, until the game is over. Default: none.
 * @property {(props: HostProps<Game>) => unknown} [undo] A button in place of Undo. Default, and for null: the plain one.
 * @property {(props: HostProps<Game>) => string | null} [confirmEnd] What End asks first. Null for the usual question.
 * @property {Component<HostProps<Game>>} [Scores] Default: a table of the sides' scores.
 * @property {Component<NewGameProps>} [NewGame] The form under the choice of game. Default: the players alone.
 * @property {Component<LessonProps>} [Lesson] The form that starts this game for a class. Default: not offered.
 * @property {Component<{ id: number, players: string[], story: any }>} [Story] A past game. Default: its players.
 */

/**
 * @template Game
 * @template [Private=any]
 * @typedef {object} HostProps
 * @property {Game} game
 * @property {Private} hostView What the game tells the host alone.
 */

/**
 * What both forms get. The page keeps the draft, so it outlasts a change of mode or of game.
 * @typedef {object} FormProps
 * @property {Record<string, any>} defaults The reply of /api/defaults: each game's settings, `classroom`, and `limits`.
 * @property {Views.WordLists["lists"]} lists
 * @property {import("../admin/settings.js").Draft} draft What the host has typed into this game's settings.
 */

/**
 * @typedef {object} NewGameOnly
 * @property {string} mode The chosen mode's id.
 * @property {Views.SettingsView} settings The box's own settings.
 * @property {import("../admin/players.js").Lineup} lineup Who will play, for `PlayerRows`.
 */

/** @typedef {FormProps & NewGameOnly} NewGameProps */
/**
 * `last` has the settings of the class's last lesson, if that was of this game.
 * @typedef {FormProps & import("../admin/pupils.js").ClassProps & { last: Record<string, any> }} LessonProps
 */

/**
 * A team, or a player alone.
 * @typedef {{ name: string, score: number, members?: string[] }} Side
 */

/**
 * What the shared parts read of any game's view.
 * @typedef {Views.GameView & { records?: Views.Record[] }} AnyGame
 */

/** @typedef {Omit<Views.BoxView, "game"> & { game: AnyGame | null }} BoxState */
/** @typedef {{ screen: ScreenPart<any>, phone: PhonePart<any>, admin: AdminPart<any> }} Parts */

/**
 * @template Props
 * @typedef {(props: Props) => Children} Component
 */

export {};
