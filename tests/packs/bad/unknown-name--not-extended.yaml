# At 6:13: `srd-conditions` has it
pack: {id: home, extends: d20}
conditions:
  rot:
    duration: 1 day
    holds: [poisoned, prone]
