# At 7:17: Did you mean `damage`?
pack: {id: home, extends: d20}
examples:
  try:
    steps:
      - {add: ana}
      - {event: damge, who: ana, amount: 1}
