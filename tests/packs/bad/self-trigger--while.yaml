# At 5:5: come and go
pack: {id: home, extends: d20}
conditions:
  rot:
    while: speed > 20
    effects: {affects: speed, multiply: 1/2}
