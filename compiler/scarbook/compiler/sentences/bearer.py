"""Turns the ways in which a rulebook names a condition and its bearer into `this` and `you`."""

from collections.abc import Collection
from itertools import product

from scarbook.compiler.sentences.words import Stems, Word, stems

SOMEONE_ELSES = "someone's"  # for `its` or `their`, in a sentence that also says `you`
_NOUNS = frozenset(
    stems("creature character target victim player sufferer bearer subject patient entity")
)
_NOUNS |= {f"{noun}'s" for noun in _NOUNS}
_ADJECTIVES = [
    (word,) for word in stems("affected afflicted infected diseased cursed injured sick")
]
_HAVING = [
    stems(it) for it in ("with", "affected by", "subjected to", "suffering from", "infected with")
]
_THIS = [("this", noun) for noun in stems("condition poison venom disease curse injury")]
_PRONOUNS = frozenset(("it", "they", "them"))
# After these, `it` is the condition.
_VERBS = """ends worsens improves lasts progresses advances heals fades wears spreads
    resolves clears mends cured removed treated"""
_ENDING_IT = stems("end ending cure remove mend restore heal")
_OF_THE_CONDITION = [[verb] for verb in stems(_VERBS)]
_OF_THE_CONDITION += [["get", "worse"], ["get", "better"], ["go", "away"], ["start", "over"]]


def about_itself(words: list[Word], own_names: Collection[Stems]) -> list[Word]:
    """In Blisters, `the blisters heal` is `it heals`, and so is `the concussion` in a Minor one."""
    plain = [word.stem for word in words]
    for name in (*own_names, *(name[-1:] for name in own_names)):
        for at in range(len(plain)):
            end = at + len(name)
            if tuple(plain[at:end]) != name or (
                at and plain[at - 1] not in ("the", "this", "your")
            ):
                continue
            start, end = max(at - 1, 0), end + 1 if plain[end : end + 1] == ["condition"] else end
            if _is_the_condition([*plain[:start], "it", *plain[end:]], start):
                itself = Word("this", words[start].start, words[end - 1].end)
                return about_itself([*words[:start], itself, *words[end:]], own_names)
    return words


def addressed(words: list[Word], text: str, own_names: Collection[Stems]) -> list[Word]:
    """A sentence names its bearer in one way. Anyone named in another way is someone else."""
    words = _without_how_it_is_had(words, own_names)
    plain = [word.stem for word in words]
    if _NOUNS.isdisjoint(plain) and _PRONOUNS.isdisjoint(plain) and "your" not in plain:
        return words
    typed = [text[word.start : word.end].lower() for word in words]
    if "you" in plain or "your" in typed:
        return [
            word._replace(stem=SOMEONE_ELSES) if spelt in ("its", "their") else word
            for word, spelt in zip(words, typed, strict=True)
        ]
    found: list[Word] = []
    noun, is_named = "", False
    for index, word in enumerate(words):
        if word.stem in _NOUNS and noun in ("", word.stem.removesuffix("'s")):
            start = _start_of_name(plain, index, own_names)
            if start is not None:
                noun = word.stem.removesuffix("'s")
                del found[len(found) - (index - start) :]
                word = Word("you" if noun == word.stem else "your", words[start].start, word.end)
        elif word.stem in _PRONOUNS and (
            is_named or plain[:index] in ([], ["when"]) or word.stem == "they"
        ):
            is_the_bearer = not _is_the_condition(plain, index)
            word = word._replace(stem="you") if is_the_bearer else word
        is_named = is_named or word.stem in ("you", "your")
        found.append(word)
    return found


def _without_how_it_is_had(words: list[Word], own_names: Collection[Stems]) -> list[Word]:
    """`A creature with this condition` is `the creature`."""
    plain = tuple(word.stem for word in words[:12])
    if plain[:1] == ("a",) and _NOUNS.intersection(plain[1:2]):
        for how, name in product(_HAVING, (*own_names, *_THIS)):
            end = 2 + len(how) + len(name)
            if plain[2:end] == how + name:
                return [words[0]._replace(stem="the"), words[1], *words[end:]]
    return words


def _is_the_condition(words: list[str], it: int) -> bool:
    following = [word for word in words[it + 1 : it + 4] if word not in ("will", "can", "be")]
    is_ended = it > 0 and words[it - 1] in _ENDING_IT
    return (
        is_ended
        or following == ["have", "no", "end"]
        or following[:1] in _OF_THE_CONDITION
        or following[:2] in _OF_THE_CONDITION
    )


def _start_of_name(words: list[str], noun: int, own_names: Collection[Stems]) -> int | None:
    """Where `the creature` or `an infected creature` starts. `a creature` could be anyone."""
    for adjective in (*own_names, *_ADJECTIVES):
        start = noun - len(adjective)
        if start >= 0 and tuple(words[start:noun]) == adjective:
            if start == 0:
                return 0
            return start - 1 if words[start - 1] in ("the", "a") else None
    if noun == 0:
        return 0
    is_players_own = words[noun - 1] == "your" and words[noun].startswith("character")
    return noun - 1 if words[noun - 1] == "the" or is_players_own else None
