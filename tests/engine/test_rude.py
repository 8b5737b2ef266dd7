"""The family filter, on answers and on names."""

import pytest

from engine.words.demand import Demand
from engine.words.judge import Judge
from engine.words.names import is_rude_name, look_of, visible
from engine.words.rude import is_rude


def each(text):
    return [item.strip() for item in text.split("|")]


PRANKS = {
    "plain": "cock | Tom Cock | ass | anal | Hitler | nazi | dyke | semen | 🖕",
    "joined": """fuckface | BigDick | bigdick | DickButt | shitlord | TomShit | tomshit | penisman | xXshitXx | assman |
        cumdumpster | bigtits | cockmonster | wankstain | ilovecock | mrshit | tomisgay | pornhub | vulvaface""",
    "in bad company": "Big Dick | Dick Head | Fat Dyke | Tom is gay | Sam is a dyke | ass hat | Dick Dick | deez nuts",
    "puns": "Mike Hunt | Ben Dover | Pen Is",
    "spaced": "f u c k | F.U.C.K | f_u_c_k | fu ck | sh it | di ck | Fuc K | nigg er | b i g d i c k | d i c k | A.S.S",
    "digits and signs": "sh1t | $hit | 5h1t | a55 | d1ck | n1gg3r | b00bs | shit69 | 69shit | f*ck | sh!t | 5 h 1 t",
    "misspelt": "fuuuck | shiiit | fvck | phuck | BlTCH | sIut | fück",
    "look-alikes": "ѕһіt | fuсk | dісk | сосk | ВІТСН | ΒΙΤCΗ | αss | ＦＵＣＫ | 𝐟𝐮𝐜𝐤 | ꜰᴜᴄᴋ | 🅵🆄🅲🅺 | 🇫🇺🇨🇰 | ⓕⓤⓒⓚ",
    "slurs": "nigg | Nigg | N1gg | piccaninny | bohunk | boong | kafir | porch monkey | ching chong | zipperhead",
    "other languages": """puta | merde | Scheisse | Scheiße | Tom Arschloch | hijo de puta | coño | gilipollas | Kurwa |
        vaffanculo | klootzak | блядь | 씨발 | 傻逼 | ควย | شرموطة | p3ndejo""",
    "sayings": "spank the monkey | trouser flute | Dirty Sanchez | spunk monkey | rim job",
    "starred or drawn": "f*** | s**t | cu*t | l3itch | fu(k | fagg1t",
    "built like a surname": "horsecock | bigdick | bigdicks | fatdykes | Shitfield | Fuckington | McBitch | eatcum",
    "not like a name": "bewbs | btch | dafuq | biotch | knobhead",
    "invisible": "fu\u200bck | sh\u00adit | c\u3164ock | \u202ekcuf",
}
PEOPLE = """Ana L. | Chin K | Wan K | Shi T. | Shi Ting | Sam van Dyke | Dick Van Dyke | Dick | Dick King | Fanny |
    Cumming | Alan Cumming | Hancock | Woodcock | Cockburn | Shital | Kshitij | Harshit | Yamashita | Shitara | Phuc |
    Phúc | Bích Ngọc | Nazir | Analise | Anushka | Nwankwo | Siriporn | Pornthip | Dildora | Semenova | Semen Petrov |
    Kike García | Rose Hooker | Mrs Dykes | Mr Butt | Gay Byrne | Lolita | Ufuk | Fukuda | Negrón | McAnally | Slutsky |
    Baldassare | Cassandra | Titus | Scunthorpe | Sexton | Анна | Тит | Νίκος | 李明 | محمد | Ana1 | Room 455 |
    Player 717 | J. K. L. | Team Titans | The Assassins | Classic Cat | Therapist | Naz I. | J. Izzo |
    Nighat | Yoshita | Käfer |
    Niggemeyer | De Cock | Poon | Anita | Mona | Pippa | Bobo | Randi | Mussa | Gaylord | Rosa Troia | Cono | Аво |
    Fagbemi | Lipshitz | Bekken"""


@pytest.mark.parametrize("kind", PRANKS)
def test_a_prank_is_caught(kind):
    assert [name for name in each(PRANKS[kind]) if not is_rude_name(name)] == []


def test_real_names_pass():
    assert [name for name in each(PEOPLE) if is_rude_name(name)] == []


def test_a_name_that_is_built_like_a_surname_passes():
    names = "Billcock | Dykehouse | Germanus | Bandecchi | Titfield | Fukumoto | Poornima | Effinger | Monkey Nuts"
    assert [name for name in each(names) if is_rude_name(name)] == []


def test_a_word_that_is_written_as_a_name_may_hold_a_rude_syllable():
    names = each("Assunto | Cooninks | D’Acunto | Cuntaramati | Penisimani | Pornsawan | Arseline | Fuuka | Gouine")
    pranks = each("assunto | gouine | Big Gouine | Cuntbucket | Cockmonster | Pornhub | Hitlerfan | Faggotron | Kurwa")
    assert [name for name in names if is_rude_name(name)] == []
    assert [name for name in pranks if not is_rude_name(name)] == []


def test_a_name_with_a_hyphen_between_its_syllables_is_one_word():
    assert [name for name in each("Kim Jung-gook | Mong-won | Fook-wo") if is_rude_name(name)] == []
    assert [
        name for name in each("Big-dick | Tom-shit | Fu-ck | Tom-is-gay | Tom-Cock") if not is_rude_name(name)
    ] == []


def test_answers_that_are_plainly_rude_are_refused_and_innocent_ones_count():
    rude = each(
        "intercourse | vibrator | dick | shitblimp | dickbutt | jack off | g-spot | f u c k | ѕһіt | shit's | 🖕"
    )
    innocent = each(
        "escort | suck | snatch | butt | scat | hardcore | who're | snigger | therapist | cocktail | sexton"
    )
    judge = Judge(family=True)
    assert [word for word in rude if judge.word(word, Demand()).reason != "rude"] == []
    assert [word for word in innocent if judge.word(word, Demand()).verdict == "no"] == []


@pytest.mark.parametrize(
    "words",
    [
        "piccaninny | bohunk | boong | kafir | kafirs | half-breed | camel jockey | zipperheads | jewboy",
        "phukker | faggit | biotchez | kawksucker | masterbating | s_h_i_t | buttpirate",
        "jizsandwich | gash stabber | flogging the bishop | porch monkeys | tosspot | ofay | tiddies",
        "mierda | fuck you | shittastic | knob jockey",
    ],
)
def test_slurs_and_their_other_forms_are_refused(words):
    judge = Judge(family=True)
    assert [text for text in each(words) if judge.answer(text.split(), Demand()).reason != "rude"] == []


def test_a_harmless_word_or_slip_is_not_taken_for_a_rude_one():
    harmless = "booby | niggle | beanbag | kumquat | pansy | blue tit | pussy willow | eight ball | pizzza | hore"
    harmless += " | jungle monkey | baby yogurt | sperm whale | spermwhale | pouf | analsis | blue balls | 2*3"
    assert [text for text in each(harmless) if is_rude(text)] == []


def test_a_teachers_own_word_is_never_refused():
    assert Judge(family=True, only=["negro", "blanco"]).word("negro", Demand("n")).verdict == "yes"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("\u3164", ""),
        ("\u2800 \u200b\ufe0f", ""),
        ("\u0301", ""),
        (" Ann\u200b \u00a0B\u202e ", "Ann B"),
        ("A\u200dnn", "Ann"),
        ("Z" + "\u0336" * 30, "Z\u0336\u0336"),
        *((name, name) for name in ("👩\u200d🚀", "❤\ufe0f Bo", "علی\u200cرضا", "Nguyễn", "प्रिया")),
    ],
)
def test_only_what_can_be_seen_is_kept(typed, shown):
    assert visible(typed) == shown


def test_names_are_the_same_if_they_look_it():
    same = "Ann/Ann\u200b | Ann/Аnn | Alex/AIex | Tom/ＴＯＭ | TOM/ТОМ | Анна/АННА | Νικος/ΝΙΚΟΣ | Nick/Νick | Bob/B0b"
    same += " | Zoë/Zoe\u0308 | ALI/Ali | McIntyre/MCINTYRE"
    different = "Ian/Lan | Neil/Nell | Zoë/Zoe | Sam 1/Sam 2 | Ann I/Ann L | かぎ/かき | Юля/Юра"
    assert [pair for pair in each(same) if len(set(map(look_of, pair.split("/")))) != 1] == []
    assert [pair for pair in each(different) if len(set(map(look_of, pair.split("/")))) != 2] == []
