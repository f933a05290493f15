"""Menus, questions and notices."""

from scarbook.play.session import Question, Session
from scarbook.play.shown import condition_name
from scarbook.play.step import ROLL_ONE, ROLL_THE_REST, Face, Step
from scarbook.table.names import fold
from scarbook.table.words import capitalised
from scarbook.tracker.boxes import StepForm
from scarbook.tracker.shapes import Addresses, Box, Button, Dialog, Request, do, form
from scarbook.tracker.treatments import Offer, possible_treatments

_MOST_FACES = 20


def of_form(made: StepForm, request: Request, links: Addresses) -> Dialog:
    return Dialog(
        made.title,
        links.get(made.source),
        lines=[made.about] if made.about else [],
        fields=[each.as_box() for each in made.inputs],
        choices=made.choices,
        submit=Button("Done", request),
    )


def menu(session: Session, request: Request, links: Addresses) -> Dialog:
    who, table = request["who"], session.table
    title = capitalised(who)

    def treat(offer: Offer) -> Button:
        request = form("treat", who, offer.shown["id"], instance=offer.shown["instance"])
        return Button(offer.shown["name"], request, offer.detail(table))

    match request["menu"]:
        case "treat":
            choices = list(map(treat, possible_treatments(session.game, who)))
            lines = [] if choices else [f"No treatment can be given to {title} now."]
            return Dialog(f"Treat {title}", lines=lines, choices=choices)
        case "mark":
            id, offers = request["id"], possible_treatments(session.game, who)
            choices = [treat(offer) for offer in offers if offer.shown["condition"] == id]
            choices.append(Button("Clear it", do(Step("remove", id, [who], {"marked": True}))))
            name = condition_name(table, id)
            return Dialog(f"{name} (marked)", links.get(f"conditions.{id}"), choices=choices)
        case "conditions":
            printed = (each for each in table.conditions.values() if not each.hidden)
            conditions = sorted(printed, key=lambda each: fold(each.name))
            choices = [Button(each.name, form("inflict", who, each.id)) for each in conditions]
            return Dialog(f"Give {title} a condition", choices=choices)
        case "tables":
            rolled = (each for each in table.tables.values() if each.rolled)
            choices = [Button(each.name, do(Step("table", each.id, [who]))) for each in rolled]
            return Dialog(f"Roll on a table for {title}", choices=choices)
    choices = [Button("Give a condition", request | {"menu": "conditions"})]
    if any(each.rolled for each in table.tables.values()):
        choices.append(Button("Roll on a table", request | {"menu": "tables"}))
    choices.append(Button("Order of turns", form("initiative", who)))
    choices += [Button(event.name, form("event", who, id)) for id, event in table.events.items()]
    choices.append(Button(f"Dismiss {title}", do(Step("dismiss", who=[who]))))
    return Dialog(title, choices=choices)


def of_question(question: Question) -> Dialog:
    needs = question.needs
    drop = Button("Cancel the step", {"do": "cancel"})
    if "choice" in needs:
        choices = [Button(name, {"do": "choose", "choice": name}) for name in needs["choice"]]
        return Dialog(question.text, choices=[*choices, drop], insists=True)

    def face(label: str, answer: Face) -> Button:
        return Button(label, {"do": "face", "face": answer})

    others = [face("Roll it for me", ROLL_ONE), face("Roll the rest", ROLL_THE_REST), drop]
    if needs["die"] <= _MOST_FACES:
        faces = [face(str(number), number) for number in range(1, needs["die"] + 1)]
        return Dialog(question.text, faces=faces, choices=others, insists=True)
    box, submit = Box("dice", "It shows", "number"), Button("Done", {"do": "face"})
    return Dialog(question.text, fields=[box], choices=others, submit=submit, insists=True)


def of_prompts(prompts: list[str]) -> Dialog:
    submit = Button("Noted", {"do": "acknowledge"})
    return Dialog("For you to handle", lines=prompts, submit=submit, insists=True)


def of_edits(session: Session) -> Dialog | None:
    """What rules that were published since the game was stored would do to it."""
    changes, undefined = session.game.changes(), session.game.undefined()
    if not changes and not undefined:
        return None
    later = Button("Not yet" if changes else "Noted", {"do": "show"})
    if not changes:
        choices = [later, Button("Drop them", do(Step("apply_edits", details={"forget": True})))]
        return Dialog("The rules have been edited", lines=undefined, choices=choices, insists=True)
    when = "Nothing has changed yet. This comes with your next step, and Undo takes it back."
    choices = [Button("Apply now", {"do": "apply edits"}), later]
    lines = [*changes, *undefined, when]
    return Dialog("The rules have been edited", lines=lines, choices=choices, insists=True)
