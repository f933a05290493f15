# At 6:5: Add the tag `lingering`
pack: {id: home, extends: lingering-effects}
conditions:
  rot:
    duration: 1 day
    cause: {type: acid}
