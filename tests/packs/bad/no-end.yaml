# At 4:3: intended: no-end
pack: {id: home, extends: d20}
conditions:
  rot:
    effects: {affects: speed, add: -5}
