# At 5:17: Did you mean `recovery`?
pack: {id: home, extends: lingering-effects}
changes:
  conditions:
    infection: {recovry: null}
