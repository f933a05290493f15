# At 5:17: Did you mean `duration`?
pack: {id: home, extends: lingering-effects}
changes:
  conditions:
    concussed: {durration: 2 days}
