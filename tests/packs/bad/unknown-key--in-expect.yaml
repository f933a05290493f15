# At 6:29: Did you mean `values`?
pack: {id: home, extends: d20}
examples:
  try:
    steps:
      - {add: ana, expect: {vales: {hp: 10}}}
