# At 8:15: self.stage
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    effects:
      - affects: speed
        add: -self.stag
