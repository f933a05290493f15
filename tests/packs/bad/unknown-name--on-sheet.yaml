# At 6:29: Did you mean `max_hp`?
pack: {id: home, extends: d20}
examples:
  try:
    steps:
      - {add: mira, sheet: {maxhp: 3}}
