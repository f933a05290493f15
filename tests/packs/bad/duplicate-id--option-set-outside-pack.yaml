# At 4:3: inside `pack:`
pack: {id: home, extends: lingering-effects}
options:
  recovery_dc: 12
