"""Who is in a season. A change takes effect from the next round: no table is reseated."""

from backline_matches.model.names import distinct_name, new_id, numbered_name
from backline_matches.seasons.rules.season import Season
from backline_matches.seats.rules import seating
from backline_matches.seats.rules.seating import SeatRequest
from backline_schemas import typed_text
from backline_schemas.errors import Refusal
from backline_schemas.records.invitations import Invitation
from backline_schemas.records.season import MAX_MEMBERS, Member

_MAX_LISTED = 2 * MAX_MEMBERS
"""It includes members who have declined or left."""


def add(season: Season, request: SeatRequest, field: str = "", *, vouched: bool = False) -> int:
    """List a member, and return their number. Someone who is listed already stays as they are."""
    seat = seating.new_seat(request, list(season.game.bots), field, vouched=vouched)
    known = season.member_at(seat.address)
    if known is not None and season.members[known].status != "removed":
        return known
    _require_room(season, field)
    if known is None:
        if len(season.members) >= _MAX_LISTED:
            detail = f"A season can list {_MAX_LISTED} members, with those who have left."
            raise Refusal("invalid", detail, field=field.partition(".")[0] or None)
        member = Member(
            name=seat.name,
            kind=seat.kind,
            status="invited",
            key=new_id(),
            address=seat.address,
            bot=seat.bot,
            band=seat.band,
            time_zone=seat.time_zone,
        )
        season.members.append(member)
    number = len(season.members) - 1 if known is None else known
    season.members[number].name = _free_name(season, season.members[number])
    season.members[number].status = "playing" if seat.standing == "playing" else "invited"
    season.members[number].barred &= seat.standing != "playing"
    if seat.address and seat.standing == "invited":
        season.members[number].invitation = Invitation(season.now)
        season.invited.append(number)
    return number


def add_once(season: Season, request: SeatRequest, *, vouched: bool = False) -> int:
    """Like `add`, but a bot or program is known by its name, so a repeat adds no second one."""
    for number, member in enumerate(season.members):
        same = (member.name, member.bot) == (request.name.strip(), request.bot)
        if same and member.kind != "mail" and not request.email and member.status != "removed":
            return number
    return add(season, request, vouched=vouched)


def join(season: Season, address: str, name: str) -> int:
    """Add or accept a proven address that came with the join link."""
    number = season.member_at(address)
    if number is None:
        if not season.record.open:
            raise Refusal("forbidden", "This season is by invitation. Ask its organiser for one.")
        return add(season, SeatRequest(name=name, email=address), vouched=True)
    accept(season, number, name)
    return number


def accept(season: Season, number: int, name: str = "") -> None:
    """Also for someone who declined or withdrew, and has changed their mind."""
    member = season.members[number]
    if member.status == "playing":
        return
    if member.status == "removed":
        raise Refusal("forbidden", "The organiser has taken you out of this season.")
    if member.status == "invited":
        _require_round_to_come(season)
    else:
        _require_room(season)
    if name and not member.name_locked:
        others = {each.name for each in season.members if each is not member}
        member.name = distinct_name(typed_text.one_line(name, typed_text.MAX_NAME, "name"), others)
    member.status, member.barred = "playing", False


def leave(season: Season, number: int) -> None:
    """Decline, or withdraw. Points already won are kept."""
    member = season.members[number]
    if member.status in ("invited", "playing"):
        season.require("inviting", "active")
        member.status = "declined" if member.status == "invited" else "withdrawn"


def note_reply(season: Season, number: int, written_at: int, fingerprint: str) -> bool:
    """False for a copy of the newest reply or an older one, as mail can come twice or late."""
    member = season.members[number]
    if member.replied and (written_at < member.replied[0] or fingerprint == member.replied[1]):
        return False
    member.replied = (written_at, fingerprint)
    return True


def remove(season: Season, number: int) -> None:
    """A removed member can come back only if invited again. One who withdrew can at any time."""
    if not 0 <= number < len(season.members):
        raise Refusal("not-found", f"This season has no member {number}.")
    member = season.members[number]
    if member.status not in ("removed", "declined"):
        season.require("inviting", "active")
        if member.status in ("playing", "withdrawn"):
            season.notify(member.address, "season-removed")
        member.status, member.barred = "removed", True


def reset_name(season: Season, number: int) -> None:
    member = season.members[number]
    others = {each.name for each in season.members if each is not member}
    member.name = distinct_name(numbered_name(number), others)
    # Until a member has accepted, it is the organiser who typed the name.
    member.name_locked = member.status not in ("invited", "declined")


def set_open(season: Season, is_open: bool) -> None:
    """Turn the join link on or off."""
    season.require("inviting", "active")
    season.record.open = is_open


def move(season: Season, old: str, new: str) -> bool:
    """Change an address. False if both are still playing, as the member is then not moved."""
    if season.record.organiser == old:
        season.record.organiser = new
    number, other = season.member_at(old), season.member_at(new)
    if number is None:
        return True
    if other is not None:
        if not season.over and {number, other} <= set(season.playing):
            return False
        kept = max(number, other, key=lambda n: (n in season.playing, n in season.seated))
        _retire(season, other if kept == number else number, kept)
        if kept == other:
            return True
    member = season.members[number]
    # Whoever can still read the old mailbox must not be able to answer for the member.
    member.address, member.key = new, new_id()
    if member.status == "invited" and season.takes_members:
        season.invited.append(number)
    return True


def _retire(season: Season, number: int, kept: int) -> None:
    """Take the address off one of a person's two memberships. Its results stay."""
    member = season.members[number]
    member.address, member.key, member.same_as = None, new_id(), kept
    if number not in season.seated:
        member.status = "removed"
    for each in season.members:
        each.same_as = kept if each.same_as == number else each.same_as


def erase(season: Season, address: str, name: str) -> None:
    """The member's results stay under `name`, since the others' tie-breaks depend on them."""
    own = season.member_at(address)
    for number, member in enumerate(season.members):
        if own is not None and own in (number, member.same_as):
            barred = member.barred or not season.over
            season.members[number] = Member(
                name=name, kind="mail", status="removed", barred=barred, key=new_id()
            )


def as_request(member: Member) -> SeatRequest:
    return SeatRequest(
        name=member.name,
        email=member.address,
        bot=member.bot,
        band=member.band,
        time_zone=member.time_zone,
    )


def _free_name(season: Season, member: Member) -> str:
    """A member who was removed before playing, as after a typo, leaves their name free."""
    seated = season.seated
    others = [(n, each) for n, each in enumerate(season.members) if each is not member]
    taken = {each.name for n, each in others if each.status != "removed" or n in seated}
    return distinct_name(member.name, taken)


def _require_room(season: Season, field: str = "") -> None:
    _require_round_to_come(season)
    if sum(member.status in ("invited", "playing") for member in season.members) >= MAX_MEMBERS:
        detail = f"A season has room for {MAX_MEMBERS} members."
        raise Refusal("invalid", detail, field=field.partition(".")[0] or None)


def _require_round_to_come(season: Season) -> None:
    season.require("inviting", "active")
    if not season.takes_members:
        raise Refusal("season-not-active", "The last round has begun, so it is too late to join.")
