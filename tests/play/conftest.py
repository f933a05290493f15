import pytest

from scarbook.play.lines import as_text
from scarbook.play.session import Session
from support import BOTH, compiled


class Sitting(Session):
    def say(self, *lines):
        """What the last of the lines answers. Those before it must be carried out."""
        for line in lines[:-1]:
            assert not [said for said in self.enter(line) if said.style == "error"], line
        return "\n".join(as_text(self.enter(lines[-1])))

    def shown(self, name):
        return self.game.step({"show": name})

    def has(self, name):
        return [condition["name"] for condition in self.shown(name)["conditions"]]


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.json"


@pytest.fixture
def sit(save):
    """Starts or resumes the test's game."""
    return lambda *packs, seed=1: Sitting(compiled(*(packs or BOTH)).table, save, seed)


@pytest.fixture
def table(sit):
    """A sitting with both rule sets, and Mira and Bruenor at it."""
    sitting = sit()
    sitting.say("add mira level=3 wis=12 max_hp=20", "add bruenor level=5 con=18 wis=15 max_hp=55")
    return sitting
