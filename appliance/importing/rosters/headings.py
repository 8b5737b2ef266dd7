"""Knows what a class list's headings mean in many languages. They are compared as `heading` gives them."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias

from appliance.importing.choices import ORDERS, Order
from appliance.importing.tables import heading

Role: TypeAlias = Literal["name", "first", "last", "team", "preferred", "particle", "second-last", "preferred-last"]

_PUPIL = (
    "students?|pupils?|candidates?|child|children|learners?|players?|participants?|kids?|members?|eleves?|etudiante?s?|enfants?"
    "|schuler(?: ?in(?:nen)?)?|kind(?:er)?|teilnehmer(?: ?in)?|alumn[oa]s?(?: as?)?|alumnado|alumnes?|estudiantes?"
    "|alunn[oaie](?: a)?|student[ei]|studenten|allievo|alun[oa]s?(?: a)?|estudantes?|leerling(?:en)?|uczen|uczniowie"
    "|elev(?:er|i)?|zak|ziak|oppilas|tanulo|diak|ogrenci|ucenik|ученик|учащийся|учень|μαθητης|μαθητησ|学生|生徒"
)
_OWNER = (
    "of (?:the )?(?:student|pupil|child|learner)|d(?:e l|u) (?:eleve|enfant|participant)|des (?:schulers|kindes)"
    "|del? (?:la )?(?:alumn[oa](?: a)?|estudiante)|dell (?:alunno|alunna)|dello studente|d[oa] alun[oa]|ucznia|zaka"
    f"|ученика|{_PUPIL}"
)
_FIRST = (
    "(?:first|given|fore|christian|f) ?(?:names?)?|vornamen?|prenoms?|voorna(?:am|men)|fornamn|fornavn|imie|imiona"
    "|krestni(?: jmeno)?|etunim(?:i|et)|keresztnev|utonev|prenume|primeiro nome|nome proprio"
    "|nombres? de pila|primer nombre|eesnimi|enw cyntaf|cead ainm|名"
)
_LAST = (
    "(?:last|family|sur|second|l) ?(?:names?)?|nachname|familienname|zuname|nom de famille|apellidos?|primer apellido"
    "|apellido paterno|er apellido|achternaam|familienaam|cognome|cognoms?|primer cognom|sobrenome|apelidos?"
    "|ultimo nome|nazwisko|prijmeni|priezvisko|efternamn|efternavn|etternavn|sukunimi|vezeteknev|csaladnev"
    "|nume de familie|soyadi?|prezime|priimek|pavarde|uzvards|perekonnanimi|cyfenw|sloinne|фамилия|прізвище"
    "|επωνυμο|επιθετο|姓"
)
_NAME = (
    "names?|namen|noms?|nombres?|nomes?|naam|nama|namn|navn|nafn|nimi|nev|nume|jmeno|meno|adi?|isim|ime|vardas"
    "|vards|ainm|enw|ชื่อ|성명|имя|ім я|име|ονομα|姓名|氏名|名前|이름|الاسم|שם"
)
"""Alone, these are the whole name. Beside a first name they are the last, and beside a last name the first."""
_WHOLE = (
    "(?:full|display|complete|whole) ?name|nom complet|nom(?:bre|e) completo|volledige naam|vollstandiger name"
    "|anzeigename|nominativo|ho (?:va )?ten|nama (?:lengkap|siswa)|teljes nev|ονοματεπωνυμο"
)
_GOES_BY = (
    "(?:preferred|chosen|pref|used|usual|nick|calling) ?(?:(?:first|fore|given) ?)?name|preferred(?: first)?|known as"
    "|goes by|(?:(?:first|given|fore) ?)?name (?:preferred|alias)|alias|rufname|spitzname|roepnaam"
    "|prenom (?:d usage|usuel)"
    "|surnom|nombre (?:preferido|social)|nome social|tilltalsnamn|kaldenavn|kutsumanimi|known as (?:first |fore)?name"
)
_AND = "(?:and|und|et|y|e|i|en|och|og|a|ve|si|и)"
_ASKED = "what(?: is)?|(?:please )?(?:enter|type|write)"
_FAMILY_FIRST = "nom|name|nume"
_LAST_FIRST = (
    f"(?:{_LAST}|{_FAMILY_FIRST}) (?:{_AND} )?(?:{_FIRST})|(?:{_LAST}) (?:{_AND} )?(?!names?$)(?:{_NAME})(?: отчество)?"
    "|surname (?:and )?name|фио|ф и о|піб"
)
_FIRST_LAST = f"(?:{_FIRST}|{_NAME}) (?:{_AND} )?(?:{_LAST})|(?:{_FIRST}) (?:{_AND} )?(?:{_FAMILY_FIRST})"


def _of_a_pupil(pattern: str) -> str:
    return f"(?:(?:{_PUPIL}) ?)?(?:{pattern})(?: (?:{_OWNER}))?"


_HEADINGS: tuple[tuple[Role, str], ...] = (
    ("preferred", _of_a_pupil(_GOES_BY)),
    ("preferred-last", _of_a_pupil("(?:preferred|chosen) ?(?:last|sur|family) ?name|(?:last|family) name preferred")),
    ("preferred-last", "nom d usage"),
    ("particle", "tussenvoegsels?|voorvoegsels?|tussenv|tv|namenszusatz|(?:sur|last )name prefix"),
    ("second-last", "segundo apellido|apellido materno|o apellido|segon cognom|second (?:surname|last name)"),
    ("first", _of_a_pupil(_FIRST)),
    ("first", _of_a_pupil("(?:legal|official) ?(?:first|fore|given) ?name|(?:first|given) name legal")),
    ("last", _of_a_pupil(_LAST)),
    ("last", _of_a_pupil("(?:legal|official) ?(?:last|sur|family) ?name|(?:last|family) name legal|nom de naissance")),
    ("name", "long ?name|langname"),  # WebUntis, where "name" is a code
    ("name", _of_a_pupil(f"(?:preferred )?(?:{_WHOLE})(?: preferred)?|{_NAME}")),
    ("name", _of_a_pupil(f"(?:(?:full )?names? )?(?:{_LAST_FIRST}|{_FIRST_LAST})(?: (?:middle|m|mi))?")),
    ("name", _PUPIL),
    ("name", "(?:legal|sortable|official) name"),
    ("name", f"(?:(?:{_ASKED}) )?(?:your|the) (?:{_PUPIL}) (?:full )?name"),
    ("name", f"(?:(?:{_ASKED}) )?your (?:full |first and last )?name"),
    ("team", "teams? ?(?:name|no|number|colou?r)?|equip[eoa]|squadra|druzyna|zespol|mannschaft|ploeg|команда"),
    ("team", "groups? ?(?:name|no|number)?|gruppe|groupe|grupo|gruppo|grupa|skupina|team group|group team"),
    ("team", "(?:reading|table|spelling|literacy|quiz) (?:group|team)|table(?: no| number)?|house"),
)
"""Of two columns for one role, the one that matches an earlier line is taken."""

PASSWORDS, LOGINS, ADULTS, IDS = "passwords", "logins", "other people", "ids"
ADDRESSES, EMAILS, BIRTHDAYS, ROLES, STATUSES = "addresses", "e-mail addresses", "dates of birth", "roles", "statuses"
RELATIONS, LESSONS, MARKS, OTHER = "relationships", "courses or dates", "marks", "other details"
_HOLDS = {
    PASSWORDS: r"pass ?(?:word|code|phrase|wort)s?|passwd|pwd?|pass|pin|secret|kennwort|mot de passe|mdp|contrasena"
    r"|clave|senha|palavra passe|wachtwoord|haslo|heslo|losenord|passord|adgangskode|salasana|jelszo|sifre|parola"
    r"|пароль|(?:access|login|sign in) code",
    RELATIONS: r"relation(?:ship)?|contact type|priority|parentesco|lien|beziehung|relatie",
    ADULTS: r"parents?|guardians?|contacts?|mother|father|carers?|teachers?|tutora?|staff|instructor|advis[oe]r"
    r"|emergency|eltern|erziehungsberechtigter?|(?:klassen)?lehrer(?:in)?|mutter|vater|mae|pai|responsable|pere|mere"
    r"|professeur|enseignant|padre|madre|profesora?|genitore|docente|ouders?|leerkracht|mentor|rodzica?|opiekuna?"
    r"|sibling",
    EMAILS: r"e ?mail|mail|courriel|correo|e post",
    LOGINS: r"user ?names?|log ?[io]n|logins|sign in|account|user principal name|benutzer(?:name)?|anmeldename"
    r"|identifiant|utilisateur|usuario|utente|utilizador|gebruikersnaam|inlognaam|uzytkownika?|anvandarnamn|brukernavn"
    r"|brugernavn|логин|short ?name|kurzname|kurzel|screen name|handle|^user$",
    ROLES: r"roles?|(?:user|member|enroll?ment|person|account) type|^type$|position|rolle|rol|ruolo|profile?|funktion",
    STATUSES: r"status|statut|estado|stato|situacao|situacion",
    BIRTHDAYS: r"dob|d o b|birth(?:date|day)?|born|geburtsdatum|naissance|ne le|nacimiento|nascita|geboortedatum",
    ADDRESSES: r"add?ress?e?|street|city|town|post ?code|zip|strasse|wohnort|ville|direccion|indirizzo|woonplaats",
    LESSONS: r"subject|course|assignment|section|period|term|date|time|timestamp|fach|kurs|matiere|asignatura|vak",
    IDS: r"ids?|upn|uln|guid|no|nr|num|number|numero|nummer|lp|ine|nia|dni|pesel|admission|code|key|leerlingnummer",
    MARKS: r"marks?|scores?|quiz|test|points|total|average|result|percent|note|nota|voto|ocena|cijfer",
    OTHER: r"class|klasse|classe|clase|klasa?|curso|turma|trida|grade|year|form|reg|room|homeroom|school|gender|sexe?"
    r"|sexo|geschlecht|sesso|geslacht|plec|age|phone|telefon|mobile|notes|comments?|middle|initials?|title|pronouns"
    r"|language|nationality|ethnicity|country|religion|allerg(?:y|ies)|medical|отчество|класс"
    r"|department|dept|branch|major|faculty|semester|batch|division|program(?:me)?|college|stream",
}


@lru_cache(maxsize=4096)
def role_of(cell: str) -> tuple[int, Role] | None:
    """Returns the rank and the role that a heading gives its column."""
    text = heading(cell)
    if re.search(r"\d", cell):  # "Student 1" is a pupil, but Spanish surnames are numbered
        numbered = re.fullmatch("(?:er |o )?(?:apellido|cognom)", text)
        return (0, "second-last" if "2" in cell else "last") if numbered else None
    if len(text) < 2 and text.isascii():
        return None
    return next(((rank, role) for rank, (role, pattern) in enumerate(_HEADINGS) if re.fullmatch(pattern, text)), None)


def order_of(cell: str) -> Order | None:
    """Says which half of a name comes first, where the heading tells."""
    text = heading(cell)
    for order, pattern in (("last-first", _LAST_FIRST), ("first-last", _FIRST_LAST)):
        if re.fullmatch(_of_a_pupil(f"(?:(?:full )?names? )?(?:{pattern})(?: (?:middle|m|mi))?"), text):
            return ORDERS[order]
    return None


@lru_cache(maxsize=4096)
def holds_of(cell: str) -> str | None:
    """Says what a column with this heading holds, if that is known and is no pupil's name or team."""
    if "@" in cell or role_of(cell):
        return None
    text = heading(cell)
    return next((what for what, pattern in _HOLDS.items() if re.search(rf"\b(?:{pattern})\b", text)), None)
