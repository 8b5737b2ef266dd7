"""What Python shows to players, by id. A translation replaces the values of `CATALOGUE`.

Each game adds its own section from its folder, and the pages have their own words. Refusals and faults are not here:
they stand beside the checks that raise them.
"""

from collections.abc import Mapping
from typing import Protocol

CATALOGUE = {
    "name.buttons": "Pip Waddle Flip Nib Skipper Dot Frosty Zuzu Bubbles Rocky",
    "name.choices": "Biscuit Comet Dash Echo Fizz Ginger Hopper Igloo Jelly Kipper Luna Mango Noodle Olive Pickle"
    " Quill Rocket Sprout Tango Waffle Yeti Ziggy",
    "name.class-teams": "Emperors Rockhoppers Kings Gentoos Macaronis Chinstraps Adélies Royals Snares Fairies",
    "name.team": "Team {number}",
    "name.pupil": "Pupil {number}",
    "name.removed": "Removed",
    "name.nobody": "Nobody",
    "led.title": "PENGUIN PANIC",
    "led.join": "SLAP TO JOIN",
    "led.seated": "{count} IN",
    "led.length": "{count} CARDS",
    "led.needs": "NEED {count}",
    "led.hold-to-start": "HOLD TO START",
    "led.slap-to-change": "SLAP TO CHANGE",
    "led.holding": "HOLD...",
    "led.paused": "PAUSED",
    "led.hold-to-go-on": "HOLD TO GO ON",
    "led.needs-screen": "NEEDS THE SCREEN",
    "led.wins": "WINS!",
    "led.play-again": "SLAP TO PLAY AGAIN",
    "led.to-league": "LEAGUE",
    "led.leaving": "HOLD TO LEAVE",
    "led.carry-on": "CARRY ON?",
    "led.new-game": "NEW GAME?",
    "led.hold-for-yes": "HOLD FOR YES",
    "led.award.comeback": "COMEBACK {name}",
    "led.award.run": "BEST RUN {name}",
    "led.award.word": "LONGEST WORD {name}",
    "led.checking": "CHECKING",
    "led.notice.update": "UPDATE TO {subject}? SLAP FOR YES",
    "led.notice.updating": "UPDATING LEAVE IT ON",
    "led.checkup.hello": "HELLO! SLAP EACH BUTTON",
    "led.checkup.found": "{count} FOUND",
    "led.checkup.sound": "HEAR IT? SLAP TO REPEAT",
    "led.checkup.phone": "SCAN THE CODE",
    "led.checkup.offer": "OWNER ALONE? HOLD FOR YOUR PIN",
    "led.checkup.or-wait": "GUESTS? JUST WAIT",
    "led.checkup.pin": "YOUR PIN",
    "led.checkup.write": "WRITE IT DOWN",
    "led.checkup.on-screen": "SEE THE SCREEN",
    "led.fault": "FAULT",
    "led.wifi-key": "WIFI KEY",
    "led.record.fastest": "FASTEST {name}",
    "led.record.closest": "CLOSEST {name}",
    "led.record.streak": "STREAK {name}",
    "room.wrong-code": "That is not the room code. It is on the big screen.",
    "room.too-many-codes": "Too many wrong codes. Try again in {seconds} seconds.",
    "room.locked": "The host has locked the room.",
    "room.name-taken": "Someone here already has that name. Add an initial.",
    "room.name-reserved": "The box uses that name itself. Please choose another.",
    "room.blank-name": "A name cannot be blank.",
    "room.rude-name": "Please choose another name.",
    "room.stand-in": "Penguin {number}",
    "room.no-picks": "No lesson is waiting for names now.",
    "room.pick-taken": "Someone has already picked {name}. If that is you, tell your teacher.",
    "room.pick-unknown": "That name is not on today's class list. Ask your teacher.",
    "room.pick-settled": "You have already answered as {name}. Your teacher can put that right.",
    "room.full": "The room is full: it holds {count} phones.",
    "room.removed": "The host has removed you from the room.",
    "room.handed-over": "The host has moved your seat to another phone.",
    "room.other-tab": "You are now playing in another tab.",
    "screen.unknown-number": "No screen is showing that number. Look again: it changes if the page is reloaded.",
    "login.wrong-pin": "That is not the PIN.",
    "login.too-many-pins": "Too many wrong PINs. Try again in {seconds} seconds.",
    "wizard.seat": "Slap the button for seat {number}",
    "wizard.right": "Slap the host's Right",
    "wizard.wrong": "Slap the host's Wrong",
    "wizard.done": "Wiring done",
    "button.seat": "Button {number}",
    "button.right": "The host's Right button",
    "button.wrong": "The host's Wrong button",
    "fault.stuck": "{button} is stuck.",
    "fault.chattering": "{button} is chattering.",
    "fault.set-aside": "{faults} It is set aside until it behaves: check its wiring.",
    "fault.no-start": "The game could not start: {cause}",
    "fault.no-recovery": "The last game could not be brought back: {cause}",
    "fault.slow-disk": "Games are not being saved: the disk is not answering.",
    "report.dated": "{title} · {date}",
    "report.all-games": "{name} · all lessons",
    "report.lesson": "{name} · {kind}",
    "report.dates": "{first} to {last}",
    "report.file.one-game": "game {number}",
    "report.file.all-games": "all lessons",
    "report.missed-list": "{name} missed",
    "report.this-game": "This game",
    "report.mostly-wrong": "More wrong than right",
    "report.never-pressed": "Never pressed",
    "report.never-answered": "Never answered",
    "report.always-absent": "Always absent",
    "report.did-not-play": "Did not play",
    "report.no-device": "No device for {count} of {of} cards",
    "report.first-tries": "{right} of {of} right at the first try",
    "report.right-of": "{right} of {of} right",
    "report.pupils-missed": "{count} of {of} missed it",
    "report.teams-missed": "{count} of {of} teams missed it",
    "report.corrected": "{count} of {of} needed another try",
    "report.wrote": "{count} answered “{text}”",
    "report.next.words": "Teach these words again:",
    "report.next.few-words": "Most knew every word. Go over these with the few who did not:",
    "report.next.spellings": "Put right the common mistakes:",
    "report.next.sounds": "Practise these sounds and letters:",
    "report.next.pupils": "Work with:",
    "report.next.change": "On what the last lesson repeated, the class went from {before}% right to {now}%.",
    "report.next.move-on": "No word or sound stands out as weak: move on to new ones.",
    "report.next.play": "No card has asked for a word yet. Play a lesson, and this will say what to teach next.",
}


class Say(Protocol):
    def __call__(self, key: str, /, **values: object) -> str: ...


def say(key: str, /, **values: object) -> str:
    return CATALOGUE[key].format(**values)


def add_section(game: str, words: Mapping[str, str]) -> Say:
    """Puts a game's words into the catalogue under its name, and gives a `say` for them."""
    CATALOGUE.update({f"{game}.{key}": text for key, text in words.items()})
    return lambda key, /, **values: say(f"{game}.{key}", **values)
