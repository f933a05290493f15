# At 6:5: left empty
pack: {id: home, extends: d20}
tables:
  luck:
    roll: d6
    rows:
