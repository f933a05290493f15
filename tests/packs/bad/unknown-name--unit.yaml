# At 5:17: Did you mean `hours`?
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 2 huors
