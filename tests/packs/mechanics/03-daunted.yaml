pack: {id: daunted, extends: d20}

facts:
  cause_in_view: {name: the cause is in view}

conditions:
  daunted:
    duration: 1 minute
    effects:
      - {affects: [check, attack], roll: disadvantage, when: cause_in_view}
    notes: You will not go nearer to the cause.

examples:
  in-and-out-of-view:
    steps:
      - {add: ana, sheet: {attack: 5}}
      - {inflict: daunted, who: ana}
      - {roll: attack, who: ana, facts: {cause_in_view: true}, dice: [14, 3], expect: {total: 8}}
      - {roll: attack, who: ana, dice: [14], expect: {total: 19, depends: cause_in_view}}
