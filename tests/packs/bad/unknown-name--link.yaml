# At 8:18: Did you mean `unconscious`?
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    description: |
      It is bad.
      You fall [[unconscous]].
