"""Judging mail's failures when more people fail than can be remembered."""

from backline_matches.model.times import MINUTE
from backline_matches.relay import rules as relay_rules
from backline_schemas.records.relay import RELAY_HEALTH, Failure, RelayHealth

CROWD = [f"fan{number}" for number in range(2 * relay_rules.MAX_SUSPECTS + 50)]
REFUSED = Failure("mail", "unknown", "554 Words that no list has")


def test_every_bad_address_is_judged_in_the_end_while_other_mail_goes():
    health, in_doubt, now = RelayHealth(format=RELAY_HEALTH.version), list(CROWD), 0
    for _ in range(10):
        now += 15 * MINUTE
        relay_rules.record_accepted(health, "ada", now, now)
        for person in list(in_doubt):
            now += 1
            if relay_rules.judge_refusal(health, person, REFUSED, 0, now).fault == "address":
                in_doubt.remove(person)

    assert in_doubt == []
    assert len(health.refused) <= relay_rules.MAX_SUSPECTS


def verdicts(bouncing):
    health = RelayHealth(format=RELAY_HEALTH.version)
    mailed = {person: at for at, person in enumerate(CROWD)}
    return [
        relay_rules.judge_bounce(health, each, REFUSED, mailed, 5 * MINUTE).fault
        for each in bouncing
    ]


def test_it_is_an_outage_when_all_of_a_busy_servers_mail_bounces():
    assert set(verdicts(CROWD)[40:]) == {"operator"}


def test_but_not_when_half_of_it_does():
    assert set(verdicts(CROWD[::2])) == {"address"}
