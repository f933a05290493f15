# At 7:18: Did you mean `skill.stealth`?
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: skill.stelth
        add: -2
