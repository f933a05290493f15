# At 6:19: Put it earlier
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    vars: {depth: self.size, size: 2}
