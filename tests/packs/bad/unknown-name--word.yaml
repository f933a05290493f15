# At 9:39: Did you mean `fire`?
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: damage_taken
        add: 1
        when: event.type in ['cold', 'fier']
