"""Renders API responses. Server text is never treated as markup or escape codes."""

from datetime import datetime

from rich.columns import Columns
from rich.console import Console, Group
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from backline_cli.terminal.api import Json
from backline_schemas.typed_text import printable


class Screen:
    def __init__(self) -> None:
        self._console = Console(highlight=False)

    def say(self, words: str, style: str = "") -> None:
        self._console.print(_text(words, style))

    def heading(self, title: str) -> None:
        self._console.rule(_text(title, "bold"), characters="═")

    def events(self, events: list[Json]) -> None:
        for event in events:
            if event["kind"] == "said" and not event["details"]["line"]:
                continue
            self.say(f"• {event['text']}", "italic" if event["private"] else "")

    def table(self, table: Json) -> None:
        self._console.rule(_text(table["stage"] or "Gathering players", "bold"))
        for panel in table["panels"]:
            grid = _grid([(row["name"], row["value"], row["note"]) for row in panel["rows"]])
            body = Group(grid, _text(panel["note"], "dim")) if panel["note"] else grid
            title = _text(panel["title"], "bold")
            self._console.print(Panel(body, title=title, title_align="left"))

    def prompt(self, match: Json) -> None:
        prompt = match["prompt"]
        self.say(f"Turn {match['turn']}: {prompt['question']}", "bold")
        self.say(prompt["help"], "dim")
        if prompt["plan_fault"]:
            self.say(prompt["plan_fault"], "yellow")
        self._choices(prompt["choices"])
        if prompt["answer"]:
            self.say(f"Your sealed answer is {prompt['answer']}. Press Enter to keep it.")
        elif match["deadline"]:
            due = datetime.fromisoformat(match["deadline"]).astimezone()
            self.say(f"{prompt['default']} is played for you on {due:%a %d %b at %H:%M}.", "dim")

    def ahead(self, question: Json) -> None:
        self.say(f"Asked ahead: {question['question']}", "bold")
        self.say(question["help"], "dim")
        self._choices(question["choices"])
        self.say("Press Enter to be asked when it comes up.", "dim")

    def _choices(self, choices: list[Json]) -> None:
        lines = [
            Text.assemble(
                (f"{number:>2} ", "bold cyan"), _text(c["label"]), _text(f" [{c['id']}]", "dim")
            )
            for number, c in enumerate(choices, 1)
        ]
        self._console.print(Columns(lines, padding=(0, 3), column_first=True))

    def plan(self, plan: Json) -> None:
        entries = {entry["slot"]: entry["picks"] for entry in plan["entries"]}
        for slot in plan["slots"]:
            self.say(f"{slot['id']}: {slot['question']}", "bold")
            self.say(f"  up to {slot['most']} of: {' '.join(pick['id'] for pick in slot['picks'])}")
            if slot["id"] in entries:
                self.say(f"  planned: {' '.join(entries[slot['id']])}", "green")
        if not plan["slots"]:
            self.say("There is nothing to plan just now.")

    def ending(self, match: Json) -> None:
        outcome = match["outcome"]
        if outcome is None:
            self.say("The match ended without a result.", "bold")
            return
        self._console.rule("Final score")
        rows = [
            (
                match["seats"][score["seat"]]["name"],
                f"{score['total']:,}",
                "wins" if score["seat"] in outcome["winners"] else "",
            )
            for score in sorted(outcome["scores"], key=lambda score: -score["total"])
        ]
        self._console.print(_grid(rows))
        if outcome["note"]:
            self.say(outcome["note"])


def _text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


def _grid(rows: list[tuple[str, str, str]]) -> Table:
    grid = Table.grid(padding=(0, 2))
    for name, value, note in rows:
        grid.add_row(_text(name), _text(value, "bold"), _text(note, "dim"))
    return grid
