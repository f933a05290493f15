# At 7:9: needs `amount`
pack: {id: home, extends: d20}
examples:
  try:
    steps:
      - {add: ana}
      - {event: damage, who: ana}
