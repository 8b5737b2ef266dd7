// What a game's folder may bring to the pages. Every member is optional, and its comment ends with what happens
// without it. `Game` is the game's own view in Views. Only the type checker reads this file.

/** @import { Children } from "../lib/preact.js" */

/**
 * The default export of games/NAME/game.js. Each page loads only its own part.
 * @template Game
 * @typedef {object} GameFolder
 * @property {GameWording} [wording] The game's words, which are also `say.games.NAME`.
 * @property {(game: Game) => boolean} [inTeams] Whether its `sides` are teams. Default: the view's `teams`, or else
 *   whether it has fewer sides than players.
 * @property {(game: Game, side: number) => { name: string }[]} [members] Who is listed in a team. Default: all.
 * @property {(game: Game) => boolean} [leavingIsFinal] Whether to warn that a leaver cannot come back. Default: no.
 * @property {() => Promise<{ default: ScreenPart<Game> }>} [screen]
 * @property {() => Promise<{ default: PhonePart<Game> }>} [phone]
 * @property {() => Promise<{ default: AdminPart<Game> }>} [admin]
 */

/**
 * The entries that the pages look for in a game's wording. The rest of it is the game's own.
 * @typedef {object} GameWording
 * @property {Record<string, { title: string, about: string }>} [modes] Each mode's words, for the lobby and
 *   the host's form. The mode "GAME.VARIANT" makes this the folder of that variant. Default: one mode, under the box's title.
 * @property {Record<string, { title: string, about: string }>} [soloModes] The modes for someone alone.
 * @property {(length: number) => string} [length] A length in the lobby's menu. Default: "20 cards".
 * @property {string} [history] The button in History that opens a past game. Default: "Details".
 */

/**
 * The default export of games/NAME/screen.js. The lobby, the pause sheet and the podium are not the game's to draw.
 * @template Game
 * @typedef {object} ScreenPart
 * @property {URL[]} [styles] Style sheets. All games' sheets are loaded together, so use class names of your own.
 * @property {Component<{ game: Game, stage: string, invitation?: Views.Invitation | null }>} [Stage] The middle of
 *   the screen. `stage` changes with each race. Default: `RaceStage`.
 * @property {Component<{ game: Game }>} [Seats] The foot of the screen, also during a pause. Default: `Scoreboard`.
 * @property {(game: Game) => string | null} [pauseText] The line under "Paused". Default, and for null: how to carry on.
 * @property {(game: Game) => string} [progress] The line at the top. Default: none.
 * @property {(game: Game) => PodiumStyle} [podium]
 * @property {Component<{}>[]} [examples] Slides that teach the game while a kiosk waits. Default: none.
 */

/**
 * @typedef {object} PodiumStyle
 * @property {string} [cheer] A cheer before "Ann wins!". Default: nothing.
 * @property {boolean} [unranked] Everyone cheers, with no places or scores. Default: they are ranked.
 * @property {number[]} [listed] The only sides that it names. Default: all.
 * @property {string} [how] A line under it, such as that there was a tie-break. Default: none.
 * @property {string} [heading] The heading. Default: who won.
 * @property {(score: number) => string} [score] Default: the bare number.
 */

/**
 * The default export of games/NAME/phone.js. It is used while this phone has a seat in a game that is not over.
 * @template Game
 * @typedef {object} PhonePart
 * @property {URL[]} [styles]
 * @property {(game: Game, seat: number, privateView: any) => PadLook | null} [pad] The big button, unless the game is
 *   paused; null hides it. Default: when to slap, or who was first.
 * @property {Component<PhoneProps<Game>>} [Controls] What goes above the big button. Default: nothing.
 * @property {(game: Game, seat: number) => string | null} [score] The text beside the name. Default, and for null:
 *   their side's score.
 */

/**
 * The look of the big button. It must be the same before and after a reveal, which all see at one time on the shared
 * screen.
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
 * @property {Component<HostProps<Game>>} [Judging] The controls under that line, until the game is over. They take
 *   the keys with `Rulings`, `Onward` or `useHostKeys`. Default: `Rulings`, once there is an answer.
 * @property {Component<HostProps<Game>>} [Actions] More buttons before Pause, until the game is over. Default: none.
 * @property {(props: HostProps<Game>) => unknown} [undo] A button in place of Undo. Default, and for null: the plain one.
 * @property {(props: HostProps<Game>) => string | null} [confirmEnd] What End asks first. Null for the usual question.
 * @property {Component<HostProps<Game>>} [Scores] Default: a table of the sides' scores.
 * @property {import("../admin/settings.js").Setting[]} [settings] The fields of the usual form. Default: none.
 * @property {Component<NewGameProps>} [NewGame] A form of its own. Default: the players, and its `settings`.
 * @property {Component<LessonProps>} [Lesson] The form that starts this game for a class. Default: not offered.
 * @property {Record<string, Omit<Way, "id">>} [ways] The ways in which a class can play it. Default: one.
 * @property {(last: Record<string, any>) => string} [wayOf] The way of a lesson with these settings. Default: the first.
 * @property {Component<{ id: number, players: string[], history: any }>} [History] A past game. Default: its players.
 */

/**
 * @template Game
 * @template [Private=any]
 * @typedef {object} HostProps
 * @property {Game} game
 * @property {Private} hostView What the game tells the host alone.
 */

/**
 * The props that both forms get. The page keeps the draft, so it outlasts a change of mode or of game.
 * @typedef {object} FormProps
 * @property {string} game The box's name for the game.
 * @property {Record<string, any>} defaults The reply of /api/defaults: each game's settings, `classroom`, and `limits`.
 * @property {Views.WordLists["lists"]} lists
 * @property {import("../admin/settings.js").Draft} draft What the host has typed into this game's settings.
 */

/**
 * @typedef {object} NewGameOnly
 * @property {string | null} [variant] What follows the dot in the chosen mode's id.
 * @property {Views.SettingsView} settings The box's own settings.
 * @property {import("../admin/players.js").Lineup} lineup Who will play, for `PlayerRows`.
 */

/** @typedef {FormProps & NewGameOnly} NewGameProps */

/**
 * A way in which a class can play. `LessonForm` adds its `settings` to the lesson's.
 * @typedef {{ id: string, title: string, about: string, settings: { game: string, [name: string]: any } }} Way
 */

/**
 * @typedef {object} LessonOnly
 * @property {Way} way The chosen way of playing.
 * @property {Record<string, any>} preset The box's settings for a lesson that is played in this way.
 * @property {Record<string, any>} last The settings of the class's last lesson, if that was of this game.
 * @property {Way} lastWay
 */

/** @typedef {FormProps & LessonOnly & import("../admin/pupils.js").ClassProps} LessonProps */

/**
 * A team, or a player alone.
 * @typedef {{ name: string, score: number, members?: string[], shared?: boolean }} Side
 */

/**
 * The fields that the shared parts read of a game's view, where it has them.
 * @typedef {object} CommonFields
 * @property {AnyPlayer[]} players
 * @property {string} [variant]
 * @property {Side[]} [sides] Who scores together. Each player's `side` is a place in it. Default: each player alone.
 * @property {boolean} [teams]
 * @property {Views.ClockView | null} [clock]
 * @property {Views.News | null} [news]
 * @property {boolean} [lesson]
 * @property {Views.Record[]} [records]
 */

/** @typedef {Views.PlayerView & { side?: number, state?: string, computer?: string | null }} AnyPlayer */
/** @typedef {Omit<Views.GameView, "players"> & CommonFields} AnyGame */

/** @typedef {Omit<Views.BoxView, "game"> & { game: AnyGame | null }} BoxState */
/** @typedef {{ screen: ScreenPart<any>, phone: PhonePart<any>, admin: AdminPart<any> }} Parts */

/**
 * @template Props
 * @typedef {(props: Props) => Children} Component
 */

export {};
