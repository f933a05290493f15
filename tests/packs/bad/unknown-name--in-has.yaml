# At 9:20: Did you mean `unconscious`?
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: speed
        add: -5
        when: has('unconsious')
