"""What can be told of a sentence without understanding it."""

import re

# These only decide where unread words are kept, and what the report mentions.
LASTING = re.compile(
    r"""\b(?: until | permanent(?:ly)? | no\ longer | can(?:\ ?not|['’]t|\ only)
    | unable | incapable | lasts | wears?\ off | (?:effect|this|it)\ ends
    | lose\ an?\ (?:arm|leg|hand|foot|eye|ear|finger) | (?<!no\ )(?<!no\ additional\ )penalty
    | (?:dis)?advantage | halved | reduced | heals? | cure[sd]? | whenever | vulnerab\w+
    | (?:each|every|per)\ (?:of\ \w+\ )?(?:turn|round|minute|hour|day|time)s?
    | (?:for|lasts?)\ (?:the\ next\ )?\S+\ (?:turn|round|minute|hour|day|week|month|year)s? )\b
    | (?<![\w-])[-−–+][0-9]""",
    re.IGNORECASE | re.VERBOSE,
)
MECHANICAL = re.compile(
    r"(?i)[0-9]|^if |\b(?:saves?|saving|checks?|rolls?|damage|table|reroll|above)\b"
)
# What comes after one of these, if it is not understood, may hold only in some cases.
BRANCH = re.compile(
    r"""\bon\ an?\ (?:fail|succe|[0-9]) | \b(?:if|should)\ \w+\ (?:\w+\ )?(?:fail|succe)
    | ^(?:fail(?:ure)?|success|pass)\b | \b(?:otherwise|chooses?|either|one\ of\ the\ following)\b
    | \b(?:makes?|rolls?|attempts?|succeeds?\ on)\ (?:a|an|another|[0-9]*d[0-9]+)\b
    | ^(?:if|unless|for\ the\ next|during|until)\b | ^(?:melee|ranged): | \bonly\.?$
    | (?:%|percent|[0-9]\ in\ [0-9]+|-in-[0-9]+)\ chance
    | ^(?:in|after|within)\ \S+\ (?:turn|round|minute|hour|day|week)s?\b
    | \b(?:turn|round|minute|hour|day|week)s?\ (?:later|after)\b
    | ^(?:if|when|whenever|while|after|at|unless|once)\b.*:$""",
    re.IGNORECASE | re.VERBOSE,
)
# One of these, if it is not understood, limits or undoes what comes just before it.
PROVISO = re.compile(
    r"""\b(?:negates?|for\ half|to\ (?:avoid|resist|negate|halve)\ (?:this|it|that|the\ \w+))\b
    | ^\(?(?:unless|except|or|only\ (?:if|when|while)|half\ (?:on|if|damage|as)
    | (?:this|it|that)\ (?:repeats|(?:only\ )?(?:happens|applies|occurs)))\b
    | \b(?:save|throw)\ (?:\w+\ )?(?:halves|avoids|prevents)\b""",
    re.IGNORECASE | re.VERBOSE,
)
INTRODUCES = re.compile(r"(?i).*:|(?:make|roll) .*\b(?:save|throw|check|test)\.?")
FOOTNOTED = re.compile(r"[*†‡]\.?$")
# In a row with no time this is about the blow just struck, where a condition means every blow.
ONE_BLOW = re.compile(
    r"""(?: (?:(?:you|the\ attack)\ )?(?:deal|inflict|add|do|roll)e?s?\ (?:an?\ )? )?
    (?:[0-9d]+\ )?(?:extra|additional|bonus|double|triple|max(?:imum)?|\+\ ?[0-9d]+)\ (?:\S+\ ){0,2}
    damage\.?""",
    re.IGNORECASE | re.VERBOSE,
)
STATES_AN_END = re.compile(r"(?i)\b(?:lasts|last (?:for|until|[0-9])|wears? off|ends)\b")
LABELLED = re.compile(r"([^:.]{1,20}): (.+)")
NO_EFFECT = re.compile(r"(?i)(?:none|nothing|no (?:\w+ )?effects?|re-?roll|roll (?:again|twice))\b")
ANOTHER_TABLE = re.compile(r"(?i)roll (?:once )?on (?:the )?(.+?) (?:table|chart)(?: instead)?\.?")
# Under `Heals` or `Cure`, the name of a spell or a check, and not `No` or `See below`.
REMEDY = re.compile(r"(?i)(?!(?:no|not|yes|see|as|varies|special|natural\w*|normal\w*)\b)[a-z]")


def reads_like_a_rule(sentence: str) -> bool:
    return bool(LASTING.search(sentence) or MECHANICAL.search(sentence))
