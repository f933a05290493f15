# At 7:16: Did you mean `mira`?
pack: {id: home, extends: d20}
examples:
  try:
    steps:
      - {add: mira}
      - {show: mirra}
