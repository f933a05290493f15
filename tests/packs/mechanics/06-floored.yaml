pack: {id: floored, extends: srd-conditions}

conditions:
  floored:
    until: stand_up
    effects:
      - {affects: attack, roll: disadvantage}
      - {affects: attack, roll: advantage, against: true, when: within_five_feet}
      - {affects: attack, roll: disadvantage, against: true, when: not within_five_feet}
    notes: You can only crawl.

examples:
  near-and-far:
    steps:
      - {add: ana}
      - {add: foe, sheet: {attack: 4}}
      - {inflict: floored, who: ana}
      - roll: attack
        who: foe
        target: ana
        facts: {within_five_feet: true}
        dice: [6, 15]
        expect: {total: 19}
      - {roll: attack, who: foe, target: ana, dice: [6, 15], expect: {total: 10}}
      - {inflict: blinded, who: ana}
      - {roll: attack, who: foe, target: ana, dice: [6], expect: {total: 10, mode: normal}}
