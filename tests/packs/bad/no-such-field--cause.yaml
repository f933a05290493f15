# At 7:13: Did you mean `type`?
pack: {id: home, extends: lingering-effects}
conditions:
  rot:
    duration: 1 day
    tags: [lingering, physical]
    cause: {tpye: acid}
