"""A game at the table, for any front end: steps, questions, turns, and the way back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from scarbook.play import crowds, fights, story
from scarbook.play.acts import act
from scarbook.play.history import MAX_UNDO, SaveFile
from scarbook.play.messages import Message, NotDone
from scarbook.play.moves import Move, Unanswered
from scarbook.play.shown import show
from scarbook.play.step import ROLL_THE_REST, Face, Step
from scarbook.runtime import Game, Ruleset, SaveError
from scarbook.runtime.replies import Needed
from scarbook.table.words import capitalised

Plan = Callable[[Move], None]
MOST_TIMES = 1_000
_SENTENCES_KEPT = 20  # of each step in the history
_NO_ANSWERS = Step()
EDITS_APPLIED = "The edited rules are applied."
_BY_POSITION = (
    "An earlier Scarbook saved this game, and knew stages and variants only by position. "
    "If you have added, moved or dropped any since, check them in `party`."
)


class PacksLeftOut(SaveError):
    """The game was played with packs that the table does not have."""


@dataclass(frozen=True)
class Question:
    """A move that waits for a real die or a player's choice. Nothing has happened yet."""

    line: str
    plan: Plan
    faces: list[Face]
    choices: list[str]
    needs: Needed

    @property
    def text(self) -> str:
        if "die" in self.needs:
            return f"Roll a d{self.needs['die']} for {self.needs['for']}."
        return self.needs["for"]


class Session:
    """Whatever acts returns what to say, or nothing with `question` set, or raises `NotDone`.

    `keep` is given each new save file before it takes effect, and may raise `NotDone` too.
    """

    def __init__(
        self,
        rules: Ruleset,
        saved: SaveFile | None = None,
        seed: int | None = None,
        keep: Callable[[SaveFile], None] = lambda file: None,
        change_packs: bool = False,
    ) -> None:
        self.rules, self.table, self._keep = rules, rules.typed, keep
        packs = tuple(pack.id for pack in self.table.packs)
        if saved is None:
            self.game = Game(rules, seed=seed)
            self.file = SaveFile(packs=packs, game=self.game.state())
        else:
            left_out = ", ".join(id for id in saved.packs if id not in packs)
            if left_out and not change_packs:
                raise PacksLeftOut(f"It was played with {left_out}, which these packs leave out.")
            self.game = Game(rules, state=saved.game)
            self.file = replace(saved, packs=packs)
        self.question: Question | None = None
        self.details: list[Message] = []  # the latest move, told in full
        self.was_summarised = False

    @property
    def up(self) -> str | None:
        """Whose turn it is, in a fight."""
        return self.file.turns.up if self.file.turns.up in self.game.party else None

    def notices(self) -> list[Message]:
        """What to say of a game that has just been opened."""
        told = self.game.undefined()
        if told:
            told.append("`apply forget ID` drops one of those, and `apply forget all` drops all.")
        if self.file.game["format"] == 1:
            told += [_BY_POSITION] if self._has_stages_or_variants() else []
            told += self._overrides()
        if changes := self.game.changes():
            told.append("The rules have been edited. With your next step, or with `apply`:")
            told += ["  " + change for change in changes]
            told.append("Nothing has changed yet. If that is a mistake, quit and mend the pack.")
        return [Message(text, "prompt") for text in told]

    def _overrides(self) -> list[str]:
        """Format 1 cannot tell an override from a number that was stored before its formula."""
        derived = {id for id, value in self.table.values.items() if value.kind == "derived"}
        return [
            f"{capitalised(who['name'])}'s sheet has {id}={item}, which overrides its formula. "
            "If that is not meant, `set` it to `default`."
            for who in self.file.game["party"]
            for id, item in who["values"].items()
            if id in derived
        ]

    def _has_stages_or_variants(self) -> bool:
        shown = (show(self.game, name).get("conditions", ()) for name in self.game.party)
        held = (self.table.conditions.get(each["id"]) for own in shown for each in own)
        return any(condition and (condition.stages or condition.variants) for condition in held)

    def do(self, step: Step, line: str = "") -> list[Message]:
        times = _times(step)

        def plan(move: Move) -> None:
            for _ in range(times):
                act(move, step)

        return self._start(line, plan, step)

    def ask(self, step: Step) -> list[Message]:
        """Explains a value or a bonus, and changes nothing. Only `dice` in the step rolls any."""
        replies = []
        for who in dict.fromkeys(step.who or ()):
            reply = self.game.step(replace(step, who=[who]).sent(step.dice, step.choices))
            if "needs" in reply:
                raise NotDone(f"That needs a d{reply['needs'].get('die')} too: add it to `dice=`.")
            if not reply["ok"]:
                raise NotDone(reply["error"], reply.get("field", ()))
            replies.append((who, reply))
        return story.explained(self.table, step.id, replies)

    def apply_edits(self, line: str = "", answers: Step = _NO_ANSWERS) -> list[Message]:
        """With `forget` among the answers, it also drops what the rules no longer define."""
        if forget := answers.details.get("forget"):
            step = Step("apply_edits", details={"forget": forget == "all" or forget})
            return self._start(line, lambda move: act(move, step), answers)
        if not self.game.changes():
            raise NotDone("No edit to the rules is waiting to be applied.")
        return self._start(line, lambda move: None, answers)

    def roll_initiative(self, scores: Mapping[str, int | None], line: str = "") -> list[Message]:
        """Starts a fight, or adds to one. Whoever has no place and is given no score rolls."""
        return self._start(line, partial(fights.roll_initiative, scores=scores), _NO_ANSWERS)

    def next_turn(self, line: str = "", answers: Step = _NO_ANSWERS) -> list[Message]:
        return self._start(line, partial(fights.next_turn, times=_times(answers)), answers)

    def _start(self, line: str, plan: Plan, answers: Step) -> list[Message]:
        self.question = None
        usual = [] if self.file.real_dice else [ROLL_THE_REST]
        return self._attempt(
            line, plan, usual if answers.dice is None else answers.dice, answers.choices
        )

    def answer_dice(self, faces: list[Face]) -> list[Message]:
        asked = self._asked("die")
        return self._attempt(asked.line, asked.plan, asked.faces + faces, asked.choices)

    def answer_choice(self, choice: str) -> list[Message]:
        asked = self._asked("choice")
        return self._attempt(asked.line, asked.plan, asked.faces, [*asked.choices, choice])

    def _asked(self, kind: str) -> Question:
        if self.question is None or kind not in self.question.needs:
            raise NotDone(f"No {kind} is being asked for.")
        return self.question

    def _attempt(
        self, line: str, plan: Plan, faces: list[Face], choices: list[str]
    ) -> list[Message]:
        move = Move(self.game, self.file.turns, faces, choices)
        try:
            if self.game.changes():
                move.happened.append(Message(EDITS_APPLIED))
                move.step(Step("apply_edits"))
            plan(move)
        except Unanswered as unanswered:
            self.question = Question(line, plan, faces, choices, unanswered.needs)
            return []
        move.finish()
        told = crowds.merged(story.in_brief(self.table, move.happened, move.remarks))
        said = [each.on_one_line for each in told if each.style in ("plain", "strong", "prompt")]
        line = line or next((text for text in said if text != EDITS_APPLIED), "Nothing happens.")
        turns = move.turns.among(move.game.party)
        file = self.file.after(line, tuple(said[:_SENTENCES_KEPT]), move.game.state(), turns)
        self._commit(file, move.game)
        self.details = story.in_full(self.table, move.happened, move.remarks)
        self.was_summarised = any(message.style == "faint" for message in told)
        return told or [Message("Nothing happens.")]

    def _commit(self, file: SaveFile, game: Game) -> None:
        self._keep(file)
        self.file, self.game, self.question = file, game, None

    def undo(self, count: int = 1) -> list[Message]:
        if not self.file.undo:
            raise NotDone(f"There is nothing to undo. The last {MAX_UNDO} steps are kept.")
        if not 1 <= count <= len(self.file.undo):
            raise NotDone(f"`undo` can go back from 1 to {len(self.file.undo)} steps.")
        file, told = self.file, []
        for _ in range(count):
            past, file = file.undo[-1], file.undone()
            also = ", and the edited rules that came with it" if EDITS_APPLIED in past.said else ""
            told.append(Message(f"Took back `{past.line}`{also}.", "strong"))
        return told + self._go_to(file)

    def redo(self, count: int = 1) -> list[Message]:
        if not self.file.redo:
            raise NotDone("There is nothing to redo. A new step ends what `undo` left.")
        if not 1 <= count <= len(self.file.redo):
            raise NotDone(f"`redo` can go on from 1 to {len(self.file.redo)} steps.")
        file, told = self.file, []
        for _ in range(count):
            past, file = file.redo[-1], file.redone()
            told += [Message(f"Did `{past.line}` again.", "strong"), *map(Message, past.said)]
        return told + self._go_to(file)

    def _go_to(self, file: SaveFile) -> list[Message]:
        try:
            game = Game(self.rules, state=file.game)
        except SaveError as error:
            raise NotDone(f"That cannot be done. {error}") from None
        self._commit(file, game)
        self.details, self.was_summarised = [], False
        return self.notices() if self.game.changes() else []

    def use_real_dice(self, real: bool) -> None:
        self._commit(replace(self.file, real_dice=real), self.game)


def _times(step: Step) -> int:
    times = 1 if step.times is None else step.times
    if not 1 <= times <= MOST_TIMES:
        raise NotDone(f"A step can be done from 1 to {MOST_TIMES:,} times.")
    return times
