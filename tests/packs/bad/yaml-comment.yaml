# At 6:32: starts a comment
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    description: Roll on table #3 each day.
