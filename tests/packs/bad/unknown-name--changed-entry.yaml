# At 5:5: Did you mean `infection`?
pack: {id: home, extends: lingering-effects}
changes:
  conditions:
    infecton: {duration: 1 day}
