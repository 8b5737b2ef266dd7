"""Class lists as school systems export them."""

import io
import zipfile

import pytest

from engine.values import Refused
from tests.support.daemon import panicbox
from tests.support.lists import class_list, roster
from tests.support.sheets import as_docx, as_xlsx, zipped

THREE = ["Isla Fenwick", "Omar Radley", "Grace Okoro"]
PLAIN = "Isla Fenwick\nOmar Radley\nGrace Okoro"


def table(header, row, *more, before=()):
    """The three pupils in rows of this shape."""
    names = [name.split() for name in THREE]
    rows = [
        row.format(f=first, s=last, S=last.upper(), n=4100 + n, u=(first[0] + last).lower())
        for n, (first, last) in enumerate(names)
    ]
    return "\n".join(filter(None, [header, *before, *rows, *more]))


@pytest.mark.parametrize(
    "text",
    [
        table("Nr.;Nachname;Vorname", "1;{s};{f}"),
        table("Name;Vorname;Geburtsdatum", "{s};{f};01.02.2016"),
        table("NOM;Prénom", "{s};{f}"),
        table("Nom de l'élève;Prénom de l'élève", "{s};{f}"),
        table("Apellidos;Nombre", "{s};{f}"),
        table("Apellido 1;Apellido 2;Nombre", "{s};;{f}"),
        table("Cognome;Nome;Classe", "{s};{f};2A"),
        table("Sobrenome;Nome", "{s};{f}"),
        table("Lp.;Nazwisko;Imię", "1;{s};{f}"),
        table("Příjmení;Jméno", "{s};{f}"),
        table("Efternamn;Förnamn", "{s};{f}"),
        table("Etternavn;Fornavn", "{s};{f}"),
        table("Sukunimi;Etunimi", "{s};{f}"),
        table("Vezetéknév;Keresztnév", "{s};{f}"),
        table("Soyadı;Adı", "{s};{f}"),
        table("Nume;Prenume", "{s};{f}"),
        table("Επώνυμο;Όνομα", "{s};{f}"),
        table("Фамилия;Имя;Отчество", "{s};{f};Ивановна"),
        table("Schüler/in;Klasse", "{s}, {f};5a"),
        table("Alumno/a;Curso", "{s}, {f};5º"),
        table("Enw cyntaf,Cyfenw", "{f},{s}"),
        table("Timestamp,What is your name?,Best author", "9/4/2026 9:01,{f} {s},Ann Roe"),
        table("Your name,Your child's name", "Pat {s},{f} {s}"),
        table("Leerling", "{f} {s}"),
        table("First Name [Required],Last Name [Required],Password [Required]", "{f},{s},Sunny-Otter"),
        table("name\tlongName\tforeName", "{s}{f}\t{s}\t{f}"),
        table("Kennitala;Nemandi", "{n};{f} {s}"),
        table("Student First Name,Student Last Name,Parent First Name,Parent Last Name", "{f},{s},Pat,Doe"),
    ],
)
def test_headings_of_many_systems_and_languages(text):
    assert roster(text) == THREE


@pytest.mark.parametrize(
    "text",
    [
        table("Name,Full", "{u}1,{f} {s}"),
        table("User name,Display name", "{u},{f} {s}"),
        table("Name,Column2", "{u}@school.example,{f} {s}"),
        table(None, "{u},{f} {s}"),
        table(None, "{f}.{s},{f},{s}"),
        table(None, "{f} {s},student,{n}"),
        table(None, "{f} {s},B+,72%"),
        "Isla Fenwick,Sunny-Otter\nOmar Radley,Brave-Mango\nGrace Okoro,Quiet-Apple",
    ],
)
def test_a_column_is_judged_by_its_cells(text):
    assert roster(text) == THREE


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        (table("Id,Username", "{n},{u}"), "logins"),
        (table("Username", "{u}"), "logins"),
        (table("Benutzername;Kennwort", "{u};Otter{n}"), "logins"),
        (table("Id,Login name", "{n},{f}{s}"), "logins"),
        (table("Name", "{f}.{s}"), "logins"),
        (table(None, "{u}{n}"), "logins"),
        (table("Id,Mot de passe", "{n},{f}"), "passwords"),
        ("1,Sunny-Otter\n2,Brave-Mango\n3,Quiet-Apple", "passwords"),
    ],
)
def test_a_login_or_password_is_never_a_name(text, holds):
    with pytest.raises(Refused, match=f"holds {holds}"):
        roster(text)


def test_a_password_is_not_shown_and_cannot_be_chosen():
    text = table("Name,Password", "{f} {s},Otter{n}")
    assert "Otter" not in repr(class_list(text)) + repr(class_list(text, first_row="1"))
    with pytest.raises(Refused, match="column 2 holds passwords"):
        roster(text, columns="name,team")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (table("Student,ID,Quiz", '"{s}, {f}",{n},9', before=["  Points Possible,,10"]), "sums up"),
        (table("Student,ID,Quiz", '"{s}, {f}",{n},9', '"Student, Test",99,'), "test account"),
        (table("Last Name,First Name,Quiz", "{s},{f},9", before=["Date,,1-Sep", "Points,,20"]), "sums up"),
        (table("First name,Surname,Quiz", "{f},{s},9", ",Overall average,9"), "sums up"),
        (table("Name,Quiz", "{f} {s},9", "Mean,9", "Max,9", "Min,9"), "sums up"),
        (table("Élève;Note", "{f} {s};9", "Moyenne de la classe;9"), "sums up"),
        (table("Name;Note", "{f} {s};2", "Klassendurchschnitt;2"), "sums up"),
        (table("Name,Email,Quiz", "{f} {s},{u}@school.example,9", "Target level,,7"), "no name"),
        (table("Name,Role", "{f} {s},Student", "Helen Moss,Teacher", "Al Roe,Teaching Assistant"), "role is"),
        (table("Name,Kind", "{f} {s},StudentEnrollment", before=["Helen Moss,TeacherEnrollment"]), "role is"),
        (table("Name;Rolle", "{f} {s};Schülerin", "Helga Moss;Lehrkraft"), "role is"),
        (table("Name,Status", "{f} {s},active", "Al Roe,withdrawn"), "status is"),
        (table("Alumno,Estado", "{f} {s},", "Al Roe,Trasladado"), "status is"),
        (table("Name,Mon", "{f} {s},/", "Number present,3"), "no name"),
        (table("Name,Points", "{f} {s},3", "Whole Class,9"), "sums up"),
        (table("Name", "{f} {s}", "Mrs Moss"), "adult"),
        (table("Name", "{f} {s}", before=["Helen Moss (teacher)"]), "adult"),
        (table(None, "{f} {s}", "Teacher: Helen Moss"), "adult"),
        (table(None, "{f} {s}", "Please return this to the office"), "no name"),
        ("Isla Fenwick\nOmar Radley\nGirls\nGrace Okoro", "heading"),
    ],
)
def test_a_row_that_is_no_pupil_is_left_out_and_said_to_be(text, why):
    found = class_list(text)
    assert [pupil.name for pupil in found.players] == THREE
    assert any(why in note for note in found.notes)
    assert any(why in (row.why or "") for row in found.preview.rows)


@pytest.mark.parametrize("name", ["Max Power", "Min Park", "Page Turner", "Hope Green", "Summer Day", "Dean Mean"])
def test_a_pupil_with_a_name_like_a_total_stays(name):
    assert roster(table("Name,Quiz", "{f} {s},9", f"{name},7")) == [*THREE, name]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Student ID,Name,Contact\n11,Ann Lee,Jo\n11,Ann Lee,Al\n12,Bo Diaz,Cy", ["Ann Lee", "Bo Diaz"]),
        ("Student ID,Name,Contact\n11,Ann Lee,Jo\n13,Ann Lee,Al\n13,Ann Lee,Cy", ["Ann Lee", "Ann Lee"]),
        ("Id,Name,Pupil number\n1,Ann Lee,501\n2,Bo Diaz,502\n3,Ann Lee,501", ["Ann Lee", "Bo Diaz"]),
        ("No,Name,Email\n1,Ann Lee,a@x.example\n2,Bo Diaz,b@x.example\n3,Ann Lee,a@x.example", ["Ann Lee", "Bo Diaz"]),
        ("Name,Subject\nAnn Lee,Art\nAnn Lee,PE\nBo Diaz,Art\nBo Diaz,PE", ["Ann Lee", "Bo Diaz"]),
        ("Name,Parent,Relationship\nAnn Lee,Jo,Mother\nAnn Lee,Al,Father\nBo Diaz,Cy,Mother", ["Ann Lee", "Bo Diaz"]),
        ("Name,Born\nAnn Lee,2016-01-02\nAnn Lee,2016-05-06", ["Ann Lee", "Ann Lee"]),
        ("School id,Name\n7,Ann Lee\n7,Ann Lee\n7,Bo Diaz", ["Ann Lee", "Ann Lee", "Bo Diaz"]),
        ("Ann Lee\nBo Diaz\nAnn Lee", ["Ann Lee", "Bo Diaz", "Ann Lee"]),
    ],
)
def test_one_pupil_on_several_rows_is_one_and_two_with_one_name_are_two(text, names):
    found = class_list(text)
    assert [pupil.name for pupil in found.players] == names
    assert found.notes


@pytest.mark.parametrize(
    "text",
    [
        "Legal Surname,Legal Forename,Preferred Forename\nRoe,Theodore,Theo\nLee,Ann,",
        "Surname,Forename,Known As\nRoe,Theodore,Theo\nLee,Ann,n/a",
        "First Name,Last Name,Preferred Name\nTheodore,Roe,Theo Roe\nAnn,Lee,Ann Lee",
        "Name,Nickname\nTheodore Roe,Theo\nAnn Lee,",
        "Legal Forename,Legal Surname,Forename,Preferred Surname\nTheodore,Moss,Theo,Roe\nAnn,Lee,Ann,",
        "Voornamen;Roepnaam;Achternaam\nTheodorus Maria;Theo;Roe\nAnna;Ann;Lee",
        "Name;Vorname;Rufname\nRoe;Theodor Paul;Theo\nLee;Ann;",
        'Theodore "Theo" Roe\nAnn Lee',
        "Name\nRoe, Theodore (Theo)\nLee, Ann",
        "Last Name,First Name,First Name Alias\nRoe,Theodore,Theo\nLee,Ann,",
        "First,Last\nTheodore (Theo),Roe\nAnn,Lee",
    ],
)
def test_a_child_has_the_name_that_they_go_by(text):
    assert [(pupil.name, pupil.first) for pupil in class_list(text).players] == [
        ("Theo Roe", "Theo"),
        ("Ann Lee", "Ann"),
    ]


@pytest.mark.parametrize(
    ("text", "pupils"),
    [
        ("Voornaam;Tussenv.;Achternaam\nLotte;van der;Meer\nDaan;;Bos", {"Lotte": "van der Meer", "Daan": "Bos"}),
        ("Apellido paterno,Apellido materno,Nombre(s)\nRuiz,Gil,José Luis", {"José Luis": "Ruiz Gil"}),
        ("Élève\nDE LA TOUR Jean Paul\nMOREL Léa", {"Jean Paul": "DE LA TOUR", "Léa": "MOREL"}),
        (
            "Jean MOREL\nMARTIN Léa\nTom ROUX\nZoé PETIT",
            {"Jean": "MOREL", "Léa": "MARTIN", "Tom": "ROUX", "Zoé": "PETIT"},
        ),
        ("Apellidos y nombre\nGarcía López José Luis\nGil Ana", {"José Luis": "García López", "Ana": "Gil"}),
        ("Cognome e nome\nDe Luca Maria\nRossi Marco", {"Maria": "De Luca", "Marco": "Rossi"}),
        ("Nazwisko i imię\nNowak Anna\nKowalski Jan", {"Anna": "Nowak", "Jan": "Kowalski"}),
        ("Name (Last First)\nvan der Meer Lotte\nRoe Theo J.", {"Lotte": "van der Meer", "Theo J.": "Roe"}),
        ("Név\nKovács Anna\nSzabó Péter\nTóth Eszter", {"Anna": "Kovács", "Péter": "Szabó", "Eszter": "Tóth"}),
        ("Fenwick Isla\nRadley Omar\nOkoro Grace", {"Isla": "Fenwick", "Omar": "Radley", "Grace": "Okoro"}),
        ("Name (First, Last)\nAnn, Lee\nBo, Diaz", {"Ann": "Lee", "Bo": "Diaz"}),
    ],
)
def test_surnames_stay_whole_wherever_they_stand(text, pupils):
    found = [(pupil.first, pupil.name) for pupil in class_list(text).players]
    assert found == [(first, f"{first} {last}") for first, last in pupils.items()]


def test_a_note_after_a_name_is_not_kept():
    assert roster("Isla Fenwick (EAL)\nOmar Radley - nut allergy\nGrace Okoro *") == THREE
    assert roster("Sam (B)\nSam (T)\nAnn Smith - Jones") == ["Sam (B)", "Sam (T)", "Ann Smith - Jones"]


@pytest.mark.parametrize(
    "text",
    [
        "Isla Fenwick, Omar Radley, Grace Okoro",
        "No,Name,,No,Name\n1,Isla Fenwick,,3,Grace Okoro\n2,Omar Radley",
        "Red: Isla Fenwick, Omar Radley\nBlue: Grace Okoro, Bo Diaz",
        "Our teams\nTable 1,Table 2\nIsla Fenwick,Grace Okoro\nOmar Radley,Bo Diaz",
    ],
)
def test_several_pupils_to_a_row(text):
    assert [(pupil.name, pupil.first) for pupil in class_list(text).players[:3]] == [(n, n.split()[0]) for n in THREE]


def test_the_limit_holds_for_names_on_one_line():
    with pytest.raises(Refused, match="5,000 pupils"):
        roster("Ann Lee, " * 6000)


def test_lines_over_teams_name_them():
    assert roster("Red team\nAnn Lee\nBo Diaz\nBlue team:\nCy Roe") == [
        ("Ann Lee", "Red team"),
        ("Bo Diaz", "Red team"),
        ("Cy Roe", "Blue team"),
    ]


def test_a_doubt_about_the_order_is_asked_and_the_command_names_its_flag(tmp_path):
    (file := tmp_path / "4B.txt").write_text("Zarnow Isla\nTaylor Morgan\nJordan Riley")
    done = panicbox("import", "roster", file, "--dry-run")
    assert (done.returncode, "--order last-first" in done.stderr) == (2, True)
    done = panicbox("import", "roster", file, "--dry-run", "--order", "last-first", "--leave", "3")
    assert [pupil["name"] for pupil in done.lines[0]["players"]] == ["Isla Zarnow", "Morgan Taylor"]


def test_the_teacher_can_move_the_first_row_and_keep_or_leave_any_row():
    text = f"Owl Barn\n{PLAIN}\nMrs Moss"
    assert roster(text, first_row="2") == THREE
    assert roster(text, keep="5", leave="1,2") == [*THREE[1:], "Mrs Moss"]
    assert roster(f"Name\n{PLAIN}", first_row="1") == ["Name", *THREE]
    with pytest.raises(Refused, match="the last row is 5"):
        roster(text, first_row="6")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Zoë Ågren", "Renée O’Neil", "Jörg Weiß"]),
        ("cp1250", ["Łukasz Żółtowski", "Małgorzata Sęk", "Paweł Dąbek"]),
        ("cp1251", ["Ольга Иванова", "Дмитрий Смирнов"]),
        ("cp1253", ["Μαρία Παππά", "Νίκος Βλάχος"]),
        ("cp1254", ["Ayşe Yılmaz", "Çağla Doğan", "İpek Şahin", "Barış Aydın", "Gökçe Yıldırım"]),
        ("gb18030", ["王小明", "李华", "陈静"]),
        ("cp932", ["山田 花子", "佐藤 太郎", "鈴木 美咲"]),
    ],
)
def test_an_old_encoding_is_read_and_named(encoding, names):
    found = class_list("\r\n".join(["Name", *names]).encode(encoding))
    assert ([pupil.name for pupil in found.players], found.preview.encoding) == (names, encoding)
    assert encoding in found.notes[0]


def test_a_name_that_is_written_surname_first_is_shown_by_its_given_name():
    found = class_list("Name\n山田 花子\n김 민준".encode())
    assert [(pupil.name, pupil.first) for pupil in found.players] == [("山田 花子", "花子"), ("김 민준", "민준")]


def test_the_teacher_can_name_the_encoding(tmp_path):
    (file := tmp_path / "4B.csv").write_bytes("Name\nZoë Lee\nJosé Diaz".encode("mac-roman"))
    assert "--encoding" in panicbox("import", "roster", file, "--dry-run").stderr
    done = panicbox("import", "roster", file, "--dry-run", "--encoding", "macintosh")
    assert ([pupil["name"] for pupil in done.lines[0]["players"]], done.stderr) == (["Zoë Lee", "José Diaz"], "")
    for wrong, cause in (
        ("utf-8", "not in utf-8"),
        ("hex", "not known"),
        ("x", "not known"),
    ):
        with pytest.raises(Refused, match=cause):
            roster(file.read_bytes(), encoding=wrong)


def test_a_workbook_whose_parts_are_in_no_folder():
    with zipfile.ZipFile(io.BytesIO(as_xlsx([["Name"], *([name] for name in THREE)]))) as book:
        parts = {name.removeprefix("xl/"): book.read(name).replace(b"xl/", b"") for name in book.namelist()}
    assert roster(zipped(parts)) == THREE


@pytest.mark.parametrize(
    "blocks",
    [
        [("Willow", "Heading 1"), *((name, "List Number") for name in THREE)],
        ["Class 4B", [["No.", "Name"], *([n, name] for n, name in enumerate(THREE, 1))], "Please hand this in today"],
        [[["Name"], [PLAIN]]],
    ],
)
def test_a_word_document(blocks):
    assert roster(as_docx(*blocks)) == THREE
