import pytest

from backline_schemas.errors import Refusal
from backline_schemas.guest_list import read_guests
from backline_schemas.guest_table import WhichNames
from tests.harness.visitors import AWKWARD


def read(text, answer=""):
    return [(guest.name, guest.address) for guest in read_guests(text, "friends", answer=answer)]


@pytest.mark.parametrize(
    "text",
    [
        "Ada <ada@example.org>, Ben <ben@example.org>",
        "Ada <ADA@Example.ORG>;Ben<ben@example.org>;",
        "\r\n ada@example.org\r\n\r\nben@example.org \r\n",
        "ada@example.org ben@example.org",
        "ada@example.org,\xa0ben@example.org.",
        '"Ada" <ada@example.org>, "ben@example.org" <ben@example.org>',
        "'ada@example.org' <ada@example.org>; ben@example.org <ben@example.org>",
        "Ada\tada@example.org\nBen\tben@example.org",
        "Ada\tAda <ada@example.org>\nBen\tBen <ben@example.org>",
        "Ada,ada@example.org\nBen,ben@example.org",
        "ada@example.org (Ada), <mailto:ben@example.org>",
        "ada@example.org and ben@example.org",
        "Ada <ada@example.org>, and Ben <ben@example.org>",
        "ada@example.org & ben@example.org!",
        "To: ada@example.org, ben@example.org",
        "TO:Ada <ada@example.org>\nCc: Ben <ben@example.org>\nSubject: Friday",
        "To: Ada <ada@example.org>, Ben\r\n <ben@example.org>",
        "1. ada@example.org\n2. ben@example.org",
        "1) Ada ada@example.org 2) Ben ben@example.org",
        "1\tAda\tada@example.org\tpaid\n2\tBen\tben@example.org\t",
        "- ada@example.org\n• Ben: ben@example.org",
        "Ada - ada@example.org\nBen – ben@example.org",
        "Ada (ada@example.org), Ben [mailto:ben@example.org]",
        "'ada@example.org', ‘ben@example.org’",
        "'Ada' <ada@example.org>; “Ben” <ben@example.org>",
        '["ada@example.org", "ben@example.org"]',
        "\ufeffada@example.org\u200b，\u200eben@exam\u200dple.org",
        'Name,E-mail\n"Ada","ada@example.org"\n"Ben","ben@example.org"',
        "| Name | Email |\n|---|---|\n| Ada | ada@example.org |\n| Ben | ben@example.org |",
        "[ada@example.org](mailto:ada@example.org) ben@example.org<mailto:ben@example.org>",
        "ada@example.org, Ben <ben@example.org>, ADA@example.org",
        "Ada <ada@example.org>, Ben <ben@example.org>, me",
        "Me, ada@example.org, ben@example.org, and myself.",
        "1. ada@example.org\n2. ben@example.org\n3. me\nTotal: 3",
        "Name,Mail,Paid\nAda,ada@example.org,5\nBen,ben@example.org,5\nMe,,5\nTOTAL,,15",
    ],
)
def test_a_list_is_read_as_people_have_it(text):
    assert read(text) == [("Ada", "ada@example.org"), ("Ben", "ben@example.org")]


@pytest.mark.parametrize("between", ["\t", ",", ", ", ";", " ", " - ", ": "])
def test_a_row_may_have_the_name_after_the_address(between):
    text = f"a@example.org{between}Ada Lovelace\no'b@example.org{between}Ben"

    assert read(text) == [("Ada Lovelace", "a@example.org"), ("Ben", "o'b@example.org")]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (AWKWARD, AWKWARD),
        ('"Lovelace, Ada; Countess"', "Lovelace, Ada; Countess"),
        ("Lovelace, Ada", "Lovelace, Ada"),
        ("Andy Orr", "Andy Orr"),
        ("50 Pence", "50 Pence"),
        ("Ada and the Engines", "Ada and the Engines"),
        ("Zoë O'Neil (drums)", "Zoë O'Neil (drums)"),
    ],
)
def test_a_name_is_kept_as_typed(typed, name):
    assert read(f"ben@example.org, {typed} <a@example.org>")[1] == (name, "a@example.org")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ada@example.org, Ben", "“Ben” has no mail address"),
        ("ada@example.org and Ben", "“Ben” has no mail address"),
        ("1. ada@example.org\n2. Ben", "“Ben” has no mail address"),
        ("ada@example.org, Mel", "“Mel” has no mail address"),
        ("Ada\tada@example.org\nSummer\t", "“Summer” has no mail address"),
        ("Ben\nada@example.org", "“Ben” has no mail address"),
        ("ada@example.org, ben@", "ben@: This is not a mail address"),
        ("ada@@example.org", "not a mail address"),
        ("x" * 61 + " <ada@example.org>", "ada@example.org: This can have up to 60"),
        ("@" * 10_001, "up to 10,000 characters"),
        ("ada@example.org und Ben", "“Ben” has no mail address"),
        ("Name\tMail\nAda\tada@example.org\nBen\t", "“Ben” has no mail address"),
        ("Ben\tben.example.org\nAda\tada@example.org", "“Ben” has no mail address"),
        ("ada@example.org" + "\t" * 100, "up to 100 columns"),
        ("Ben\t\nAda\tada@example.org", "“Ben” has no mail address"),
        ("Name,Home,Work\nAda,a@example.org,b@example.org", "One row has both a@example.org and"),
    ],
)
def test_a_fault_names_the_entry(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


MAJA_AND_ERIK = [("Maja Lind", "maja@example.org"), ("Erik Berg", "eb@example.org")]


@pytest.mark.parametrize("separator", ["\t", ",", ";", " | ", "   "])
@pytest.mark.parametrize("title", ["", "Spring league\n\n"])
@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("Timestamp~Email Address~Name", "1/4/2027 18:02:11~{address}~{first} {last}"),
        ("Nimesi~Puhelin~Sähköposti", "{first} {last}~07700 900123~{address}"),
        ("First~Last~Email", "{first}~{last}~{address}"),
        ("Name~Vorname~E-Mail~Ort", "{last}~{first}~{address}~Bad Ems"),
        ("Παίκτης~Ομάδα~Διεύθυνση~Ναι", "{first} {last}~The {last}s' Band~{address}~TRUE"),
    ],
)
def test_a_table_is_read_as_a_table(separator, title, heading, row):
    rows = [
        row.format(first=name.split()[0], last=name.split()[1], address=address)
        for name, address in MAJA_AND_ERIK
    ]
    text = title + "\r\n".join([heading, rows[0], "~~", rows[1]]).replace("~", separator)

    assert read(text) == MAJA_AND_ERIK


@pytest.mark.parametrize("between", ["\t", ",", " ", " - "])
def test_a_phone_number_is_never_part_of_a_name(between):
    assert (
        read(between.join(["Maja Lind", "07700 900123", "maja@example.org"])) == MAJA_AND_ERIK[:1]
    )


@pytest.mark.parametrize(
    "line",
    [
        "An: {}, {}",
        "À : {}; {}",
        "Vastaanottaja: {} ja {}",
        "宛先：{}、{}",
        "إلى: {}، {}",
        "Till {} och {}",
        "please invite {}, {} thanks",
        "Para:\t{}\nCC: {}\nAsunto: viernes",
    ],
)
def test_a_to_line_keeps_each_name_with_its_address(line):
    assert read(line.format(*(f"{n} <{a}>" for n, a in MAJA_AND_ERIK))) == MAJA_AND_ERIK
    mixed = line.format("maja@example.org", "Erik Berg <eb@example.org>")
    assert read(mixed) == [("Maja", "maja@example.org"), MAJA_AND_ERIK[1]]


def test_where_two_columns_could_be_the_name_it_asks():
    text = "Lind\tMaja\tmaja@example.org\nBerg\tErik\teb@example.org"

    with pytest.raises(WhichNames) as asked:
        read(text, "An answer about another list")

    assert "Maja · Erik" in asked.value.answers
    assert read(text, "Maja Lind · Erik Berg") == MAJA_AND_ERIK
