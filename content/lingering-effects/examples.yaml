examples:
  a-lucky-night:
    name: A lucky night
    description: Two hits go on Mira's list, and the die misses both.
    steps:
      - {add: mira, sheet: {con: 10, max_hp: 30}}
      - note: A goblin's knife finds her.
        event: damage
        who: mira
        amount: 3
        type: slashing
      - note: So does a poisoned dart.
        event: damage
        who: mira
        amount: 2
        type: poison
        expect:
          slots: {lingering: [infection, illness, null, null, null, null]}
      - note: She beds down, and rolls her d6.
        event: sleep
        who: mira
        dice: [5]
        expect:
          lacks: [infection, illness]
          slots: {lingering: [null, null, null, null, null, null]}

  a-night-of-infection:
    name: A night of Infection
    description: Eight hours of fever cost 8d4 hit points, and Mira has only 20.
    steps:
      - {add: mira, sheet: {con: 10, max_hp: 20}}
      - {inflict: infection, who: mira}
      - {event: wait, hours: 8}

  a-second-opinion:
    name: A second opinion
    description: One healer fails, so another has to try.
    steps:
      - {add: mira, sheet: {max_hp: 30, skill.medicine: 3}}
      - {add: bruenor, sheet: {wis: 15}}
      - {event: damage, who: mira, amount: 4, type: piercing}
      - note: Bruenor does his best.
        treat: tend
        who: mira
        by: bruenor
        dice: [7]
        expect: {total: 9, success: false}
      - note: He may not try again.
        treat: tend
        who: mira
        by: bruenor
        expect: {ok: false}
      - note: Mira sighs, and does it herself.
        treat: tend
        who: mira
        dice: [7]
        expect:
          success: true
          slots: {lingering: [null, null, null, null, null, null]}

  one-hit-too-many:
    name: One hit too many
    description: A frail scholar has four slots, and takes a fifth hit.
    steps:
      - {add: odo, sheet: {con: 7, max_hp: 30}}
      - {event: damage, who: odo, amount: 1}
      - {event: damage, who: odo, amount: 1, marks: concussed}
      - {event: damage, who: odo, amount: 1, type: psychic}
      - {event: damage, who: odo, amount: 1}
      - note: The list is full, so he rolls at once.
        event: damage
        who: odo
        amount: 1
        type: poison
        dice: [2]
        expect:
          has: concussed
          slots: {lingering: [infection, illness, paranoid, infection]}
      - {ask: skill.history, who: odo, expect: {mode: disadvantage}}
