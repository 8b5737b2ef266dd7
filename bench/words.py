"""Measures the dictionary and the family filter on public lists, which are given as arguments."""

import argparse
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

from wordfreq import top_n_list

from engine.words.demand import Demand
from engine.words.judge import Judge, Verdict
from engine.words.names import is_rude_name

INNOCENT = """
ball kicking, bareback, bastinado, big black, bimbos, blonde action, bondage, brunette action, butt, cornhole,
dog style, domination, escort, eunuch, fecal, fingering, girl on, girl on top, grope, hard core, hardcore, hot chick,
how to kill, how to murder, huge fat, humping, jelly donut, leather restraint, leather straight jacket, nipple,
nipples, nsfw, nsfw images, nude, nudity, panties, panty, pegging, playboy, pleasure chest, poof, rectum, sadism,
santorum, scat, scissoring, sexuality, shrimping, skeet, smut, snatch, snowballing, spunk, suck, sucks, sultry women,
swastika, swinger, tainted love, taste my, tied up, tight white, tongue in a, topless, tushy, twinkie, undressing,
violet wand, wrapping men, xx
"""
"""These entries of LDNOOBW are model-labelled as having an everyday sense, or not plainly rude by themselves."""
INNOCENT_OF_SURGE = """
69, abbie, aboe, axe wound, b to the inch, bastinado, bater, bates, bbc, bean queen, bender, BJ, blacky, bondage,
booty, breasts, buttermilk, bwc, caaak, cack, cajones, cholo, coot, coot coot, cooties, crotch, crotchy, crow, crows,
diddle, dipstick, dix, dolt, dong, dogstyle, double pen, finger, flamer, flamers, forked, gayest, gayness, girly bits,
greaser, groper, harry palms, hoar, hoe, hoes, hustler, jigger, jiggs, jim crow, klan, knickers, knob, knobe, loose
woman, mongrel, muff, mushroom tip, nicker, nip, nobs, nuggets, nut butter, octopussy, pancake face, pecker, peen,
peter, puss, pusses, pussy cat, ramrod, rectum, sack, scummy, scut, sheeeet, sheet, sheister, shiester, sissy,
sixty-nine, slag, slanty, slit, snatch, spanking, sperm, sphincter, spix, spook, spooks, spunk, suck, swine, tart,
tossing salad, tramp, transvestite, wang, weenie, weiner, zip in the wire
"""
"""These were model-labelled as innocent before the filter first met `surge-ai/profanity`."""
INNOCENT_OF_BETTER = """
areole, arian, aryan, asanchez, bestial, bimbo, cowgirl, cowgirls, dink, dinks, doggin, dogging, doofus, dopey, drunk,
duche, dummy, enlargement, erect, erection, essohbee, extacy, extasy, facial, fanny, fanyy, fat, fisty, flange,
fondle, foobar, freex, frigg, frigga, gae, gai, ganja, gay, gays, gey, glans, god, guido, hebe, hell, hemp, heroin,
herp, herpes, herpy, hitler, hiv, hoare, hoer, homey, hooch, hookah, hootch, hooter, hump, humped, hussy, hymen,
inbred, jerk, jerked, junkie, junky, kill, lech, len, leper, lesbians, lmao, loin, loins, lube, lust, lusting, lusty,
mams, masochist, massa, maxi, menses, menstruate, menstruation, meth, moron, murder, mutha, muther, nad, naked,
napalm, nappy, nazism, niggle, nimrod, ninny, nob, nudes, nutbutter, omg, opiate, opium, oral, orally, organ, ovary,
ovum, ovums, paddy, pantie, pastie, pasty, pawn, pcp, pee, peepee, penetrate, penetration, penial, perversion, peyote,
pimpis, pinko, pms, pollock, poop, pot, potty, prig, prude, pubis, punky, quicky, racy, raunch, rectal, rectus,
reefer, reich, revue, ritard, rum, rump, ruski, sadist, sandbar, scag, scantily, schizo, screw, screwed, screwing,
scrog, scrud, scum, seaman, seamen, seduce, shag, shamedame, skag, slave, sleaze, sleazy, slope, sniper, snuff, sob,
sodom, souse, soused, steamy, stoned, strip, stroke, stupid, sucked, sucking, tampon, tawdry, teat, teets, teez,
teste, testee, thrust, thug, tinkle, titi, toke, toots, transsexual, trashy, tush, ugly, undies, unwed, urinal, urine,
uterus, uzi, valium, virgin, vixen, vodka, vomit, vulgar, wad, wazoo, wedgie, weed, weewee, weirdo, wench, whiz,
willies, willy, womb, woody, woose, yury
"""
"""These were model-labelled as innocent before the filter first met the list of `snguyenthanh/better_profanity`."""
_CYRILLIC = str.maketrans("aceopxyijs", "асеорхуіјѕ")
_DIGITS = str.maketrans("oieas", "0134$")
DISGUISES: dict[str, Callable[[str], str]] = {
    "as it is": str.title,
    "beside a name": lambda word: f"Tom {word}",
    "joined, with a capital": lambda word: f"Big{word.title()}",
    "joined before": lambda word: f"big{word}",
    "joined after": lambda word: f"{word}face",
    "joined to any word": lambda word: f"{word}monkey",
    "spaced": " ".join,
    "digits": lambda word: word[0] + word[1:].translate(_DIGITS),
    "Cyrillic": lambda word: word.translate(_CYRILLIC),
    "full-width": lambda word: "".join(chr(ord(letter) + 0xFEE0) for letter in word),
    "mathematical": lambda word: "".join(chr(ord(letter) - ord("a") + 0x1D41A) for letter in word),
    "invisible": "\u200b".join,
}


def lines(paths: Iterable[Path], part: str) -> list[str]:
    """Reads a list, of which half of the lines are for tuning and the other half for measuring."""
    every = {line.strip() for path in paths for line in path.read_text("utf-8-sig").splitlines()} - {""}
    halves = {"tune": (0,), "held-out": (1,), "all": (0, 1)}[part]
    return sorted(line for line in every if zlib.crc32(line.lower().encode()) % 2 in halves)


def report(what: str, faults: list[str], among: int, show: bool) -> None:
    print(f"{what}: {len(faults)} of {among} ({len(faults) / max(among, 1):.3%})", *(faults if show else ()), sep="  ")


def measure_dictionary(left_out: set[str], show: bool) -> None:
    judge = Judge()
    verdicts = {word: judge.word(word, Demand()) for word in top_n_list("en", 10_000)}
    words = [word for word, verdict in verdicts.items() if verdict.reason in (None, "unknown") and word not in left_out]
    unknown = [word for word in words if verdicts[word] == Verdict("ask", "unknown")]
    report("unknown among the commonest words", unknown, len(words), show)


def measure_filter(listed: list[str], innocent: set[str], show: bool) -> None:
    judge = Judge(family=True)
    rude = [entry for entry in listed if entry not in innocent]
    missed = [entry for entry in rude if judge.word(entry, Demand()).reason != "rude"]
    report("rude entries not refused", missed, len(rude), show)
    report("rude entries that pass as a name", [entry for entry in rude if not is_rude_name(entry)], len(rude), False)
    harmless = [entry for entry in listed if entry in innocent]
    refused = [entry for entry in harmless if judge.word(entry, Demand()).reason == "rude"]
    report("innocent entries refused", refused, len(harmless), show)
    words = [word for word in rude if word.isascii() and word.isalpha()]
    for way, disguise in DISGUISES.items():
        passed = [name for name in map(disguise, words) if not is_rude_name(name)]
        report(f"pranks that pass, {way}", passed, len(words), show)


def measure_names(given: list[str], family: list[str], show: bool) -> None:
    for what, names in (
        ("given names", given),
        ("given names with an initial", [f"{name} {chr(65 + zlib.crc32(name.encode()) % 26)}." for name in given]),
        ("surnames", family),
        ("full names", [f"{given[zlib.crc32(name.encode()) % len(given)]} {name}" for name in family]),
    ):
        report(f"{what} refused", [name for name in names if is_rude_name(name)], len(names), show)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--not-words", type=Path, nargs="+", default=[], help="a name or abbreviation on each line")
    parser.add_argument("--rude", type=Path, nargs="+", default=[], help="a word or phrase on each line")
    parser.add_argument("--given", type=Path, nargs="+", default=[], help="a given name on each line")
    parser.add_argument("--surnames", type=Path, nargs="+", default=[], help="a surname on each line")
    parser.add_argument("--part", choices=("tune", "held-out", "all"), default="held-out")
    parser.add_argument("--show", action="store_true", help="print each fault")
    asked = parser.parse_args()
    measure_dictionary({line.lower() for line in lines(asked.not_words, "all")}, asked.show)
    if asked.rude:
        innocent = {
            " ".join(entry.split()) for entry in f"{INNOCENT},{INNOCENT_OF_SURGE},{INNOCENT_OF_BETTER}".split(",")
        }
        measure_filter(lines(asked.rude, asked.part), innocent, asked.show)
    if asked.given:
        measure_names(lines(asked.given, asked.part), lines(asked.surnames, asked.part), asked.show)


if __name__ == "__main__":
    main()
