# At 6:23: Did you mean `physical`?
pack: {id: home, extends: lingering-effects}
conditions:
  rot:
    duration: 1 day
    tags: [lingering, physcal]
