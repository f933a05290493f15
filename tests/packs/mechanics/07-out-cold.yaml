pack: {id: out-cold, extends: srd-conditions}

conditions:
  out-cold:
    duration: 1 hour
    holds: incapacitated
    effects:
      - {affects: [save.str, save.dex], roll: fail}
      - {affects: attack, roll: advantage, against: true}
    triggers:
      - event: gained
        do:
          - tell: "{who} drops everything."
          - inflict: prone

examples:
  held-and-one-off:
    steps:
      - {add: ana}
      - {inflict: out-cold, who: ana, expect: {has: [incapacitated, prone]}}
      - {remove: out-cold, who: ana, expect: {has: prone, lacks: incapacitated}}
