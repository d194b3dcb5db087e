from hypothesis import given, settings
from hypothesis import strategies as st

from backline_mail.parse.commands import parse_commands
from backline_mail.parse.lines import Context
from backline_mail.parse.orders import Move
from tests.harness.incoming_mail import CHOICES, FORMS, PROMPT, commands, mail

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
choices = st.sampled_from(CHOICES)
forms = st.sampled_from(list(FORMS.values()))


@seeded
@given(forms, choices, choices, st.sampled_from([str.upper, str.title, "  {}.".format]))
def test_whatever_is_planted_the_typed_choice_is_played(form, typed, planted, style):
    assert commands(mail(form(style(typed.id), planted.id))) == (Move(typed.id),)


@seeded
@given(st.lists(st.text() | choices.map(lambda choice: choice.id)))
def test_a_mail_that_is_all_quote_does_nothing(lines):
    quoted = "".join(f"> {line}\n" for line in "\n".join(lines).splitlines())
    assert commands(mail(quoted)) == ()


@seeded
@given(st.integers(0, 12_000) | st.sampled_from([1000, 2500, 3000, 10_000]), st.data())
def test_an_amount_is_never_read_as_another(amount, data):
    ways = [f"{amount}", f"${amount:,}", f"{amount:,}".replace(",", "."), f"{amount / 1000:g}k"]
    line = f"bid {data.draw(st.sampled_from(ways))}"
    expected = (Move(f"bid-{amount}"),) if PROMPT.choice(f"bid-{amount}") else ()
    assert parse_commands([line], Context(PROMPT)).commands == expected


@seeded
@given(forms, st.integers(0, 400), st.integers(0, 8), st.binary(max_size=8))
def test_damage_never_crashes_the_reader_or_plays_a_third_choice(form, at, lost, noise):
    raw = mail(form("pass", "bid-10000"))
    damaged = raw[:at] + noise + raw[at + lost :]
    # Damage can remove a quote's mark, or a digit, so the planted line is not ruled out here.
    assert set(commands(damaged)) <= {Move("pass"), Move("bid-10000"), Move("bid-1000")}
