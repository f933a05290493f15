# At 6:7: key of steps
pack: {id: home, extends: d20}
events:
  fall:
    fields:
      dice: number
