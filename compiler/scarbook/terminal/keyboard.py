"""Plays at a keyboard: completion, colour, and the party always in view."""

from collections.abc import Iterator
from itertools import groupby

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.styles import Style
from rich.console import Console
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from scarbook.play.commands import completion, questions
from scarbook.play.commands.interpreter import Commands
from scarbook.play.messages import Message
from scarbook.printing import printable
from scarbook.terminal.footer import footer
from scarbook.terminal.plain_text import SIGNS, label_width

_COLOURS = {"strong": "bold", "faint": "dim", "aside": "cyan", "error": "red"}
_TOOLBAR = Style.from_dict({"bottom-toolbar": "noreverse", "hint": "reverse", "name": "bold"})
_MOST_OFFERS = 200


class Keyboard(Completer):
    def __init__(self, commands: Commands) -> None:
        self.commands, self.session = commands, commands.session
        self.menu = commands.menu()
        self.console = Console()
        self.party: StyleAndTextTuples = []
        self.prompt: PromptSession[str] = PromptSession(
            history=InMemoryHistory([printable(past.line) for past in self.session.file.undo]),
            completer=self,
            complete_while_typing=False,
            bottom_toolbar=self._toolbar,
            reserve_space_for_menu=5,
            style=_TOOLBAR,
        )

    def play(self, opening: list[Message]) -> None:
        commands = self.commands
        self._show(opening[:1] + commands.enter("party") + opening[1:])
        while not commands.over:
            try:
                for line in self._read():
                    self._show(commands.enter(line))
            except KeyboardInterrupt:
                self._show(commands.drop("faint") or [Message("`quit` ends the sitting.", "faint")])
            except EOFError:
                self._show(commands.drop("faint"))
                return

    def _read(self) -> list[str]:
        """A line, or several if they were pasted."""
        self.menu, question = self.commands.menu(), self.session.question
        self.party = footer(self.session, self.console.width - 1, max(2, self.console.height // 4))
        message = (
            [("bold ansiyellow", printable(questions.worded(question)) + " ")] if question else []
        )
        text = self.prompt.prompt([*message, ("bold", "> ")])
        return text.splitlines() or (["auto"] if question and "die" in question.needs else [])

    def _toolbar(self) -> StyleAndTextTuples:
        question = self.session.question
        if question and "die" in question.needs:
            hint = "Type the face, or several. Enter rolls this one, `auto all` the rest. `cancel`."
        else:
            hint = completion.hint(self.menu, self.prompt.default_buffer.text)
        turns = self.session.file.turns
        usual = f"Round {turns.round}. `n` is the next turn. " if turns.order else ""
        text = Text(printable(hint or usual + "Tab completes. help, party, undo, quit."))
        text.truncate(self.console.width - 1, overflow="ellipsis", pad=True)
        return [("class:hint", text.plain), *self.party]

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        line, question = document.text_before_cursor, self.session.question
        if question:
            options = (
                o for o in questions.options(question) if o.casefold().startswith(line.casefold())
            )
            start, offers = 0, [(option, "") for option in options]
        else:
            start, offers = completion.complete(self.menu, line)
        for word, gloss in offers[:_MOST_OFFERS]:
            text = printable(word) + ("" if word.endswith("=") else " ")
            yield Completion(text, start - len(line), printable(word), printable(gloss))

    def _show(self, lines: list[Message]) -> None:
        """Everything goes through `Text`, which reads no markup."""
        width = label_width(lines)
        for (labelled, urgent), run in groupby(lines, _layout):
            if urgent:
                text = Text("\n".join(printable(line.text) for line in run), "bold")
                self.console.print(Panel(text, border_style="bold yellow", expand=False))
            elif labelled:
                grid = Table.grid(padding=(0, 2, 0, 0))
                grid.add_column(style="bold", width=min(width, 30), overflow="fold")
                grid.add_column(overflow="fold")
                for line in run:
                    grid.add_row(Text(printable(line.label or "")), _coloured(line))
                self.console.print(grid)
            else:
                self.console.print(Text("\n").join(map(_coloured, run)))


def _layout(line: Message) -> tuple[bool, bool]:
    return line.label is not None, line.style == "prompt"


def _coloured(line: Message) -> Text:
    return Text(SIGNS.get(line.style, "") + printable(line.text), _COLOURS.get(line.style, ""))
